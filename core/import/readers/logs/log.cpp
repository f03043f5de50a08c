#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/import/readers/logs/line_template.h"
#include "core/import/readers/logs/log_lines.h"
#include "core/import/readers/logs/mentions.h"
#include "core/import/readers/observations.h"
#include "core/import/readers/readers.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// Keras calls the loss on the training rows just "loss".
bool isScoreOfEpoch(const Mention& value) {
    return value.meaning->topic == Topic::Score && value.mayBeOuter() && lowerCase(value.label) != "loss";
}

/// The 81.23% of "8123/10000 (81%)". Absent unless the value is a percentage that rounds or cuts the counts before it.
std::optional<std::string> exactShareOf(const Mention& value, std::string_view log, DecimalMark mark) {
    static const RE2 counts(R"([\s:=](\d+) ?/ ?(\d+) *[(=] *$)");
    if (!value.text.ends_with('%')) {
        return std::nullopt;
    }
    constexpr std::ptrdiff_t longestCounts = 40;
    const char* end = value.text.data();
    double part = 0;
    double whole = 0;
    if (!RE2::PartialMatch(pieceOf({end - std::min(longestCounts, end - log.data()), end}), counts, &part, &whole)) {
        return std::nullopt;
    }
    constexpr double percent = 100;
    const auto printed = PrintedNumber::read(value.text.substr(0, value.text.size() - 1));
    const double share = percent * part / whole;
    if (!printed || !(std::abs(share - printed->value) < printed->unit) || share == printed->value) {
        return std::nullopt;
    }
    return replaceAll(cat(exactText(share), "%"), ".", mark == DecimalMark::Point ? "." : ",");
}

class LogReader {
public:
    explicit LogReader(std::string_view text) : text_(text), log_(logLinesOf(text, templates_)) {
        result_.findings = std::move(log_.findings);
    }

    Observations read() {
        std::vector<Mention> values = valuesOfFolds(log_, meanings_, result_.findings);
        if (std::ranges::any_of(values, &Mention::mayBeOuter)) {
            const auto isOfBestEpoch = [](const Mention& value) {
                return !value.mayBeOuter() || (value.line->epoch > 0 && hasAnyWord(value.label, words::best));
            };
            if (std::ranges::all_of(values, isOfBestEpoch)) {
                noteBestIteration();
            }
            result_.isOfKnownTool =
                std::ranges::any_of(values, [](const Mention& value) { return value.line->shape->tool.has_value(); });
            addFolds(std::move(values));
        } else if (!addBestRounds() && !addEpochs() && log_.firstSearch) {
            throw Refusal(candidatesOfSearch({.line = log_.firstSearch}));
        }

        for (const ValueLine& line : log_.lines) {
            if (line.isProgress) {
                result_.findings.dismissLine(OmissionReason::Progress, "", line.number);
            }
        }
        return std::move(result_);
    }

private:
    void doubt(std::string code, std::string sentence, std::size_t line) {
        result_.findings.questions.push_back(
            Diagnostic::question(std::move(code), std::move(sentence), {}, {.line = line}));
    }

    Address addressOf(const Mention& value, const ModelNames& names) const {
        return {std::string(hasDataSets_ ? value.line->dataSet : ""), names.at(value.line->number),
                std::string(value.line->repeat), value.fold};
    }

    void addValue(const Address& address, const std::string& label, const Mention& value, std::size_t row = 0) {
        const std::optional<std::string> share = exactShareOf(value, text_, log_.mark);
        if (share) {
            result_.findings.dismissals.push_back({OmissionReason::Repetition, "", value.excerpt()});
        }
        result_.add(address, {label}, share ? *share : value.text, value.lineNumber, row);
    }

    ModelNames nameModels(const std::vector<Mention>& values) {
        const ValueLine& first = *values.front().line;
        hasDataSets_ = first.dataSet != values.back().line->dataSet;
        if (!log_.unsureFoldWord.empty() && !values.front().isListed()) {
            doubt("counter_as_folds",
                  cat("The number after ", inQuotes(log_.unsureFoldWord), " was taken for the fold."), first.number);
        }

        ModelNames names = modelNamesIn(log_.headings, values);
        if (names.isGuess) {
            doubt("headings_as_models",
                  cat("Lines such as ", inQuotes(names.at(values.back().line->number)), " were taken to name models."),
                  std::prev(names.fromLine.upper_bound(values.back().line->number))->first);
        }
        for (const auto& [line, name] : names.fromLine) {
            if (contains(name, '.')) {
                result_.findings.used.push_back({name, originAt(line, 0)});
            }
        }
        return names;
    }

