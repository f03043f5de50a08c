#include "core/import/readers/logs/log_records.h"

#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_lists.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t mostHeadings = 20; // Only so many lines above a series can be its heading.

/// "3" or "Fold1.Rep2", but not the score in "fold: 0.85".
bool canLabelFold(std::string_view text) {
    return !contains(text, '.') || labelNumber(text) || foldMentionedIn(text);
}

/// Whether a value is part of a result, rather than saying whose result it is.
bool isResultValue(const LabelledValue& value) {
    return !isContext(value.topic) && value.topic != Topic::Fold;
}

/// Whether the words are about all folds or a last model, as "OOF AUC" and "Final model" are.
bool soundsClosing(std::string_view text) {
    return hasAnyWord(text, "final|overall|oof|cv|full|holdout|hold|ensemble|summary|aggregated|aggr");
}

/// Whether a heading stands above the folds again, or above their means, as "Scores per fold" and "Final results" do.
bool headsRecap(std::string_view text) {
    return std::ranges::all_of(wordsOf(text), [](const Word& word) {
        return isDigits(word.text) ||
               isOneOf(word.text, "summary|recap|final|overall|all|result|results|score|scores|per|each|by|of|for|the|"
                                  "fold|folds|k|cv|cross|validation|nested|outer");
    });
}

/// "=======", as it stands above or below a heading.
bool isRuleLine(std::string_view message) {
    constexpr std::size_t shortestRule = 3;
    return message.size() >= shortestRule && message.find_first_not_of("=-*#~_") == std::string_view::npos;
}

/// The words of a line without values. Its subject lacks those before a number, as in "ResNet 50".
std::string_view wordsOfHeading(const LogLine& line, bool isSetOff) {
    const bool hasNumber = std::ranges::any_of(line.message, isDigit) && line.durations.empty();
    const bool isNumberedName = std::ranges::count(line.message, ' ') == 1 && isDigit(line.message.back());
    if (hasNumber && (isSetOff || (line.subject.empty() && (isNumberedName || isAnnouncement(line.message))))) {
        return line.message;
    }
    return line.subject;
}

/// The "k" of "For k = 5".
std::string withoutOpeningLink(const std::string& label) {
    const std::size_t space = label.find(' ');
    const bool hasLink = space != std::string::npos && isOneOf(lowerCase(label.substr(0, space)), "for|with|using");
    return hasLink ? label.substr(space + 1) : label;
}

/// Words on a line of their own, which may name a model.
struct Heading {
    std::string name;
    bool isMarked = false; ///< It is announced in a sentence, or set off by rules or brackets.
};

/// What the words of a line say.
struct Phrase {
    std::string name;
    bool mayNameModel = false;
    bool isAnnouncement = false;
    bool isSummary = false;
    bool soundsClosing = false;
};

/// A record ends when the fold, the context or the subject changes, or a label comes again.
class RecordGatherer {
public:
    void take(const LogLine& line, bool nextIsRule) {
        const bool followsRule = std::exchange(isBelowRule_, isRuleLine(line.message));
        if (line.kind == LogLineKind::Summary || line.kind == LogLineKind::NonNested) {
            isBelowSummary_ = true;
            return;
        }
        if (line.values.empty()) {
            if (line.kind == LogLineKind::Plain && !line.message.empty() && !isBelowRule_) {
                takeWords(line, followsRule && nextIsRule);
            }
            return;
        }

        const LabelledValue* fold = foldIn(line);
        if (fold != nullptr && !canLabelFold(fold->value)) {
            return;
        }
        updateContext(line);
        if (fold == nullptr) {
            takeSettingAsHeading(line);
        } else {
            startFold(*fold, line);
        }
        if (foldsHaveEnded_ || (fold == nullptr && closesFolds(line))) {
            takeClosingValues(line);
        } else if (std::ranges::any_of(line.values, isResultValue)) {
            addValues(line);
        }
    }

    LogRecords finish() {
        endFold();
        dropStrayRecords();
        nameSeries();
        return std::move(log_);
    }

private:
    /// A log says the same things over and over, such as "Saving checkpoint".
    const Phrase& phraseOf(std::string_view words) {
        constexpr std::size_t mostWords = 5; // More are a sentence.
        const auto [entry, isNew] = phrases_.try_emplace(std::string(words));
        if (isNew) {
            const std::string name = nameInHeading(words);
            entry->second = {.name = name,
                             .mayNameModel = !headsRecap(name) && !contains(lowerCase(name), "warn") &&
                                             wordsOf(name).size() <= mostWords,
                             .isAnnouncement = isAnnouncement(words),
                             .isSummary = isSummaryLabel(words),
                             .soundsClosing = soundsClosing(words)};
        }
        return entry->second;
    }

