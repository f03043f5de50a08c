#include "core/import/layout/fold_rows.h"

#include "core/base/cancellation.h"
#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/layout/row_arithmetic.h"
#include "core/import/layout/sections.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/table/grid.h"

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

using Rows = std::vector<std::size_t>;

/// Words that hardly name a site or a person, so that a last row with one is in doubt even if the arithmetic fails.
constexpr std::string_view tellingWords =
    "mean|means|average|avg|total|overall|pooled|summary|std|stdev|stddev|oof|mittelwert|durchschnitt|moyenne|promedio";

constexpr std::size_t mostNotes = 3;
/// With more rows than these, they are a kind of fold rather than strays.
constexpr std::size_t mostDoubts = 1000;
constexpr std::size_t mostRowsUnderSummary = 3;
/// Rows times summaries. Beyond it, a summary is set only beside the rows directly above it.
constexpr std::size_t mostComparisons = 1'000'000;

enum class Verdict { Fold, Summary, Doubtful };

/// A row whose label is a word of summaries.
struct Candidate {
    std::size_t index = 0;  ///< Among the frame's rows.
    std::size_t column = 0; ///< The column of the label.
    std::string_view label;
};

/// The minimum, the maximum and the median equal one of the folds, and so may well equal another.
bool couldBeChance(Statistic statistic) {
    return statistic == Statistic::Min || statistic == Statistic::Max || statistic == Statistic::Median;
}

class SummaryFinder {
public:
    explicit SummaryFinder(Frame& frame)
        : frame_(frame),
          grid_(*frame.grid),
          foldColumn_(columnAbout(frame, {Topic::Fold, Topic::Counter})),
          modelColumn_(columnAbout(frame, {Topic::Model, Topic::DataSet})),
          isFold_(frame.rows.size(), true) {}

    void run() {
        for (std::size_t index = 0; index < frame_.rows.size(); ++index) {
            if (const auto candidate = candidateAt(index)) {
                candidates_.push_back(*candidate);
                isFold_[index] = false;
            }
        }
        // In order, since a row that turns out to be a fold counts towards the summaries under it.
        for (const Candidate& candidate : candidates_) {
            refuseIfCancelled();
            apply(candidate, judge(candidate));
        }

        doubtWordsAmongNumberedFolds();

        Rows folds;
        for (std::size_t index = 0; index < frame_.rows.size(); ++index) {
            if (isFold_[index]) {
                folds.push_back(frame_.rows[index]);
            }
        }
        frame_.rows = std::move(folds);
    }

private:
    std::string_view text(std::size_t index, std::size_t column) const {
        return grid_.text(frame_.rows[index], column);
    }

    /// "Hold-out" or "Ensemble" under folds 1 to 5 is hardly a sixth.
    void doubtWordsAmongNumberedFolds() {
        std::size_t numbered = 0;
        std::vector<std::string_view> worded;
        for (std::size_t index = 0; foldColumn_ && index < isFold_.size(); ++index) {
            const std::string_view label = text(index, *foldColumn_);
            if (!isFold_[index] || isMissing(label)) {
                continue;
            }
            if (isDigit(label.front()) || isFoldLabel(label)) {
                ++numbered;
            } else if (std::ranges::none_of(label, isDigit)) {
                worded.push_back(label);
            }
        }
        if (numbered > worded.size() && numbered > 1 && worded.size() <= mostDoubts) {
            frame_.doubtfulLabels.insert(worded.begin(), worded.end());
        }
    }

    /// If a row is the mean of those above it, the few under it, such as "Chance", may well be no folds either.
    void doubtRowsUnder(const Candidate& candidate) {
        if (isFold_.size() - candidate.index - 1 > mostRowsUnderSummary || !check(candidate).holds()) {
            return;
        }
        for (std::size_t index = candidate.index + 1; index < isFold_.size(); ++index) {
            if (isFold_[index] && !text(index, candidate.column).empty()) {
                frame_.doubtfulLabels.emplace(text(index, candidate.column));
            }
        }
    }

    /// A long table repeats a model's name in row after row, so the last word that was none is remembered.
    bool saysSummary(std::string_view cell) {
        if (cell == lastOtherWord_) {
            return false;
        }
        const bool says = isSummaryLabel(cell);
        if (!says && !cell.empty() && !isDigit(cell.front())) {
            lastOtherWord_ = cell;
        }
        return says;
    }

