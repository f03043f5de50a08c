#include "core/import/readers/logs/log_lines.h"

#include "core/base/cancellation.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/import/readers/logs/masked_line.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace ncv::inline import {
namespace {

struct ScannedLine {
    const LineTemplate* shape = nullptr;
    std::string_view text;
    std::uint32_t number = 0;
    std::uint32_t firstCount = 0; ///< Where the numbers of its counters start among all.
};

/// How one counter runs through the log.
struct CounterUse {
    CounterKind kind = CounterKind::Unsure;
    std::string_view first;
    std::string_view last;
    std::size_t changes = 0;
    std::string_view total; ///< As its last line has it, in "Fold 3/5".
    std::uint32_t lastLine = 0;
};

/// The word whose number counts from 0 or 1 to some end, and then only starts over, as "site" may. Empty if none does.
std::string wordThatCounts(std::string_view text, DecimalMark mark) {
    constexpr std::size_t sampleBytes = 1'000'000;
    std::map<std::string, std::vector<std::int64_t>> counts;
    for (const LogicalLine& line : logicalLinesOf(text.substr(0, sampleBytes))) {
        const MaskedLine masked(line.text, mark);
        const std::size_t at = masked.text().find(cat(" ", wholeMask));
        const std::string_view word =
            at == std::string::npos ? "" : lastWordOf(masked.text(), {0, at}).in(masked.text());
        const Topic topic = word.empty() ? Topic::Other : understand(word).topic;
        if ((topic == Topic::Unknown && !mentionsLearner(word)) || topic == Topic::Site) {
            counts[std::string(word)].push_back(labelNumber(masked.original({at + 1, at + 2})).value_or(-1));
        }
    }
    const auto found = std::ranges::find_if(counts, [](auto& entry) {
        entry.second.erase(std::ranges::unique(entry.second).begin(), entry.second.end());
        return countsFolds(entry.second);
    });
    return found == counts.end() ? "" : found->first;
}

class LogWalker {
public:
    LogLines walk(std::string_view text, TemplateCache& templates) {
        log_.mark = decimalMarkOfLog(text);
        scan(text, templates);
        settleCounters();
        const auto countsFold = [](const auto& entry) { return entry.second.kind == CounterKind::Fold; };
        if (const std::string word = std::ranges::any_of(uses_, countsFold) ? "" : wordThatCounts(text, log_.mark);
            !word.empty()) {
            scanned_.clear();
            uses_.clear();
            templates = TemplateCache(word);
            scan(text, templates);
            settleCounters();
            log_.unsureFoldWord = understand(word).topic == Topic::Site ? "" : word;
        }

        log_.visits.emplace_back();
        for (const ScannedLine& line : scanned_) {
            take(line);
        }
        markProgress();

        doubtMissingFolds();

        // A lone "Training" above the scores announces what is being done.
        if (!partsInHeadings_.contains(Part::Train) || *partsInHeadings_.begin() > Part::Outer) {
            doubtTrainingSection();
            std::ranges::for_each(log_.lines, [](ValueLine& line) { line.part.reset(); });
        }
        return std::move(log_);
    }

private:
    using CounterName = std::pair<CounterKind, std::string_view>;

    static CounterName nameOf(const CounterSlot& counter) {
        return {counter.kind, counter.kind == CounterKind::Fold ? "fold" : std::string_view(counter.word)};
    }

    void scan(std::string_view text, TemplateCache& templates) {
        for (const auto& [line, number] : logicalLinesOf(text)) {
            refuseIfCancelled();
            const MaskedLine masked(line, log_.mark);
            const LineTemplate& shape = templates(masked);
            scanned_.push_back({&shape, line, number, static_cast<std::uint32_t>(counts_.size())});
            for (const CounterSlot& counter : shape.counters) {
                const std::string_view count = counts_.emplace_back(masked.original(counter.number));
                CounterUse& use =
                    uses_.try_emplace(nameOf(counter), CounterUse{.kind = counter.kind, .first = count}).first->second;
                use.total = counter.total.empty() ? use.total : masked.original(counter.total);
                use.lastLine = number;
                use.changes += std::exchange(use.last, count) == count ? 0U : 1U;
            }
        }
    }