    void takeWords(const LogLine& line, bool isBetweenRules) {

        const bool headsAllFolds =
            !fold_.empty() && contains(line.message, "CV") && nameInHeading(line.message) == "CV";
        foldsHaveEnded_ = foldsHaveEnded_ || headsAllFolds || phraseOf(line.subject).isSummary;
        const bool isSetOff = isBetweenRules || contains("=-*#", line.message.front());
        const std::string_view words = wordsOfHeading(line, isSetOff);
        if (words.empty() || line.bareFractions > 0) {
            return;
        }
        const Phrase& phrase = phraseOf(words);
        isUnderClosingHeading_ = isUnderClosingHeading_ || phrase.soundsClosing;
        if (!phrase.mayNameModel) {
            return;
        }

        const bool isMarked = phrase.isAnnouncement || isSetOff || line.message.starts_with('[');
        if (isMarked || announced_.empty()) {
            announced_ = phrase.name;
        }
        if (pendingHeadings_.size() == mostHeadings) {
            pendingHeadings_.erase(pendingHeadings_.begin());
        }
        pendingHeadings_.push_back({phrase.name, isMarked});
    }

    /// "k = 5" may name a series, as a last resort, if that setting also stands above the first.
    void takeSettingAsHeading(const LogLine& line) {
        const LabelledValue& first = line.values.front();
        const std::string setting = withoutOpeningLink(first.label);
        if (line.values.size() > 1 || !line.subject.empty() || !isUsualHyperparameter(setting) ||
            first.topic == Topic::Score) {
            return;
        }
        if (fold_.empty()) {
            openingSettings_.insert(setting);
        }
        if (openingSettings_.contains(setting) && pendingSettings_.size() < mostHeadings) {
            pendingSettings_.push_back({cat(setting, "=", first.value)});
        }
    }

    /// Whether a line below the folds is about their pooled predictions or a separate test set, as "OOF metrics:
    /// auc=0.8" is. What the first fold of a series has, the later ones may have too.
    bool closesFolds(const LogLine& line) {
        if (fold_.empty() || !hasScore(line)) {
            return false;
        }
        if (fold_ == firstFold_ || patternsOfFolds_.contains(patternOf(line))) {
            patternsOfFolds_.insert(patternOf(line));
            return false;
        }
        if (log_.records.empty() || log_.records.back().fold != fold_ || !log_.records.back().hasScore) {
            return false;
        }
        const std::string& label = std::ranges::find_if(line.values, givesScore)->label;
        const bool isOfTestSet = isBelowSummary_ && meaning_(cat(line.subject, " ", label)).part == Part::Test;
        return isOfTestSet || phraseOf(line.subject).soundsClosing;
    }

    /// A label that comes again may be that of more folds, and is left to the audit.
    void takeClosingValues(const LogLine& line) {
        for (const LabelledValue& value : line.values) {
            if (!fold_.empty() && givesScore(value) &&
                closingLabels_.insert(cat(line.subject, '\n', value.label)).second) {
                log_.closing.push_back(value);
            }
            log_.spare.push_back(value);
        }
    }

    void updateContext(const LogLine& line) {
        for (const LabelledValue& value : line.values) {
            if (!isContext(value.topic)) {
                continue;
            }
            LabelledValue& entry = context_[columnOf(value.label)];
            needsNewRecord_ = needsNewRecord_ || entry.value != value.value;
            entry = value;
        }
    }

    /// The label's column, which is added if the label is new.
    std::size_t columnOf(const std::string& label) {
        const auto [entry, isNew] = columns_.try_emplace(lowerCase(label), log_.labels.size());
        if (isNew) {
            log_.labels.push_back(label);
        }
        return entry->second;
    }

    /// A fold that was announced and never scored has failed. It gets a record all the same, to show as missing.
    void endFold() {
        if (fold_.empty()) {
            return;
        }

        std::vector<LogRecord>& records = log_.records;
        if (records.empty() || records.back().fold != fold_) {
            LogRecord failed{.entries = foldContext_, .fold = fold_, .series = series(), .line = foldLine_};
            if (!records.empty()) {
                failed.subject = records.back().subject;
            }
            failed.entries[columnOf("fold")] = {.value = fold_, .topic = Topic::Fold, .line = foldLine_};
            records.push_back(std::move(failed));
        }

        const bool isOnlyRecordOfFold = records.size() < 2 || records[records.size() - 2].fold != fold_;
        if (isOnlyRecordOfFold) {
            records.back().hasScore = true;
        }
    }

    std::size_t series() const { return headings_.size() - 1; }