    /// The metric that a heading above names, for scores that have no label.
    std::string metricAbove(std::size_t line) const {
        const auto end = std::ranges::lower_bound(log_.headings, line, {}, &LogHeading::line);
        constexpr std::ptrdiff_t mostHeadings = 4;
        for (const LogHeading& heading :
             std::ranges::subrange(log_.headings.begin(), end) | std::views::reverse | std::views::take(mostHeadings)) {
            const std::vector<Word> words = wordsOf(heading.text);
            if (const auto match = findMetric(words)) {
                return spelled(heading.text, std::span(words).subspan(match->first, match->count));
            }
        }
        return "";
    }

    /// The lines that give a fold several inner scores or settings are the candidates of its search.
    std::set<std::size_t> signaturesOfCandidates(const std::vector<Mention>& values, const ModelNames& names) const {
        std::set<std::tuple<Address, std::size_t, std::string_view>> seen;
        std::set<std::size_t> recurring;
        std::set<std::size_t> withOuter;
        for (const Mention& value : values) {
            const std::size_t signature = value.line->shape->signature;
            if (value.mayBeOuter()) {
                withOuter.insert(signature);
            } else if (!value.fold.empty() && !seen.emplace(addressOf(value, names), signature, value.label).second) {
                recurring.insert(signature);
            }
        }
        std::erase_if(recurring, [&](std::size_t signature) { return withOuter.contains(signature); });
        return recurring;
    }

    /// A report of as many rows as all those before it together sums them up.
    void dropPooledScores(std::vector<Mention>& values) {
        std::vector<double> sizes;
        std::set<std::size_t> pooledLines;
        bool isUneven = false;
        for (const Mention& value : values) {
            if (value.meaning->topic != Topic::Size) {
                continue;
            }
            const double size = parseNumber(value.text, log_.mark).value_or(0);
            if (sizes.size() < 2 || size != sumOf(sizes)) {
                constexpr double widestRatio = 1.5;
                if (!sizes.empty() && std::max(size, sizes[0]) > widestRatio * std::min(size, sizes[0]) + 2 &&
                    !std::exchange(isUneven, true)) {
                    doubt("uneven_folds",
                          cat("These scores come from ", value.text, " rows, but earlier ones from ",
                              exactText(sizes[0]), ", so they may not all be folds."),
                          value.lineNumber);
                }
                sizes.push_back(size);
                continue;
            }
            sizes.clear();
            std::size_t number = value.line->number;
            for (const ValueLine* line = value.line; line <= &log_.lines.back() && line->number == number;
                 ++line, ++number) {
                pooledLines.insert(number);
                result_.findings.dismissLine(OmissionReason::Summary, "all folds together", number);
            }
        }
        std::erase_if(values, [&](const Mention& value) { return pooledLines.contains(value.line->number); });
    }

    /// Folds without numbers are certain only if the same lines stand between each and the next.
    void doubtLinesAmongFolds(const std::vector<Mention>& values, const ModelNames& names) {
        const Mention& first = *std::ranges::find_if(values, &Mention::mayBeOuter);
        const Mention* previous = nullptr;
        std::optional<std::size_t> usualGap;
        for (const Mention& value : values) {
            if (value.label != first.label) {
                continue;
            }
            const Mention* above = std::exchange(previous, &value);
            if (above == nullptr || names.at(above->line->number) != names.at(value.line->number)) {
                continue;
            }
            std::string between;
            for (auto heading = std::ranges::upper_bound(log_.headings, above->lineNumber, {}, &LogHeading::line);
                 heading != log_.headings.end() && heading->line <= value.lineNumber; ++heading) {
                between += MaskedLine(heading->text, log_.mark).text();
            }
            const std::size_t gap = std::hash<std::string>()(between);
            if (gap != usualGap.value_or(gap)) {
                doubt("unnumbered_folds",
                      "The folds have no numbers, and the lines above this score differ from those above the others.",
                      value.lineNumber);
                return;
            }
            usualGap = gap;
        }
    }

    /// A fold that is named, but has no score while a later one does, has failed.
    void addFailedFoldsBefore(const Mention& value, const std::string& label, const ModelNames& names) {
        if (value.isListed() || value.fold.empty() || value.fold != value.line->fold || !value.mayBeOuter()) {
            return;
        }
        for (; nextVisit_ < value.line->visit; ++nextVisit_) {
            const ValueLine& visit = log_.visits[nextVisit_];
            Address address = addressOf(value, names);
            if (labelNumber(visit.fold) < labelNumber(value.fold) && visit.repeat == value.line->repeat &&
                names.at(visit.number) == address.model && !visit.fold.empty() && !scoredFolds_.contains(visit.fold)) {
                address.fold = visit.fold;
                result_.add(address, {label}, "", visit.number);
            }
        }
        nextVisit_ = value.line->visit + 1;
        scoredFolds_.insert(value.line->fold);
    }