    /// Without a word for folds, the fastest counter that may be one is. Others are told by their pace beside it.
    void settleCounters() {
        const auto changesAsFold = [](const auto& entry) {
            const CounterUse& use = entry.second;
            const bool countsFromOne = use.kind == CounterKind::Unsure && labelNumber(use.first) <= 1;
            const bool mayBeFold = countsFromOne || use.kind == CounterKind::Repeat;
            return std::pair(use.kind == CounterKind::Fold && use.changes > 1, mayBeFold ? use.changes : 0);
        };
        const auto folds = std::ranges::max_element(uses_, {}, changesAsFold);
        const bool hasFolds = folds != uses_.end() && changesAsFold(*folds) > std::pair(false, std::size_t{1});
        if (hasFolds && std::exchange(folds->second.kind, CounterKind::Fold) != CounterKind::Fold) {
            log_.unsureFoldWord = folds->first.second;
        }

        const std::size_t foldChanges = hasFolds ? folds->second.changes : 0;
        const bool hasEpochs =
            std::ranges::any_of(uses_, [](const auto& entry) { return entry.second.kind == CounterKind::Epoch; });
        for (auto& [name, use] : uses_) {
            if (use.kind == CounterKind::Unsure) {
                use.kind = use.changes > foldChanges ? CounterKind::Step : CounterKind::Repeat;
            }
            if (use.kind == CounterKind::Repeat && (use.changes < 2 || use.changes == foldChanges)) {
                use.kind = CounterKind::Unsure; // It tells no folds apart.
            } else if (use.kind == CounterKind::Step && !hasEpochs && name.first != CounterKind::Unsure &&
                       !isOneOf(name.second, "fold|split|iter|iteration")) {
                use.kind = CounterKind::Epoch;
            }
        }
    }

    void doubtMissingFolds() {
        const auto folds = uses_.find({CounterKind::Fold, "fold"});
        const std::int64_t total = folds == uses_.end() ? 0 : labelNumber(folds->second.total).value_or(0);
        // A log that counts from 0 may or may not give the last number as the total.
        if (total > 0 && std::cmp_less(folds->second.changes, total)) {
            constexpr std::int64_t mostFolds = 100; // A larger total more likely counts something else.
            const std::int64_t end = total + (labelNumber(folds->second.first) == 0 ? 0 : 1);
            const std::int64_t last = labelNumber(folds->second.last).value_or(end);
            for (std::int64_t fold = std::clamp<std::int64_t>(last, 0, end) + 1; total <= mostFolds && fold < end;
                 ++fold) {
                log_.unreachedFolds.push_back(cat(fold));
            }
            log_.findings.questions.push_back(Diagnostic::question(
                "missing_folds", cat("The log mentions ", total, " folds, but has only ", folds->second.changes, "."),
                {"If the run was cut short, the estimate covers only these folds."}, {.line = folds->second.lastLine}));
        }
    }

    void doubtTrainingSection() {
        if (trainingSection_) {
            log_.findings.questions.push_back(Diagnostic::question(
                "training_section",
                "This heading mentions training, but the scores below it were read as outer scores.",
                {"Training scores do not estimate performance on new data."}, {.line = *trainingSection_}));
        }
    }

    /// "Test:" holds within its fold. "Scores on the test set" above a fold's name holds for those that follow too.
    void takePart(std::string_view heading, const NameSlot& name, std::uint32_t line) {
        const ColumnName meaning = understand(heading);
        const bool namesSection = meaning.topic == Topic::Score && isWholeName(heading) &&
                                  (meaning.part == Part::Train || meaning.part <= Part::Outer) &&
                                  meaning.part != Part::Unstated;
        state_.part = name.rank == NameSlot::Rank::Labelled ? std::nullopt : partNamed(heading);
        if (namesSection) {
            state_.part = nextSection_ = meaning.part;
            sectionLine_ = line;
        }
        if (namesSection || name.rank == NameSlot::Rank::Labelled) {
            section_.reset();
        }
    }

    void startVisit() {
        if (nextSection_) {
            section_ = std::exchange(nextSection_, std::nullopt);
            trainingSection_ = section_ == Part::Train ? sectionLine_ : trainingSection_;
        }
        ++state_.visit;
        log_.visits.push_back(state_);
        state_.epoch = 0;
        state_.part = section_;
        epochCount_.reset();
        isUnderStep_ = false;
    }

    void count(CounterKind kind, std::string_view number) {
        if (kind == CounterKind::Fold || kind == CounterKind::Repeat) {
            state_.namesFold = state_.namesFold || kind == CounterKind::Fold;
            if (std::exchange(kind == CounterKind::Fold ? state_.fold : state_.repeat, number) != number) {
                startVisit();
            }
        } else if (kind == CounterKind::Step) {
            state_.isStep = true;
        } else if (const auto epoch = parseNumber(number, log_.mark);
                   kind == CounterKind::Epoch && epoch != epochCount_) {
            const bool startsOver = !epochCount_ || epoch < epochCount_;
            state_.training += startsOver ? 1 : 0;
            state_.epoch = startsOver ? 1 : state_.epoch + 1;
            epochCount_ = epoch;
        }
    }

    void takeToolLine(const ScannedLine& line) {
        const ToolLineKind tool = *line.shape->tool;
        if (tool == ToolLineKind::Search && !log_.firstSearch) {
            log_.firstSearch = line.number;
        }
        awaitsBestRound_ = tool == ToolLineKind::BestRound;
        if (tool == ToolLineKind::PerClass) {
            log_.findings.dismissLine(OmissionReason::PerClass, "single classes", line.number);
        } else {
            log_.findings.dismissLine(
                tool == ToolLineKind::Remark ? OmissionReason::Incidental : OmissionReason::Progress, "", line.number);
        }
    }

