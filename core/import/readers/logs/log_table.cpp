#include "core/import/readers/logs/log_table.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"
#include "core/table/findings.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

struct Entry {
    std::string value;
    std::size_t line = 0;
};

/// The values of one model on one fold, which become a row.
struct Record {
    std::map<std::size_t, Entry> entries; ///< By column.
    std::string fold;
    std::string subject; ///< The words beside its score.
    std::string heading; ///< The words above its series of folds.
    std::size_t line = 0;
    bool hasScore = false;      ///< Also set for a fold that failed, so that it is kept.
    bool repeatsLabels = false; ///< It gives a label again within one fold: a closing summary, or a second result.
};

/// "3" or "Fold1.Rep2", but not the score in "fold: 0.85".
bool canLabelFold(std::string_view text) {
    return !contains(text, '.') || labelNumber(text) || foldMentionedIn(text);
}

/// Whether a value is part of a result, rather than saying whose result it is.
bool isResultValue(const LabelledValue& value) {
    return !isContext(value.topic) && value.topic != Topic::Fold;
}

/// Whether a line without values could be the name of a model, rather than a sentence or a library's message.
bool mayBeHeading(const LogLine& line) {
    constexpr std::size_t mostWords = 5;
    const std::string text = lowerCase(line.subject);
    if (text.empty() || line.bareFractions > 0) {
        return false;
    }
    const bool isMessage = contains(text, "warn") || contains(text, "fitting");
    return !isMessage && wordsOf(text).size() <= mostWords;
}

/// A label met once or twice is a setting or a closing remark, not something that each fold has, unless there are
/// hardly more records than that.
bool isRegularLabel(std::size_t uses, std::size_t records) {
    if (uses == 0) {
        return false;
    }
    if (uses == 1) {
        return records == 1;
    }
    const bool isInOverAThird = 3 * uses > records;
    return uses > 2 || isInOverAThird;
}

/// Gathers lines into records. A record ends when the fold, the context or the subject changes, or a label comes again.
class LogReader {
public:
    void take(const LogLine& line, std::size_t number) {
        if (line.values.empty()) {
            takeWords(line);
            return;
        }

        const LabelledValue* fold = foldIn(line);
        const bool summarisesFolds = line.isSummary && fold == nullptr;
        const bool hasFalseFold = fold != nullptr && !canLabelFold(fold->value);
        if (line.isProgress || summarisesFolds || hasFalseFold) {
            sawSummary_ = sawSummary_ || line.isSummary;
            return;
        }

        updateContext(line, number);
        if (fold != nullptr) {
            startFold(fold->value, line.subject, number);
        }
        if (!foldsHaveEnded_ && std::ranges::any_of(line.values, isResultValue)) {
            addValues(line, number);
        }
    }

    std::optional<Grid> finish() {
        endFold();
        dropStrayRecords();
        if (records_.empty()) {
            if (sawSummary_) {
                throw Refusal(onlySummaries());
            }
            return std::nullopt;
        }

        addModelColumn();
        return gridOfColumns(regularColumns());
    }

private:
    void takeWords(const LogLine& line) {
        if (mayBeHeading(line)) {
            pendingHeading_ = line.subject;
        }
        foldsHaveEnded_ = foldsHaveEnded_ || isSummaryLabel(line.subject);
    }

    void updateContext(const LogLine& line, std::size_t number) {
        for (const LabelledValue& value : line.values) {
            if (!isContext(value.topic)) {
                continue;
            }
            Entry& entry = context_[columnOf(value.label)];
            if (entry.value != value.value) {
                needsNewRecord_ = true;
            }
            entry = {.value = value.value, .line = number};
        }
    }

    /// The label's column, which is added if the label is new.
    std::size_t columnOf(const std::string& label) {
        const auto [entry, isNew] = columns_.try_emplace(lowerCase(label), labels_.size());
        if (isNew) {
            labels_.push_back(label);
        }
        return entry->second;
    }

    /// A fold that was announced and never scored has failed. It gets a record all the same, to show as missing.
    void endFold() {
        if (fold_.empty()) {
            return;
        }

        if (records_.empty() || records_.back().fold != fold_) {
            Record failed{.entries = foldContext_, .fold = fold_, .heading = heading_, .line = foldLine_};
            if (!records_.empty()) {
                failed.subject = records_.back().subject;
            }
            failed.entries[columnOf("fold")] = {.value = fold_, .line = foldLine_};
            records_.push_back(std::move(failed));
        }

        const bool isOnlyRecordOfFold = records_.size() < 2 || records_[records_.size() - 2].fold != fold_;
        if (isOnlyRecordOfFold) {
            records_.back().hasScore = true;
        }
    }

    void startFold(const std::string& fold, const std::string& subject, std::size_t number) {
        if (fold != fold_) {
            endFold();
            needsNewRecord_ = true;
        }

        // Only words above the first fold of a series are a heading.
        const bool startsSeries = fold_.empty() || labelNumber(fold) < labelNumber(fold_);
        if (startsSeries) {
            heading_ = pendingHeading_;
        }
        pendingHeading_.clear();

        fold_ = fold;
        foldSubject_ = subject;
        foldContext_ = context_;
        foldLine_ = number;
        foldsHaveEnded_ = false;
    }

    /// A score of another subject, such as the next model on the same fold, needs a record of its own.
    bool continuesLastRecord(const std::string& subject, bool hasScore) const {
        if (records_.empty() || needsNewRecord_) {
            return false;
        }
        const Record& last = records_.back();
        return !hasScore || !last.hasScore || last.subject == subject;
    }