    /// The label is in the fold's or the model's column, or else left of the row's first score.
    std::optional<Candidate> candidateAt(std::size_t index) {
        for (const std::optional<std::size_t> column : {foldColumn_, modelColumn_}) {
            if (column && saysSummary(text(index, *column))) {
                return Candidate{index, *column, text(index, *column)};
            }
        }
        for (std::size_t column = 0; column < grid_.width(frame_.rows[index]); ++column) {
            const std::string_view cell = text(index, column);
            if (saysSummary(cell)) {
                return Candidate{index, column, cell};
            }
            if (column != foldColumn_ && (column > 0 || contains(cell, '.')) && looksNumeric(cell)) {
                break;
            }
        }
        return std::nullopt;
    }

    bool hasFoldLabel(const Candidate& candidate) const {
        if (!foldColumn_ || candidate.column == foldColumn_) {
            return false;
        }
        const std::string_view fold = text(candidate.index, *foldColumn_);
        return !isMissing(fold) && !contains(fold, '.');
    }

    /// Whether the other rows have names of their own in this column, rather than numbers or nothing.
    bool standsAmongNames(std::size_t column) {
        const auto [entry, isNew] = hasNames_.try_emplace(column, false);
        for (std::size_t index = 0; isNew && index < isFold_.size() && !entry->second; ++index) {
            const std::string_view cell = text(index, column);
            entry->second = isFold_[index] && !isMissing(cell) && !isFoldLabel(cell) && !looksNumeric(cell);
        }
        return entry->second;
    }

    /// The folds directly above the candidate and the summaries that go before it; at the top of a table, those below.
    Rows neighbours(const Candidate& candidate) const {
        std::size_t end = candidate.index;
        while (end > 0 && !isFold_[end - 1]) {
            --end;
        }
        std::size_t begin = end;
        while (begin > 0 && isFold_[begin - 1]) {
            --begin;
        }
        if (end == 0) {
            begin = std::find(isFold_.begin(), isFold_.end(), true) - isFold_.begin();
            end =
                std::find(isFold_.begin() + static_cast<std::ptrdiff_t>(begin), isFold_.end(), false) - isFold_.begin();
        }
        return {frame_.rows.begin() + static_cast<std::ptrdiff_t>(begin),
                frame_.rows.begin() + static_cast<std::ptrdiff_t>(end)};
    }

    /// Whether a fold has the candidate's other names, such as its model's.
    bool sharesNames(std::size_t index, const Candidate& candidate) const {
        for (std::size_t column = 0; column < grid_.width(frame_.rows[candidate.index]); ++column) {
            const std::string_view name = text(candidate.index, column);
            const bool isName = column != candidate.column && !isMissing(name) && !PrintedNumber::read(name);
            if (isName && text(index, column) != name) {
                return false;
            }
        }
        return true;
    }

    /// The sets of rows that the candidate may sum up.
    std::vector<Rows> groupsOf(const Candidate& candidate) const {
        std::vector<Rows> groups{neighbours(candidate)};
        if (frame_.rows.size() * candidates_.size() <= mostComparisons) {
            Rows alike;
            Rows all;
            for (std::size_t index = 0; index < isFold_.size(); ++index) {
                if (isFold_[index]) {
                    all.push_back(frame_.rows[index]);
                }
                if (isFold_[index] && sharesNames(index, candidate)) {
                    alike.push_back(frame_.rows[index]);
                }
            }
            groups.insert(groups.begin(), std::move(alike));
            groups.push_back(std::move(all));
        }
        return groups;
    }

    /// Against the group with which it agrees best.
    RowCheck check(const Candidate& candidate) const {
        const std::vector<Statistic> statistics = statisticsNamed(candidate.label);
        std::optional<RowCheck> best;
        for (const Rows& group : groupsOf(candidate)) {
            RowCheck checked = checkRow(frame_, frame_.rows[candidate.index], group, statistics);
            if (group.size() > 1 && (!best || checked.agreeing > best->agreeing)) {
                best = std::move(checked);
            }
        }
        return best.value_or(RowCheck());
    }

    /// Whether no more folds follow it, unless the labels start over for another model.
    bool closesGroup(const Candidate& candidate) const {
        const auto next =
            std::find(isFold_.begin() + static_cast<std::ptrdiff_t>(candidate.index), isFold_.end(), true);
        if (next == isFold_.end()) {
            return true;
        }
        const std::string_view nextLabel = text(next - isFold_.begin(), candidate.column);
        return contains(indices(candidate.index), nextLabel,
                        [&](std::size_t index) { return text(index, candidate.column); });
    }

    bool hasSpreadInCell(const Candidate& candidate) const {
        return std::ranges::any_of(filledCells(grid_, frame_.rows[candidate.index]), [](std::string_view cell) {
            return !looksNumeric(cell) && PrintedNumber::read(cell);
        });
    }

