#include "core/report/predictions/prediction_charts.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/stats/distributions.h"
#include "core/stats/folds/recommended.h"
#include "core/stats/predictions/calibration.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostCurves = 7; // One for each ink.
constexpr std::size_t mostFaintFolds = 10;
constexpr double fineStep = 1.0 / 300; // Less than a pixel or two.
constexpr double coarseStep = 1.0 / 60;

/// Leaves out each point that lies within `step` of the last one kept.
std::vector<Point> thinned(const std::vector<Point>& points, double step) {
    std::vector<Point> kept;
    for (const Point& point : points) {
        const bool isEnd = kept.empty() || &point == &points.back();
        if (isEnd || std::abs(point.x - kept.back().x) + std::abs(point.y - kept.back().y) >= step) {
            kept.push_back(point);
        }
    }
    return kept;
}

std::vector<Point> rocPoints(const Ranking& ranking) {
    std::vector<Point> points{{0, 0}};
    for (const Ranking::Step& step : ranking.steps) {
        points.push_back({step.negatives / ranking.negatives(), step.positives / ranking.positives()});
    }
    return points;
}

/// In steps, since a straight line between two points would promise a precision that no threshold gives.
std::vector<Point> precisionRecallPoints(const Ranking& ranking) {
    std::vector<Point> points;
    double recall = 0;
    for (const Ranking::Step& step : ranking.steps) {
        const double precision = step.positives / (step.positives + step.negatives);
        points.push_back({recall, precision});
        recall = step.positives / ranking.positives();
        points.push_back({recall, precision});
    }
    return points;
}

/// The points of a rare outcome would crowd into a corner of axes that run to 1.
double topOfCalibration(const std::vector<Trace>& traces) {
    double highest = 0;
    for (const Trace& trace : traces) {
        for (const std::vector<Point>& run : trace.runs) {
            for (const Point& point : run) {
                highest = std::max({highest, point.x, point.y});
            }
        }
    }
    for (const double top : {0.1, 0.25, 0.5}) {
        if (highest < top) {
            return top;
        }
    }
    return 1;
}

/// The charts of two classes, for those of a view's models that have what each needs.
class CurveMaker {
public:
    enum class Needs { Scores, Probabilities };

    CurveMaker(const PredictionView& view, Needs needs) : view_(view) {
        for (const PooledModel* model : view.models) {
            const bool hasRanking = model->ranking && model->ranking->hasBothClasses() &&
                                    model->figure(Measure::RocAuc).reason != PooledAbsence::NoRanking;
            const bool hasProbabilities = model->predictions().output == OutputKind::Probabilities;
            const bool hasAuc = model->figure(Measure::RocAuc).pooledValue.has_value();
            if (hasRanking && (needs == Needs::Scores ? hasAuc : hasProbabilities)) {
                models_.push_back(model);
            }
        }
        if (models_.size() > mostCurves) {
            remark_ = cat(" Only ", mostCurves, " of ", models_.size(), " models are drawn.");
            models_.resize(mostCurves);
        }
    }

    bool hasModels() const { return !models_.empty(); }

    Chart roc() const {
        Chart chart = squareChart("roc", "ROC curve", "1 − specificity", "Sensitivity");
        chart.isSquare = true;
        addCurves(chart, rocPoints, Measure::RocAuc);
        chart.traces.push_back(guide("", {{0, 0}, {1, 1}}));
        chart.caption =
            cat("ROC curve of the ", heldOutWord(view_.rows()), " predictions, for class ", positive(), ".", remark_);
        if (models_.front() == &view_.first() && view_.first().predictions().callsClasses() &&
            !hasTunedThreshold(view_.study)) {
            chart.traces.push_back({.ink = Ink::Text, .marker = Marker::Diamond, .joined = false});
            const Predictions& predictions = view_.first().predictions();
            markThreshold(chart, view_.first().confusionAt(view_.threshold()), predictions.cutFor(view_.threshold()));
        }
        return chart;
    }