    /// Times and counts may come several times in a fold, and are not considered.
    bool repeatsLabelOfLastRecord(const LogLine& line) {
        return std::ranges::any_of(line.values, [&](const LabelledValue& value) {
            if (!isResultValue(value) || value.topic == Topic::Other) {
                return false;
            }
            return records_.back().entries.contains(columnOf(value.label));
        });
    }

    void startRecord(std::size_t number) {
        records_.push_back({.entries = context_, .fold = fold_, .heading = heading_, .line = number});
        if (!fold_.empty()) {
            records_.back().entries[columnOf("fold")] = {.value = fold_, .line = number};
        }
    }

    void addValues(const LogLine& line, std::size_t number) {
        constexpr std::size_t mostLabels = 5000; // Bounds the table of a log whose labels are all different.

        const bool hasScore = std::ranges::any_of(line.values, givesScore);
        const bool hasOwnSubject = hasScore && !line.subject.empty();
        const std::string& subject = hasOwnSubject ? line.subject : foldSubject_;

        // Where no folds are named, every heading starts a series.
        if (fold_.empty() && !pendingHeading_.empty()) {
            heading_ = std::exchange(pendingHeading_, {});
            needsNewRecord_ = true;
        }

        if (!continuesLastRecord(subject, hasScore)) {
            startRecord(number);
        } else if (repeatsLabelOfLastRecord(line)) {
            startRecord(number);
            records_.back().repeatsLabels = !fold_.empty() && line.about(Topic::Fold) == nullptr;
        }
        needsNewRecord_ = false;

        Record& record = records_.back();
        if (hasScore) {
            record.subject = subject;
            record.hasScore = true;
        }
        for (const LabelledValue& value : line.values) {
            if (value.topic != Topic::Fold && labels_.size() < mostLabels) {
                record.entries[columnOf(value.label)] = {.value = value.value, .line = number};
            }
        }
    }

    bool endsSeries(std::size_t index) const {
        if (index + 1 == records_.size()) {
            return true;
        }
        return labelNumber(records_[index + 1].fold) < labelNumber(records_[index].fold);
    }

    /// Drops records without a score, those before the first named fold, and closing summaries.
    void dropStrayRecords() {
        const bool logNamesFolds = !fold_.empty();
        std::vector<Record> kept;
        for (std::size_t index = 0; index < records_.size(); ++index) {
            Record& record = records_[index];
            const bool namesFold = !record.fold.empty();
            const bool isOutsideFolds = namesFold != logNamesFolds;
            // A label that comes again before the last fold is kept, to be refused as a duplicate.
            const bool isClosingSummary = record.repeatsLabels && endsSeries(index);
            if (record.hasScore && !isOutsideFolds && !isClosingSummary) {
                kept.push_back(std::move(record));
            }
        }
        records_ = std::move(kept);
    }

    /// Where no label names the model, the words before the values or above the folds may.
    void addModelColumn() {
        const auto namesModel = [](const std::string& label) { return understand(label).topic == Topic::Model; };
        if (std::ranges::any_of(labels_, namesModel)) {
            return;
        }

        for (const auto text : {&Record::subject, &Record::heading}) {
            std::set<std::string_view> names;
            for (const Record& record : records_) {
                names.insert(record.*text);
            }
            if (names.size() < 2 || names.contains("")) {
                continue;
            }

            // "Train" and "Test" are not two models.
            const bool areParts =
                std::ranges::all_of(names, [](std::string_view name) { return partNamed(name).has_value(); });
            const std::string label = areParts ? "part" : "model";
            const std::size_t column = columnOf(label);
            for (Record& record : records_) {
                record.entries[column] = {.value = record.*text, .line = record.line};
            }
            return;
        }
    }

    std::vector<std::size_t> regularColumns() const {
        std::vector<std::size_t> uses(labels_.size());
        for (const Record& record : records_) {
            for (const auto& [column, entry] : record.entries) {
                ++uses[column];
            }
        }

        std::vector<std::size_t> columns;
        for (std::size_t column = 0; column < labels_.size(); ++column) {
            if (isRegularLabel(uses[column], records_.size())) {
                columns.push_back(column);
            }
        }
        return columns;
    }

    Grid gridOfColumns(const std::vector<std::size_t>& columns) {
        Grid grid;
        grid.info.hasHeaderRow = true;
        grid.startRow();
        for (const std::size_t column : columns) {
            grid.add(labels_[column], originAt(records_.front().line, 0));
        }

        for (Record& record : records_) {
            grid.startRow();
            for (const std::size_t column : columns) {
                // The first cell gives the row its place, so it has the record's line, as do missing values.
                const Entry& entry = record.entries[column];
                const bool hasOwnLine = entry.line > 0 && column != columns.front();
                const std::size_t line = hasOwnLine ? entry.line : record.line;
                grid.add(entry.value, originAt(line, 0));
            }
        }
        return grid;
    }

    std::vector<Record> records_;
    std::vector<std::string> labels_;            ///< By column, as first spelled.
    std::map<std::string, std::size_t> columns_; ///< By label in lower case.
    std::map<std::size_t, Entry> context_;       ///< The model, repeat and so on that were last given, by column.

    // The current fold, and what held on the line that last named it.
    std::string fold_;
    std::string foldSubject_;
    std::map<std::size_t, Entry> foldContext_;
    std::size_t foldLine_ = 0;

    std::string heading_;
    std::string pendingHeading_;  ///< Becomes the heading if a series starts below it.
    bool needsNewRecord_ = false; ///< The fold, the context or the heading has changed since the last values.
    bool foldsHaveEnded_ = false; ///< A heading such as "Summary" has come since the last fold.
    bool sawSummary_ = false;
};

} // namespace

std::optional<Grid> tableOfLog(std::span<const LogLine> lines) {
    LogReader reader;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        reader.take(lines[index], index + 1);
    }
    return reader.finish();
}

} // namespace ncv