    bool recurs(const Candidate& candidate) {
        if (labelCounts_.empty()) {
            for (const Candidate& each : candidates_) {
                ++labelCounts_[{each.column, each.label}];
            }
        }
        return labelCounts_[{candidate.column, candidate.label}] > 1;
    }

    /// Whether the row is a fold of a series with that name: other series have this fold, or this one has others.
    bool sharesFold(const Candidate& candidate) {
        if (!foldLabels_) {
            foldLabels_.emplace();
            for (std::size_t index = 0; index < isFold_.size(); ++index) {
                if (isFold_[index]) {
                    foldLabels_->insert(text(index, *foldColumn_));
                }
            }
        }
        return foldLabels_->empty() || foldLabels_->contains(text(candidate.index, *foldColumn_)) ||
               (recurs(candidate) && !check(candidate).holds() && !followsSummary(candidate));
    }

    bool followsSummary(const Candidate& candidate) const {
        return candidate.index > 0 && lastSummary_ == candidate.index - 1;
    }

    Verdict judgeAmongNames(const Candidate& candidate) const {
        if (followsSummary(candidate) || hasSpreadInCell(candidate)) {
            return Verdict::Summary;
        }
        const bool closes = closesGroup(candidate);
        if (check(candidate).holds()) {
            const bool precedesSummary = candidate.index + 1 < isFold_.size() && !isFold_[candidate.index + 1];
            const bool isCertain =
                precedesSummary || (closes && !couldBeChance(statisticsNamed(candidate.label).front()));
            return isCertain ? Verdict::Summary : Verdict::Doubtful;
        }
        return closes && hasAnyWord(candidate.label, tellingWords) ? Verdict::Doubtful : Verdict::Fold;
    }

    /// One set of rows has only one mean, so a neighbour with just the same names makes the word a model's name.
    bool hasTwinRow(const Candidate& candidate) const {
        const auto isTwin = [&](std::size_t index) {
            return text(index, candidate.column) == candidate.label && sharesNames(index, candidate);
        };
        return (candidate.index > 0 && isTwin(candidate.index - 1)) ||
               (candidate.index + 1 < isFold_.size() && isTwin(candidate.index + 1));
    }

    Verdict judge(const Candidate& candidate) {
        // A model or a data set may be called "mean", but then it has a row for each fold.
        if (hasFoldLabel(candidate)) {
            if (sharesFold(candidate)) {
                return Verdict::Fold;
            }
            // A sum of the fold numbers is no fold of any model.
            return check(candidate).holds() || followsSummary(candidate) ? Verdict::Summary : Verdict::Doubtful;
        }
        const bool lacksFold = foldColumn_ && candidate.column != foldColumn_;
        if (lacksFold || !standsAmongNames(candidate.column)) {
            const bool isModel = !foldColumn_ && candidate.column == modelColumn_ && recurs(candidate);
            return isModel ? Verdict::Fold : Verdict::Summary;
        }
        if (candidate.column == modelColumn_ && recurs(candidate) &&
            (hasTwinRow(candidate) || !check(candidate).holds())) {
            return Verdict::Fold;
        }
        return judgeAmongNames(candidate);
    }

    void noteDisagreement(const Candidate& candidate) {
        if (notes_ == mostNotes || !namesExactFigure(candidate.label)) {
            return;
        }
        const std::size_t row = frame_.rows[candidate.index];
        for (const Disagreement& cell : check(candidate).disagreeing) {
            const Topic topic = understand(cell.column < frame_.names.size() ? frame_.names[cell.column] : "").topic;
            const bool mayHoldScores = topic == Topic::Score || topic == Topic::Unknown || topic == Topic::Index;
            if (mayHoldScores && notes_ < mostNotes) {
                frame_.notes.push_back(summaryDisagrees(statisticsNamed(candidate.label).front(),
                                                        grid_.text(row, cell.column), cell.ofRows,
                                                        grid_.place(row, cell.column)));
                ++notes_;
            }
        }
    }

    void apply(const Candidate& candidate, Verdict verdict) {
        if (verdict == Verdict::Summary) {
            noteDisagreement(candidate);
            frame_.dismissRow(frame_.rows[candidate.index], OmissionReason::Summary, std::string(candidate.label));
            lastSummary_ = candidate.index;
            return;
        }
        isFold_[candidate.index] = true;
        if (verdict == Verdict::Doubtful) {
            frame_.doubtfulLabels.emplace(candidate.label);
            doubtRowsUnder(candidate);
        }
    }