    Chart precisionRecall() const {
        Chart chart =
            squareChart("precision-recall", "Precision and recall", "Recall (sensitivity)", "Precision (PPV)");
        chart.isSquare = true;
        addCurves(chart, precisionRecallPoints, Measure::AveragePrecision);
        chart.traces.push_back(guide("Chance", {{0, prevalence()}, {1, prevalence()}}));
        chart.caption = cat("Precision against recall. Chance is the share of class ", positive(), ".", remark_);
        return chart;
    }

    Chart calibration() const {
        Chart chart = squareChart("calibration", "Calibration", "Predicted probability", "Observed share of positives");
        chart.isSquare = true;
        for (const PooledModel* model : models_) {
            addCalibration(chart, *model);
        }
        const double top = topOfCalibration(chart.traces);
        chart.x = exactAxis(chart.x.title, 0, top, mostTicks);
        chart.y = exactAxis(chart.y.title, 0, top, mostTicks);
        if (models_.size() == 1) {
            chart.traces.insert(chart.traces.begin(), histogram(top));
        }
        chart.traces.push_back(guide("Perfect", {{0, 0}, {top, top}}));
        const std::string extras = cat(" Dots are groups of about equal size, with ", view_.level(),
                                       " CIs, over a histogram of the probabilities.");
        const bool hasCurves = contains(chart.traces, Stroke::Bold, &Trace::stroke);
        chart.caption =
            cat("Calibration", hasCurves ? ", smoothed by a restricted cubic spline." : " in groups of rows.",
                models_.size() == 1 ? extras : "", remark_);
        return chart;
    }

    /// Vickers and Elkin (2006).
    Chart decision() const {
        constexpr double shareBelowZero = 0.25;
        constexpr double headroom = 1.1;
        Chart chart = squareChart("decision", "Decision curve", "Threshold probability", "");
        chart.y = exactAxis("Net benefit", -shareBelowZero * prevalence(), headroom * prevalence(), mostTicks);
        chart.x = exactAxis(chart.x.title, 0, highestRisk(), mostTicks);
        for (const PooledModel* model : models_) {
            chart.traces.push_back(curveOf(*model));
            chart.traces.back().runs =
                netBenefit(*model->ranking, chart, [&](double cut) { return model->ranking->above(cut); });
        }
        const Ranking& ranking = *models_.front()->ranking;
        chart.traces.push_back(guide("Treat all", {}));
        chart.traces.back().runs = netBenefit(ranking, chart, [&](double) { return ranking.steps.back(); });
        chart.traces.push_back({.name = "Treat none",
                                .ink = Ink::Grey,
                                .marker = Marker::None,
                                .runs = {{{0, 0}, {chart.x.max, 0}}},
                                .stroke = Stroke::Thin});
        chart.caption = cat("Net benefit of acting on a probability above each threshold.", remark_);
        return chart;
    }

private:
    static constexpr int mostTicks = 6;
    static constexpr std::size_t longestClassName = 40;

    std::string positive() const { return inQuotes(shortened(view_.rows().classes.back(), longestClassName)); }

    double prevalence() const {
        const Ranking& ranking = *models_.front()->ranking;
        return ranking.positives() / (ranking.positives() + ranking.negatives());
    }

    /// Rounded up. The hundredth of the rows with the highest risks is passed over.
    double highestRisk() const {
        constexpr double tail = 0.01;
        constexpr double stepsToOne = 20;
        double highest = 0;
        for (const PooledModel* model : models_) {
            const Ranking& ranking = *model->ranking;
            const double rows = tail * (ranking.positives() + ranking.negatives());
            highest = std::max(highest, std::ranges::find_if(ranking.steps, [&](const Ranking::Step& step) {
                                            return step.positives + step.negatives >= rows;
                                        })->score);
        }
        return std::min(1.0, std::floor(highest * stepsToOne + 1) / stepsToOne);
    }

