#include "core/import/audit/printed_figures.h"

#include "core/base/place.h"
#include "core/base/ranges.h"
#include "core/base/unicode.h"
#include "core/import/audit/score_profile.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/statistics.h"
#include "core/study/cell.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/metrics/metric.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>

namespace ncv::inline import {
namespace {

/// More of them would only repeat that the source disagrees with itself.
constexpr std::size_t mostNotes = 5;

/// The series with scores that the figure could be about. A name that the study lacks narrows nothing, unless it is
/// a known metric's: then the figure is about something that was not read.
std::vector<SeriesId> subjectsOf(const Study& study, const PrintedFigure& figure) {
    const std::string metric = metricKey(plainMetricName(figure.metric));
    const auto isItsMetric = [&](const Metric& other) { return metricKey(plainMetricName(other.name)) == metric; };
    const auto isItsModel = [&](const Model& model) { return caseFolded(model.name) == caseFolded(figure.model); };
    const bool hasMetric = std::ranges::any_of(study.metrics, isItsMetric);
    const bool hasModel = std::ranges::any_of(study.models, isItsModel);
    const bool isKnownMetric = metricKindOf(figure.metric).direction.has_value();

    std::vector<SeriesId> subjects;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        for (std::size_t index = 0; index < study.metrics.size(); ++index) {
            const Metric& candidate = study.metrics[index];
            const bool mayBeItsMetric = !isKnownMetric || !candidate.isNamed();
            const bool fitsMetric = hasMetric ? isItsMetric(candidate) : mayBeItsMetric;
            const bool fitsModel = !hasModel || isItsModel(study.models[model]);
            if (fitsMetric && fitsModel && hasScores(study.models[model].series[index])) {
                subjects.push_back({model, index});
            }
        }
    }
    return subjects;
}

/// What "± x" may stand for.
bool isSpreadOf(const NumberSample& sample, PrintedNumber number) {
    for (const double factor : marginFactors) {
        const PrintedNumber single{number.value / factor, number.unit};
        if (sample.isSummedUpBy(single, Statistic::Sd) || sample.isSummedUpBy(single, Statistic::Se)) {
            return true;
        }
    }
    return false;
}

bool agrees(const NumberSample& sample, PrintedFigure::Kind kind, PrintedNumber number) {
    return std::ranges::any_of(onEachScale(number), [&](PrintedNumber scaled) {
        if (kind == PrintedFigure::Kind::Sd) {
            return isSpreadOf(sample, scaled);
        }
        return sample.isSummedUpBy(scaled, Statistic::Mean) ||
               sample.isSummedUpBy({-scaled.value, scaled.unit}, Statistic::Mean);
    });
}

bool agreesWithSeries(const Study& study, SeriesId id, PrintedFigure::Kind kind, PrintedNumber number) {
    const Model& model = study.models[id.model];
    for (const Field field : {Field::Outer, Field::Inner, Field::Train}) {
        if (agrees(sampleOf(model, id.metric, field), kind, number)) {
            return true;
        }
    }
    std::set<std::string> repeats;
    return std::ranges::any_of(model.folds, [&](const Fold& fold) {
        constexpr std::size_t mostRepeats = 100;
        const bool isNew = !fold.repeat.empty() && repeats.size() < mostRepeats && repeats.insert(fold.repeat).second;
        return isNew && agrees(sampleOf(model, id.metric, Field::Outer, &fold.repeat), kind, number);
    });
}

} // namespace

std::vector<PrintedFigure> takeNonNestedScores(Study& study, const std::vector<PrintedFigure>& figures) {
    std::vector<PrintedFigure> unplaced;
    for (const PrintedFigure& figure : figures) {
        if (figure.kind != PrintedFigure::Kind::NonNested) {
            continue;
        }
        const std::vector<SeriesId> subjects = subjectsOf(study, figure);
        const auto number = PrintedNumber::read(figure.number.text);
        Cell* score =
            subjects.size() == 1 ? &study.models[subjects[0].model].series[subjects[0].metric].nonNested : nullptr;
        if (number && score != nullptr && score->isEmpty()) {
            *score = number->value;
        } else {
            unplaced.push_back(figure);
        }
    }
    return unplaced;
}

std::vector<Diagnostic> disagreements(const Study& study, const std::vector<PrintedFigure>& figures) {
    constexpr std::size_t mostChecked = 1000; // Each check goes through the scores again.
    std::vector<Diagnostic> notes;
    for (const PrintedFigure& figure : firstItems(figures, mostChecked)) {
        const auto number = PrintedNumber::read(figure.number.text);
        if (figure.kind == PrintedFigure::Kind::NonNested || !number || notes.size() == mostNotes) {
            continue;
        }
        const std::vector<SeriesId> subjects = subjectsOf(study, figure);
        const auto agreesWith = [&](SeriesId id) { return agreesWithSeries(study, id, figure.kind, *number); };
        if (subjects.empty() || std::ranges::any_of(subjects, agreesWith)) {
            continue;
        }

        const Statistic statistic = figure.kind == PrintedFigure::Kind::Sd ? Statistic::Sd : Statistic::Mean;
        std::optional<double> ofFolds;
        if (subjects.size() == 1) {
            const std::vector<double> own =
                sampleOf(study.models[subjects[0].model], subjects[0].metric, Field::Outer).figures(statistic);
            if (own.empty()) {
                continue;
            }
            ofFolds = own.front();
        }
        notes.push_back(summaryDisagrees(statistic, figure.number.text, ofFolds, {.line = figure.number.origin.line}));
    }
    return notes;
}

} // namespace ncv::inline import
