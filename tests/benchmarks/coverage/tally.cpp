#include "tests/benchmarks/coverage/tally.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/prose/note_rules.h"
#include "core/report/prose/notes.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/summary.h"
#include "tests/benchmarks/coverage/scenarios.h"

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

namespace ncv::simulation {
namespace {

void addIntervals(Tally& tally, const Summary& summary, double trueScore) {
    using enum IntervalKind;
    for (const IntervalKind kind : {Normal, StudentT, Corrected, Recommended}) {
        const std::string name(intervalName(kind));
        const Maybe<Interval>& interval = summary.interval(kind);
        tally.absentIntervals[name].add(!interval);
        if (interval) {
            tally.coverage[name].add(interval->low <= trueScore && trueScore <= interval->high);
        }
    }
}

/// Each pair stands for a study of two models, so its p is not adjusted.
void addTests(Rates& rates, const Comparison& pair, Shape design, double alpha) {
    rates["paired t"].add(pair.paired && pair.paired->p < alpha);
    rates["corrected t"].add(pair.corrected && pair.corrected->p < alpha);
    rates["recommended"].add(pair.recommended && pair.recommended->p < alpha);
    if (design == Shape{2, 5}) {
        rates["5x2cv F"].add(pair.fiveByTwo && pair.fiveByTwo->p < alpha);
    }
}

void addModelCautions(Rates& rates, const NoteSubject& subject) {
    for (const NoteRule& rule : noteRules()) {
        if (rule.weight != NoteWeight::Caution) {
            continue;
        }
        const std::optional<std::string> text = rule.write(subject);
        rates[std::string(rule.code)].add(text.has_value());
        // That scores are equal is a fact. Only the suspicion of a copy can be a false alarm.
        if (rule.code == "no_spread") {
            rates["no_spread, naming a copy"].add(text && contains(*text, "copied"));
        }
    }
}

void addPairCautions(Rates& rates, const MetricView& view) {
    const std::vector<Diagnostic> notes = comparisonNotes(view, NoteChoice::Cautions);
    for (const char* code : {"different_folds", "too_few_pairs", "constant_difference", "no_ratio",
                             "paired_sizes_differ", "pairs_dropped", "labels_aligned"}) {
        rates[code].add(std::ranges::find(notes, code, &Diagnostic::code) != notes.end());
    }
}

/// Whether the note on a far fold appears once the first fold has this score.
bool isFoundFar(const NoteSubject& subject, double wrongScore) {
    ModelAnalysis model = subject.model;
    model.folds.front().outer = wrongScore;
    const NoteRule& rule = *std::ranges::find(noteRules(), std::string_view("far_fold"), &NoteRule::code);
    return rule.write({subject.view, model, model.summary}).has_value();
}

void addWrongFolds(Rates& rates, const NoteSubject& subject, double shuffledScore) {
    const double score = subject.model.folds.front().outer.value();
    rates["ten times too large"].add(isFoundFar(subject, score * 10));
    rates["ten times too small"].add(isFoundFar(subject, score / 10));
    rates["predictions out of order"].add(isFoundFar(subject, shuffledScore));
}

} // namespace

void addToTally(Tally& tally, const MetricView& view, double trueScore, double shuffledScore) {
    const ModelAnalysis& model = view.metric.models[mainModel];
    addIntervals(tally, model.summary, trueScore);
    addTests(tally.falsePositives, view.metric.comparison(mainModel, twinModel), tally.design, view.alpha());
    addTests(tally.power, view.metric.comparison(mainModel, weakerModel), tally.design, view.alpha());

    const NoteSubject subject{view, model, model.summary};
    addModelCautions(tally.cautions, subject);
    addPairCautions(tally.cautions, view);
    addWrongFolds(tally.wrongFoldsFound, subject, shuffledScore);
}

} // namespace ncv::simulation