    Chart squareChart(std::string name, std::string title, std::string x, std::string y) const {
        Chart chart = predictionChart(view_, std::move(name), std::move(title));
        chart.x = exactAxis(std::move(x), 0, 1, mostTicks);
        chart.y = exactAxis(std::move(y), 0, 1, mostTicks);
        return chart;
    }

    Trace curveOf(const PooledModel& model) const {
        return {.name = view_.isSingle() ? "All rows" : view_.nameOf(model),
                .ink = markOfModel(view_.study, model.model).ink,
                .marker = Marker::None,
                .stroke = Stroke::Bold};
    }

    void addCurves(Chart& chart, std::vector<Point> (*pointsOf)(const Ranking&), Measure area) const {
        const Predictions& predictions = models_.front()->predictions();
        if (models_.size() == 1 && predictions.rows->hasFolds()) {
            const std::vector<RowList> folds = predictions.rows->byFold();
            Trace faint = curveOf(*models_.front());
            faint.name = folds.size() > mostFaintFolds ? cat(mostFaintFolds, " of the folds") : "Each fold";
            faint.stroke = Stroke::Faint;
            for (const RowList& rows : folds | std::views::take(mostFaintFolds)) {
                if (const Ranking ranking = rankingOf(predictions, rows); ranking.hasBothClasses()) {
                    faint.runs.push_back(thinned(pointsOf(ranking), coarseStep));
                }
            }
            if (!faint.runs.empty()) {
                chart.traces.push_back(std::move(faint));
            }
        }
        for (const PooledModel* model : models_) {
            chart.traces.push_back(curveOf(*model));
            chart.traces.back().runs = {thinned(pointsOf(*model->ranking), fineStep)};
            // The curve is of all rows together, but the estimate is the mean of the folds' areas.
            chart.traces.back().name +=
                cat(" (",
                    model->predictions().rows->hasFolds() && !model->predictions().rows->hasOneClassPerFold() ? "mean "
                                                                                                              : "",
                    area == Measure::RocAuc ? "AUC " : "AP ", view_.valueOf(model->figure(area)), ")");
        }
    }

    /// A histogram of the probabilities up to `top`.
    Trace histogram(double top) const {
        constexpr std::size_t bins = 40;
        constexpr double tallest = 0.14;
        const std::vector<double> counts = histogramOf(*models_.front()->ranking, static_cast<std::size_t>(bins / top));
        const double most = std::ranges::max(counts);
        Trace bars{.ink = Ink::Grey, .marker = Marker::None, .stroke = Stroke::Boxes};
        for (std::size_t bin = 0; bin < bins; ++bin) {
            const auto left = static_cast<double>(bin);
            bars.runs.push_back(
                {{top * left / bins, 0}, {top * (left + 1) / bins, top * tallest * counts[bin] / most}});
        }
        return bars;
    }