    void startSeries() {
        headings_.push_back(std::exchange(pendingHeadings_, {}));
        needsNewRecord_ = true;
    }

    void startFold(const LabelledValue& fold, const LogLine& line) {
        if (fold.value != fold_) {
            endFold();
            needsNewRecord_ = true;
            announced_.clear();
        }
        // Only words above the first fold of a series are a heading.
        if (fold_.empty() || labelNumber(fold.value) < labelNumber(fold_)) {
            pendingHeadings_.insert(pendingHeadings_.begin(), pendingSettings_.begin(), pendingSettings_.end());
            startSeries();
            firstFold_ = fold.value;
        }
        pendingSettings_.clear();
        pendingHeadings_.clear();

        if (line.kind == LogLineKind::Plain) {
            foldSubject_ = phraseOf(line.subject).name;
        } else if (fold.value != fold_) {
            foldSubject_.clear();
        }
        fold_ = fold.value;
        foldContext_ = context_;
        foldLine_ = line.number;
        foldsHaveEnded_ = false;
        isUnderClosingHeading_ = false;
        isBelowSummary_ = false;
        closingLabels_.clear();
    }

    /// A score of another subject, such as the next model on the same fold, needs a record of its own.
    bool continuesLastRecord(const std::string& subject, const LogLine& line) const {
        if (log_.records.empty() || needsNewRecord_) {
            return false;
        }
        const LogRecord& last = log_.records.back();
        if (!hasScore(line) || !last.hasScore || last.subject == subject) {
            return true;
        }
        // "Training fold 1" and "Fold 1" are about the same.
        const auto namesNoModel = [](const std::string& words) {
            return words.empty() || isOneOf(lowerCase(words), "training|running|starting|processing|evaluating|score");
        };
        return namesNoModel(last.subject) && namesNoModel(subject) && !repeatsLabelOfLastRecord(line);
    }

    /// Times and counts may come several times in a fold, and are not considered.
    bool repeatsLabelOfLastRecord(const LogLine& line) const {
        return std::ranges::any_of(line.values, [&](const LabelledValue& value) {
            const auto column = columns_.find(lowerCase(value.label));
            return isResultValue(value) && value.topic != Topic::Other && column != columns_.end() &&
                   log_.records.back().entries.contains(column->second);
        });
    }

    void startRecord(std::size_t number) {
        log_.records.push_back({.entries = context_, .fold = fold_, .series = series(), .line = number});
        if (!fold_.empty()) {
            log_.records.back().entries[columnOf("fold")] = {.value = fold_, .topic = Topic::Fold, .line = number};
        }
    }

    void startRecordForRepeatedLabel(const LogLine& line) {
        const std::string earlier = log_.records.back().announced;
        const bool isNextModel = !fold_.empty() && !earlier.empty() && announced_ != earlier && !isUnderClosingHeading_;
        log_.announcesModelsInFolds =
            log_.announcesModelsInFolds || (isNextModel && fold_ == log_.records.front().fold);
        startRecord(line.number);
        log_.records.back().repeatsLabels =
            !fold_.empty() && line.about(Topic::Fold) == nullptr && !(isNextModel && log_.announcesModelsInFolds);
    }

    void addValues(const LogLine& line) {
        constexpr std::size_t mostLabels = 5000; // Bounds the table of a log whose labels are all different.

        const bool isScored = hasScore(line);
        std::string subject = isScored ? phraseOf(line.subject).name : "";
        if (subject.empty()) {
            // "Final AUC" is not that of another model, whatever was last said of the fold.
            const bool closes = !needsNewRecord_ && !log_.records.empty() && foldIn(line) == nullptr &&
                                soundsClosing(line.values.front().label);
            subject = closes && log_.records.back().hasScore ? log_.records.back().subject : foldSubject_;
        }

        // Where no folds are named, every heading starts a series.
        if (fold_.empty() && !pendingHeadings_.empty()) {
            startSeries();
        }
        if (!continuesLastRecord(subject, line)) {
            startRecord(line.number);
        } else if (repeatsLabelOfLastRecord(line)) {
            startRecordForRepeatedLabel(line);
        }
        needsNewRecord_ = false;

        LogRecord& record = log_.records.back();
        if (isScored) {
            record.subject = subject;
            record.announced = announced_;
            record.hasScore = true;
        }
        const bool mayClose = foldIn(line) == nullptr && (isUnderClosingHeading_ || soundsClosing(line.subject));
        for (const LabelledValue& value : line.values) {
            if (value.topic == Topic::Fold || log_.labels.size() >= mostLabels) {
                continue;
            }
            if (givesScore(value) && foldIn(line) == nullptr && !fold_.empty() &&
                (mayClose || soundsClosing(value.label))) {
                log_.closing.push_back(value);
            }
            LabelledValue& entry = record.entries[columnOf(value.label)];
            if (!entry.value.empty()) {
                log_.spare.push_back(entry);
            }
            entry = value;
        }
    }