    Frame& frame_;
    const Grid& grid_;
    std::optional<std::size_t> foldColumn_;
    std::optional<std::size_t> modelColumn_;
    std::vector<Candidate> candidates_;
    std::vector<bool> isFold_; ///< Candidates count as no folds until they are judged.
    std::map<std::size_t, bool> hasNames_;
    std::map<std::pair<std::size_t, std::string_view>, std::size_t> labelCounts_;
    std::optional<std::set<std::string_view>> foldLabels_;
    std::string_view lastOtherWord_;
    std::optional<std::size_t> lastSummary_;
    std::size_t notes_ = 0;
};

/// tidymodels adds the score on the training rows to its resamples, as one called "Apparent".
void dropApparentRows(Frame& frame) {
    const auto column = columnAbout(frame, {Topic::Fold, Topic::Counter});
    const std::string label = "Apparent";
    frame.dismissRows([&](std::size_t row) { return column && frame.grid->text(row, *column) == label; },
                      OmissionReason::Training, label);
}

/// One word may be any name, so its numbers must be ranks or counts too.
bool isTally(const std::vector<std::string_view>& cells) {
    if (cells.size() < 3 || !namesTally(cells.front())) {
        return false;
    }
    const auto isRankOrCount = [&](std::string_view cell) {
        const auto number = PrintedNumber::read(cell);
        return !number || number->unit == 1 ||
               (number->value >= 1 && number->value < static_cast<double>(cells.size()));
    };
    return wordsOf(cells.front()).size() > 1 || std::ranges::all_of(cells, isRankOrCount);
}

/// A table over data sets may end in rows such as "Avg. rank" and "Wins", among or under its other summaries.
void dropTallyRows(Frame& frame) {
    constexpr std::size_t leastRowsAbove = 2;
    for (std::size_t index = frame.rows.size(); index-- > leastRowsAbove;) {
        const std::vector<std::string_view> cells = filledCells(*frame.grid, frame.rows[index]);
        const std::string label(cells.empty() ? "" : cells.front());
        if (isTally(cells)) {
            frame.dismissRow(frame.rows[index], OmissionReason::Summary, label);
            eraseAt(frame.rows, index);
        } else if (!isSummaryLabel(label)) {
            return;
        }
    }
}

/// Among rows that name their folds, one that names none is of them all, as a pooled score is.
void doubtRowsWithoutFold(Frame& frame) {
    const auto folds = columnAbout(frame, {Topic::Fold, Topic::Site});
    const auto models = columnAbout(frame, {Topic::Model});
    if (!folds || !models) {
        return;
    }
    std::map<std::string_view, bool> hasFold;
    for (const std::size_t row : frame.rows) {
        hasFold[frame.grid->text(row, *models)] |= !frame.grid->text(row, *folds).empty();
    }
    const std::string_view last = frame.rows.empty() ? "" : frame.grid->text(frame.rows.back(), *models);
    const auto rowsOfLast =
        std::ranges::count(frame.rows, last, [&](std::size_t row) { return frame.grid->text(row, *models); });
    if (!last.empty() && !hasFold[last] && rowsOfLast == 1 && frame.rows.size() > hasFold.size()) {
        frame.doubtfulLabels.emplace(last);
        frame.likelySummaries.emplace(last);
    }
}

Diagnostic whetherSummary(const std::string& label, Place place) {
    const Choice asSummary = choiceOf(RowRole::Summary, "Leave it out", label);
    const Choice asFold = choiceOf(RowRole::Scores, "Read it like the others", label);
    return Diagnostic::question(
        "summary_or_fold",
        cat("Is the row ", inQuotes(label), " an ordinary row of scores, or something else, such as a summary?"),
        {.choices = {asSummary, asFold}}, std::move(place));
}

} // namespace

void dropSummaryRows(Frame& frame) {
    dropApparentRows(frame);
    dropTallyRows(frame);
    SummaryFinder(frame).run();
    dropUnlabelledSummaries(frame);
    dropMeanOfTheRest(frame);
    doubtRowsWithoutFold(frame);
}

void settleDoubtfulRows(Frame& frame, const ReadOptions& options) {
    std::set<std::string> labels = frame.doubtfulLabels;
    for (const auto& [label, role] : options.rows) {
        labels.insert(label);
    }
    for (const std::string& label : labels) {
        const auto hasLabel = [&](std::size_t row) { return contains(filledCells(*frame.grid, row), label); };
        const auto answer = options.rows.find(label);
        if (answer == options.rows.end()) {
            if (const auto row = std::ranges::find_if(frame.rows, hasLabel); row != frame.rows.end()) {
                frame.questions.push_back(whetherSummary(label, frame.grid->placeOfRow(*row)));
            }
        }
        if (answer == options.rows.end() ? frame.likelySummaries.contains(label) : answer->second == RowRole::Summary) {
            frame.dismissRows(hasLabel, OmissionReason::Summary, label);
        }
    }
}

} // namespace ncv::inline import