    /// A log that names the next fold after its last score was cut short there. The folds that it did not reach are
    /// still part of the design.
    void addFailedFoldAfter(const Mention& last, const std::string& label, const ModelNames& names) {
        const ValueLine& end = log_.visits.back();
        const std::optional<std::int64_t> number = labelNumber(last.fold);
        if (!last.isListed() && last.fold == last.line->fold && end.visit == last.line->visit + 1 && number &&
            labelNumber(end.fold) == *number + 1) {
            Address address = addressOf(last, names);
            address.fold = end.fold;
            result_.add(address, {label}, "", end.number);
            doubt("training_crashed", "The log ends before this fold has a score, so it was counted as failed.",
                  end.number);
        }
        for (const std::string& fold :
             last.isListed() || last.fold.empty() ? std::vector<std::string>() : log_.unreachedFolds) {
            Address address = addressOf(last, names);
            address.fold = fold;
            result_.add(address, {label}, "", end.number);
        }
    }

    /// A line of its own may give the accuracy that a report gives too. The print with more digits stays.
    void dropCoarserTwins(std::vector<Mention>& values) {
        std::set<const Mention*> coarser;
        std::map<std::string, const Mention*> latest;
        for (const Mention& value : values) {
            if (value.meaning->metric.empty() || !value.mayBeOuter() || !value.meaning->extra.empty()) {
                continue;
            }
            const Mention* twin = std::exchange(latest[metricKey(value.meaning->metric)], &value);
            if (twin != nullptr && twin->line->shape->tool != value.line->shape->tool && twin->fold == value.fold &&
                areSameNumber(twin->text, value.text)) {
                const Mention* dropped = value.text.size() > twin->text.size() ? twin : &value;
                coarser.insert(dropped);
                latest.erase(metricKey(value.meaning->metric));
                result_.findings.dismissals.push_back({OmissionReason::Repetition, "", dropped->excerpt()});
            }
        }
        values = filtered(values, [&](const Mention& value) { return !coarser.contains(&value); });
    }

    void addFolds(std::vector<Mention> values) {
        const ModelNames names = nameModels(values);
        doubtFoldsWithOnlyProgress(values, names);
        if (const auto odd = std::ranges::find_if(values, &Mention::isNamedByOrder); odd != values.end()) {
            doubt("equal_labels", "Several numbers on this line share a label, so they were told apart by their order.",
                  odd->lineNumber);
        }
        if (values.front().fold.empty()) {
            dropPooledScores(values);
            doubtLinesAmongFolds(values, names);
        }
        dropCoarserTwins(values);
        const std::set<std::size_t> candidates = signaturesOfCandidates(values, names);
        std::map<std::pair<Address, std::string>, const Mention*> scores;
        std::set<bool> recursWithinVisit;
        std::string metric;
        for (const Mention& value : values) {
            const Address address = addressOf(value, names);
            if (candidates.contains(value.line->shape->signature)) {
                result_.findings.dismissLine(OmissionReason::Progress, "the inner search", value.line->number);
                continue;
            }
            if (value.label.empty() && (!value.isListed() || value.fold == "1")) {
                const std::string above = metricAbove(value.line->number);
                metric = above.empty() ? metric : above;
            }

            const std::string& label = value.label.empty() ? metric : value.label;
            const auto [earlier, isNew] = scores.try_emplace({address, label}, &value);
            if (!isNew && !value.fold.empty()) {
                const ValueLine& first = *earlier->second->line;
                const bool isSameVisit = first.visit == value.line->visit && !value.isListed();
                if (areSameNumber(earlier->second->text, value.text) &&
                    !(isSameVisit && first.shape == value.line->shape)) {
                    result_.findings.dismissals.push_back({OmissionReason::Repetition, "", value.excerpt()});
                    continue;
                }
                recursWithinVisit.insert(isSameVisit);
            }
            addFailedFoldsBefore(value, label, names);
            addValue(address, label, value);
            if (&value == &values.back()) {
                addFailedFoldAfter(value, label, names);
            }
        }
        result_.areOfEpochs = recursWithinVisit == std::set{true};
    }