    void takeNames(const ScannedLine& line) {
        const MaskedLine masked(line.text, log_.mark);
        if (masked.original(line.shape->prefix).find_first_of(".,") != std::string_view::npos) {
            log_.findings.dismiss(OmissionReason::Incidental, "", masked.original(line.shape->prefix),
                                  originAt(line.number, 0));
        }
        for (const NameSlot& name : line.shape->names) {
            const std::string_view text = masked.original(name.text);
            if (name.rank == NameSlot::Rank::DataSet) {
                state_.dataSet = text;
                continue;
            }
            if (line.shape->values.empty()) {
                takePart(text, name, line.number);
            }
            if (state_.part) {
                partsInHeadings_.insert(*state_.part);
            }
            log_.headings.push_back({line.number, name.rank, std::string(text)});
        }
    }

    void take(const ScannedLine& line) {
        const LineTemplate& shape = *line.shape;
        isInTraceback_ = shape.tool == ToolLineKind::Crash ||
                         (isInTraceback_ && line.text.starts_with("  ") && shape.values.empty());
        if (isInTraceback_) {
            log_.crashes.insert(line.number);
            return;
        }
        if (shape.tool && shape.tool != ToolLineKind::Round && shape.tool != ToolLineKind::Values) {
            takeToolLine(line);
            return;
        }

        state_.number = line.number;
        state_.namesFold = state_.isStep = false;
        state_.isBestRound = std::exchange(awaitsBestRound_, false);
        bool countsTraining = false;
        for (std::size_t index = 0; index < shape.counters.size() && !state_.isBestRound; ++index) {
            const CounterKind kind = uses_.at(nameOf(shape.counters[index])).kind;
            const bool isRemark = shape.counters[index].isRemark;
            countsTraining = countsTraining || (kind == CounterKind::Epoch && !isRemark) || kind == CounterKind::Step;
            count(kind, counts_[line.firstCount + index]);
        }
        if (!countsTraining || shape.values.empty() || state_.namesFold) {
            takeNames(line);
        }

        if (shape.values.empty()) {
            isUnderStep_ = isUnderStep_ || state_.isStep;
            return;
        }
        nextSection_.reset();
        ValueLine& placed = log_.lines.emplace_back(state_);
        placed.shape = line.shape;
        placed.text = line.text;
        placed.isProgress = countsTraining && !state_.namesFold;
        if (isUnderStep_ && !state_.namesFold) {
            underSteps_.push_back(log_.lines.size() - 1);
        }
    }

    /// A template that comes in two epochs of one training, or twice among the steps of one fold, is progress.
    void markProgress() {
        std::set<std::size_t> progress;
        std::unordered_map<std::size_t, const ValueLine*> previous;
        for (std::size_t index = 0; index < log_.lines.size(); ++index) {
            const ValueLine& line = log_.lines[index];
            const ValueLine* last = std::exchange(previous[line.shape->signature], &line);
            const bool isAmongSteps = line.isStep || std::ranges::binary_search(underSteps_, index);
            if (last != nullptr && last->visit == line.visit && last->training == line.training &&
                (isAmongSteps || (last->epoch > 0 && last->epoch < line.epoch))) {
                progress.insert(line.shape->signature);
            }
        }
        for (ValueLine& line : log_.lines) {
            line.isProgress = line.isProgress || line.isBestRound || progress.contains(line.shape->signature);
        }
    }

    std::vector<ScannedLine> scanned_;
    std::vector<std::string_view> counts_;
    std::map<CounterName, CounterUse> uses_;

    ValueLine state_;
    std::optional<double> epochCount_;
    bool awaitsBestRound_ = false;
    bool isInTraceback_ = false;
    bool isUnderStep_ = false; ///< Below a heading such as "Inner fold 2".
    std::vector<std::size_t> underSteps_;
    std::set<Part> partsInHeadings_;
    std::optional<Part> section_;
    std::optional<Part> nextSection_; ///< The part of a heading that no value has followed yet.
    std::uint32_t sectionLine_ = 0;
    std::optional<std::uint32_t> trainingSection_; ///< The line of the training section's heading.
    LogLines log_;
};

} // namespace

bool countsFolds(const std::vector<std::int64_t>& counts) {
    const auto breaks = [&](std::int64_t a, std::int64_t b) { return b != a + 1 && (b != counts[0] || a == b); };
    return counts.size() > 1 && (counts[0] == 0 || counts[0] == 1) &&
           std::ranges::adjacent_find(counts, breaks) == counts.end();
}

LogLines logLinesOf(std::string_view text, TemplateCache& templates) {
    return LogWalker().walk(text, templates);
}

} // namespace ncv::inline import