    /// Drops records without a score, those before the first named fold, and closing summaries.
    void dropStrayRecords() {
        std::vector<LogRecord> all = std::exchange(log_.records, {});
        std::set<std::size_t> scoredSeries;
        std::map<std::size_t, std::size_t> seriesSizes;
        for (const LogRecord& record : all) {
            ++seriesSizes[record.series];
            if (std::ranges::any_of(record.entries, [](const auto& entry) { return givesScore(entry.second); })) {
                scoredSeries.insert(record.series);
            }
        }

        std::vector<bool> isClosingSummary(all.size());
        for (std::size_t index = all.size(); index-- > 0;) {
            // A label that comes again before the last fold is kept, to be refused as a duplicate.
            const bool endsSeries =
                index + 1 == all.size() || all[index + 1].series != all[index].series || isClosingSummary[index + 1];
            isClosingSummary[index] = all[index].repeatsLabels && endsSeries;
        }

        for (std::size_t index = 0; index < all.size(); ++index) {
            LogRecord& record = all[index];
            const bool isOutsideFolds = record.fold.empty() != fold_.empty();
            // A series without any score only set the folds up, as "kfold: 5" or a list of their sizes does.
            const bool onlySetsUp =
                !scoredSeries.contains(record.series) && (record.series <= 1 || seriesSizes[record.series] == 1);
            if (record.hasScore && !isOutsideFolds && !isClosingSummary[index] && !onlySetsUp) {
                log_.records.push_back(std::move(record));
                continue;
            }
            for (auto& [column, entry] : record.entries) {
                log_.spare.push_back(std::move(entry));
            }
        }
    }

    /// Of the headings above a series, its name is the last that not every series has. A marked one comes first.
    void nameSeries() {
        std::set<std::size_t> used;
        for (const LogRecord& record : log_.records) {
            used.insert(record.series);
        }
        std::map<std::string, std::set<std::size_t>> seriesUnder;
        for (const std::size_t series : used) {
            for (const Heading& heading : headings_[series]) {
                seriesUnder[heading.name].insert(series);
            }
        }

        std::vector<Heading> names(headings_.size());
        for (const std::size_t series : used) {
            for (const Heading& heading : headings_[series]) {
                const bool tellsApart = used.size() == 1 || seriesUnder[heading.name].size() < used.size();
                if (tellsApart && (heading.isMarked || !names[series].isMarked)) {
                    names[series] = heading;
                }
            }
        }
        for (LogRecord& record : log_.records) {
            record.heading = names[record.series].name;
            record.headingIsMarked = names[record.series].isMarked;
        }
    }

    LogRecords log_;
    std::map<std::string, std::size_t> columns_;   ///< By label in lower case.
    std::map<std::size_t, LabelledValue> context_; ///< The model, repeat and so on that were last given, by column.

    // The current fold, and what held on the line that last named it.
    std::string fold_;
    std::string foldSubject_;
    std::map<std::size_t, LabelledValue> foldContext_;
    std::size_t foldLine_ = 0;

    /// By series. The first is for what comes before any heading or fold.
    std::vector<std::vector<Heading>> headings_{1};
    std::vector<Heading> pendingHeadings_; ///< They are those of a series if one starts below them.
    std::vector<Heading> pendingSettings_;
    std::set<std::string> openingSettings_; ///< The labels of the settings above the first fold.
    std::string announced_;
    std::set<std::string> closingLabels_;
    std::string firstFold_;                 ///< Of the current series.
    std::set<std::string> patternsOfFolds_; ///< Those of the lines of scores in a first fold.
    std::map<std::string, Phrase> phrases_;
    NameCache meaning_;
    bool isBelowRule_ = false;
    bool isBelowSummary_ = false;        ///< A mean has come since the last fold.
    bool needsNewRecord_ = false;        ///< The fold, the context or the heading has changed since the last values.
    bool foldsHaveEnded_ = false;        ///< A heading such as "Summary" has come since the last fold.
    bool isUnderClosingHeading_ = false; ///< One such as "Final model" has, which a fold might also have.
};

} // namespace

LogRecords recordsOfLog(std::span<const LogLine> lines) {
    RecordGatherer gatherer;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        gatherer.take(lines[index], index + 1 < lines.size() && isRuleLine(lines[index + 1].message));
    }
    return gatherer.finish();
}

} // namespace ncv