    /// A model or a run whose only scores are those of its epochs would be lost.
    void doubtFoldsWithOnlyProgress(const std::vector<Mention>& values, const ModelNames& names) {
        std::set<std::size_t> scoredVisits;
        std::set<std::string> scoredModels{""};
        for (const Mention& value : values) {
            scoredVisits.insert(value.line->visit);
            scoredModels.insert(names.at(value.line->number));
        }

        // The epochs above the first fold's name, or of one fold that was cut short, are no loss.
        const bool isNumbered = !values.front().isListed() && !values.front().fold.empty();
        std::set<std::size_t> unscored;
        for (const ValueLine& line : log_.lines) {
            if (line.isProgress && isNumbered && !scoredVisits.contains(line.visit)) {
                unscored.insert(line.visit);
            }
            const bool isOfOtherModel =
                line.isProgress && names.areLabelled && !scoredModels.contains(names.at(line.number));
            if (unscored.size() > 1 || isOfOtherModel) {
                doubt("only_progress", "Some folds have epochs or rounds but no score of their own, and were left out.",
                      line.number);
                return;
            }
        }
    }

    void noteBestIteration() {
        result_.findings.notes.push_back(Diagnostic::note(
            codes::bestIteration, "Each fold’s score is that of its best iteration. It was picked on the "
                                  "same rows, so the scores are optimistic."));
    }

    /// Early stopping prints the round that it chose.
    bool addBestRounds() {
        std::vector<Mention> values;
        for (const ValueLine& line : log_.lines) {
            if (line.isBestRound) {
                append(values, mentionsOn(line, log_.mark, meanings_));
            }
        }
        if (std::ranges::none_of(values, isScoreOfEpoch)) {
            return false;
        }
        noteBestIteration();
        addFolds(std::move(values));
        return true;
    }

    /// The last line of each template in each epoch, and the scores of each training's last such line.
    std::pair<std::vector<const ValueLine*>, std::vector<Mention>> linesOfEpochs() {
        std::vector<const ValueLine*> lines;
        std::vector<Mention> lastScores;
        std::map<std::size_t, const ValueLine*> later;
        for (const ValueLine& line : log_.lines | std::views::reverse) {
            if (!line.isProgress || line.isStep || line.epoch == 0) {
                continue;
            }
            const ValueLine* next = std::exchange(later[line.shape->signature], &line);
            const bool endsTraining = next == nullptr || next->training != line.training;
            if (endsTraining || next->epoch != line.epoch) {
                lines.push_back(&line);
            }
            if (endsTraining) {
                std::ranges::copy_if(mentionsOn(line, log_.mark, meanings_), std::back_inserter(lastScores),
                                     isScoreOfEpoch);
            }
        }
        std::ranges::reverse(lines);
        std::ranges::reverse(lastScores);
        return {std::move(lines), std::move(lastScores)};
    }

    /// Where no fold is numbered, each training is one.
    bool addEpochs() {
        const auto [lines, lastScores] = linesOfEpochs();
        if (lastScores.empty()) {
            return false;
        }

        const ModelNames names = nameModels(lastScores);
        const bool isNumbered = std::ranges::none_of(lastScores, &std::string::empty, &Mention::fold);
        const std::set<std::size_t> crashed = doubtShortTrainings(text_, log_, lastScores, result_.findings);
        std::map<Address, std::set<std::size_t>> trainings;
        std::set<std::pair<std::size_t, std::string>> filled; // The labels of the epoch at hand.
        std::size_t training = 0;
        for (const ValueLine* line : lines) {
            if (std::exchange(training, line->training) != training || filled.begin()->first != line->epoch) {
                filled = {{line->epoch, ""}};
            }
            for (const Mention& value : mentionsOn(*line, log_.mark, meanings_)) {
                if (value.meaning->topic != Topic::Score || !filled.emplace(line->epoch, value.label).second) {
                    continue;
                }
                Address address = addressOf(value, names);
                address.fold = isNumbered ? address.fold : "";
                std::set<std::size_t>& ofFold = trainings[address];
                ofFold.insert(training);
                if (!isNumbered) {
                    address.fold = cat(ofFold.size());
                } else if (ofFold.size() > 1) {
                    address.model = trim(cat(address.model, " run ", ofFold.size()));
                }
                addFailedFoldsBefore(value, value.label, names);
                if (crashed.contains(training)) {
                    result_.add(address, {value.label}, "", value.lineNumber, line->epoch - 1);
                } else {
                    addValue(address, value.label, value, line->epoch - 1);
                }
            }
        }
        addFailedFoldAfter(lastScores.back(), lastScores.back().label, names);
        return result_.areOfEpochs = true;
    }

    std::string_view text_;
    TemplateCache templates_;
    LogLines log_;
    NameCache meanings_;
    bool hasDataSets_ = false;
    std::size_t nextVisit_ = 0;
    std::set<std::string_view> scoredFolds_;
    Observations result_;
};

} // namespace

Observations readLog(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\u00A0";
    return contains(text, noBreakSpace) ? readLog(replaceAll(text, noBreakSpace, " ")) : LogReader(text).read();
}

} // namespace ncv::inline import