    void addCalibration(Chart& chart, const PooledModel& model) const {
        constexpr std::size_t rowsInBin = 20; // Fewer say next to nothing.
        constexpr std::size_t fewestBins = 3;
        constexpr std::size_t mostBins = 10;
        Trace curve = curveOf(model);
        curve.name = view_.isSingle() ? "Smoothed" : curve.name;
        curve.runs.emplace_back();
        for (const CalibrationPoint& point : smoothCalibration(*model.ranking, model.confusion.actual(1))) {
            curve.runs.front().push_back({point.predicted, point.observed});
        }
        const bool hasCurve = !curve.runs.front().empty();
        if (hasCurve) {
            chart.traces.push_back(std::move(curve));
        }
        if (hasCurve && models_.size() > 1) {
            return;
        }

        const ModelMark mark = markOfModel(view_.study, model.model);
        Trace points{.name = view_.isSingle() ? "Groups of rows" : view_.nameOf(model),
                     .ink = mark.ink,
                     .marker = mark.marker,
                     .joined = false,
                     .runs = {{}}};
        Trace whiskers{.ink = mark.ink, .marker = Marker::None, .stroke = Stroke::Thin};
        const auto repeats = static_cast<double>(model.repeats);
        const auto bins = std::clamp<std::size_t>(model.rows / rowsInBin, fewestBins, mostBins);
        for (const CalibrationBin& bin : calibrationBins(*model.ranking, bins)) {
            // Half the rows double the variance, as for every other figure.
            const Interval interval = wilsonInterval(
                *bin.observed.value(), bin.observed.whole / repeats / (view_.rows().areExternal() ? 1 : 2),
                normalCritical(model.inputs.level));
            points.runs.front().push_back({bin.predicted, *bin.observed.value()});
            whiskers.runs.push_back({{bin.predicted, interval.low}, {bin.predicted, interval.high}});
        }
        if (models_.size() == 1) {
            chart.traces.push_back(std::move(whiskers));
        }
        chart.traces.push_back(std::move(points));
    }

    /// The net benefit of treating the rows that `treated` gives for each threshold. The line breaks where it leaves
    /// the chart.
    static std::vector<std::vector<Point>> netBenefit(const Ranking& ranking, const Chart& chart,
                                                      const std::function<Ranking::Step(double)>& treated) {
        constexpr int thresholds = 200;
        std::vector<std::vector<Point>> runs(1);
        for (int step = 0; step < thresholds; ++step) {
            const double threshold = chart.x.max * step / thresholds;
            const Ranking::Step called = treated(threshold);
            const double benefit = (called.positives - called.negatives * threshold / (1 - threshold)) /
                                   (ranking.positives() + ranking.negatives());
            if (benefit >= chart.y.min) {
                runs.back().push_back({threshold, benefit});
            } else if (!runs.back().empty()) {
                runs.emplace_back();
            }
        }
        return runs;
    }

    const PredictionView& view_;
    std::vector<const PooledModel*> models_;
    std::string remark_;
};

} // namespace

std::vector<Chart> predictionCharts(const PredictionView& view) {
    if (view.rows().task == Task::Regression) {
        return regressionCharts(view);
    }
    if (view.rows().task == Task::Survival) {
        return survivalCharts(view);
    }
    const CurveMaker ofScores(view, CurveMaker::Needs::Scores);
    const CurveMaker ofProbabilities(view, CurveMaker::Needs::Probabilities);
    if (ofProbabilities.hasModels() && !ofScores.hasModels()) {
        return {ofProbabilities.calibration(), ofProbabilities.decision()};
    }
    if (ofProbabilities.hasModels()) {
        return {ofScores.roc(), ofProbabilities.calibration(), ofScores.precisionRecall(), ofProbabilities.decision()};
    }
    if (ofScores.hasModels()) {
        return {ofScores.roc(), ofScores.precisionRecall()};
    }
    return {};
}

std::vector<Point> rocCurveOf(const Ranking& ranking) {
    return thinned(rocPoints(ranking), fineStep);
}

void markThreshold(Chart& roc, const Confusion& confusion, double threshold) {
    Trace& mark = roc.traces.back();
    if (!mark.joined) {
        mark.name = cat("Threshold ", exactText(threshold));
        mark.runs = {{{confusion.at(0, 1) / confusion.actual(0), confusion.at(1, 1) / confusion.actual(1)}}};
    }
}

std::vector<double> histogramOf(const Ranking& ranking, std::size_t bins) {
    std::vector<double> counts(bins);
    double before = 0;
    for (const Ranking::Step& step : ranking.steps) {
        const auto bin = static_cast<std::size_t>(step.score * static_cast<double>(bins));
        const double rows = step.positives + step.negatives;
        counts[std::min(bin, bins - 1)] += rows - before;
        before = rows;
    }
    return counts;
}

} // namespace ncv::inline report
