#include "core/report/writers/writers.h"

#include "core/base/diagnostic.h"
#include "core/base/json_stream.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/data_sets/across_view.h"
#include "core/report/predictions/prediction_text.h"
#include "core/report/predictions/prediction_view.h"
#include "core/report/prose/figures.h"
#include "core/report/prose/model_choice.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/run_command.h"
#include "core/report/prose/run_text.h"
#include "core/report/prose/verdict.h"
#include "core/report/review/cases.h"
#include "core/report/review/importance.h"
#include "core/report/view.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/stats/data_sets/friedman.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/model_analysis.h"
#include "core/stats/folds/summary.h"
#include "core/stats/predictions/pooled.h"
#include "core/study/data_sets.h"
#include "core/study/file/run_members.h"
#include "core/study/plan/run_record.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"

#include <initializer_list>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr auto oneLine = JsonStream::Layout::OneLine;

std::optional<std::string_view> unlessEmpty(const std::string& text) {
    return text.empty() ? std::nullopt : std::optional<std::string_view>(text);
}

std::optional<std::vector<double>> bounds(const std::optional<Interval>& interval) {
    return interval ? std::optional(std::vector{interval->low, interval->high}) : std::nullopt;
}

/// A member that is an object, or null if `content` is absent.
template <typename T, typename Members>
void optionalObject(JsonStream& json, std::string_view name, const std::optional<T>& content, Members members,
                    JsonStream::Layout layout = oneLine) {
    if (content) {
        json.key(name).object([&] { members(*content); }, layout);
    } else {
        json.member(name, std::nullopt);
    }
}

void writeFolds(JsonStream& json, const MetricView& view, const ModelAnalysis& model) {
    std::size_t row = 0;
    json.objects(
        "folds", model.folds,
        [&](const FoldValues& values) {
            const Fold& fold = view.modelOf(model).folds[row];
            json.member("repeat", unlessEmpty(fold.repeat));
            json.member("fold", fold.label);
            json.member("size", values.size);
            json.member("train", values.train);
            json.member("inner", values.inner);
            json.member("outer", values.outer);
            json.member("params", unlessEmpty(view.rowsOf(model)[row].params.text()));
            json.member("optimism_gap", gapTo(values.inner, values.outer, view.metric.direction));
            json.member("train_gap", gapTo(values.train, values.outer, view.metric.direction));
            ++row;
        },
        oneLine);
}

void writeLinearTerms(JsonStream& json, const LinearTerms* terms) {
    json.member("intercept", terms != nullptr ? std::optional(terms->intercept) : std::nullopt);
    json.key("coefficients").object([&] {
        for (const Coefficient& coefficient :
             terms != nullptr ? std::span(terms->coefficients) : std::span<const Coefficient>()) {
            json.member(coefficient.column, coefficient.value);
        }
    });
}

void writeFinalModel(JsonStream& json, const FinalModel& model) {
    json.member("params", unlessEmpty(model.params.text()));
    writeLinearTerms(json, model.terms.size() == 1 ? model.terms.data() : nullptr);
    if (model.terms.size() > 1) {
        json.objects("by_class", model.terms, [&](const LinearTerms& terms) {
            json.member("class", terms.className);
            writeLinearTerms(json, &terms);
        });
    }
    if (model.threshold) {
        json.member("threshold", model.threshold);
    }
    if (!model.selected.empty()) {
        json.member("selected", model.selected);
    }
}

void writeImportance(JsonStream& json, const Importance& importance) {
    const ImportanceFigures figures(importance);
    json.member("name", importance.column);
    json.member("mean", importance.meanDrop());
    json.member("sd", figures.sd);
    json.member("selected", figures.selected);
    json.member("same_sign", figures.sameSign);
}

/// `grid` is the first that any model has for its alpha or C.
void writeRun(JsonStream& json, const Study& study) {
    const RunRecord& run = *study.run;
    const Plan& plan = run.plan;
    const ColumnRoles& roles = plan.roles;
    json.member("data_file", plan.table.name());
    json.member("command", commandOfRun(study));
    json.member("decimal", plan.reading.mark ? keyword(*plan.reading.mark) : "");
    json.member("encoding", plan.reading.encoding);
    json.member("header", plan.reading.hasHeader);
    for (const auto& [key, name] : {std::pair{"target", roles.target},
                                    {"event", roles.event},
                                    {"group", roles.group},
                                    {"time", roles.time},
                                    {"select", plan.selection.value_or("")}}) {
        json.member(key, name);
    }
    json.member("ignored", roles.ignored);
    json.member("kept", roles.kept);
    json.member("drop_missing", roles.dropIncompleteRows);
    MemberWriter members(json);
    countsOf(members, run);

    std::vector<std::string_view> further = transformed(plan.furtherMetrics, keyword<RunMetric>);
    std::erase(further, run.metric);
    json.member("further_metrics", further);
    json.member("outer_folds", plan.outerFolds);
    json.member("inner_folds", plan.innerFolds);
    json.member("seed", plan.seed);
    json.member("inner_seed", run.innerSeed());
    json.member("balanced_classes", plan.balancesClasses);
    json.member("permutations", plan.permutations);

    TunedParameter penalty;
    for (const Model& model : study.models | std::views::reverse) {
        for (const TunedParameter& parameter :
             model.fitting ? model.fitting->parameters : std::vector<TunedParameter>()) {
            penalty = isOneOf(parameter.name, "alpha|C") ? parameter : penalty;
        }
    }
    json.member("grid", penalty.gridText);
    json.member("grid_values", penalty.values);
}

void writeCases(JsonStream& json, const RunRecord& run, const CaseLine& line) {
    json.member("name", unlessEmpty(line.column));
    json.member("level", unlessEmpty(line.level));
    json.member("missing", line.missing);
    json.objects(
        "groups", line.entries,
        [&](const CaseLine::Entry& entry) {
            json.member("name", caseGroupName(run, static_cast<std::size_t>(&entry - line.entries.data())));
            json.member("count", entry.count);
            json.member("quartiles", entry.quartiles);
        },
        oneLine);
}

void writeIntervals(JsonStream& json, const Summary& summary) {
    json.key("intervals").object([&] {
        for (const IntervalKind kind : intervalKinds) {
            json.member(keyword(kind), bounds(summary.interval(kind).value));
        }
    });
}

void writeFigures(JsonStream& json, std::initializer_list<std::pair<std::string_view, Figure>> figures) {
    for (const auto& [name, figure] : figures) {
        json.member(name, figure.value);
    }
}

void writeModel(JsonStream& json, const MetricView& view, const ModelAnalysis& model) {
    const Summary& s = model.summary;
    json.member("name", modelName(view.study, model.model));
    json.member("n", s.n);
    json.member("repeats", model.shape.repeats);
    writeFolds(json, view, model);

    const auto writeEstimate = [&] {
        json.member("value", s.estimate.value);
        json.member("interval", bounds(s.recommended.value));
        json.member("method", keyword(s.method));
    };
    json.key("estimate").object(writeEstimate, oneLine);
    json.member("sd_among_seeds", model.seeds ? model.seeds->sd : std::nullopt);
    writeFigures(json, {{"mean", s.mean},
                        {"weighted_mean", s.weightedMean},
                        {"variance", s.variance},
                        {"sd", s.sd},
                        {"sd_population", s.sdPopulation},
                        {"se", s.se},
                        {"min", s.min},
                        {"median", s.median},
                        {"max", s.max}});
    writeIntervals(json, s);
    optionalObject(json, "permutation", permutationTestOf(view, model), [&](const PermutationTest& test) {
        json.member("p", test.p());
        json.member("permutations", test.permutations);
        json.member("as_good", test.asGood);
    });
    writeFigures(json, {{"train_mean", s.trainMean},
                        {"inner_mean", s.innerMean},
                        {"optimism_gap", s.optimismGap},
                        {"train_gap", s.trainGap},
                        {"non_nested", s.nonNested},
                        {"non_nested_gap", s.nonNestedGap}});

    if (bestWithImportance(view) != nullptr && hasImportance(view.modelOf(model))) {
        json.objects(
            "importance", view.modelOf(model).fitting->importance,
            [&](const Importance& own) { writeImportance(json, own); }, oneLine);
    }
    optionalObject(json, "fits", s.fits.value, [&](const Fits& fits) {
        json.member("search", fits.search);
        json.member("total", fits.total);
    });
    optionalObject(
        json, "final", view.modelOf(model).fitting,
        [&](const Fitting& fitting) { writeFinalModel(json, fitting.finalModel); }, JsonStream::Layout::Indented);
}

/// Absent content keeps its keys, each null.
template <typename T>
void writeFields(JsonStream& json, const std::optional<T>& content,
                 std::initializer_list<std::pair<std::string_view, double T::*>> fields) {
    for (const auto& [name, field] : fields) {
        json.member(name, content ? std::optional((*content).*field) : std::nullopt);
    }
}

void writeTTest(JsonStream& json, const std::optional<TTest>& test) {
    writeFields(json, test, {{"t", &TTest::t}, {"p", &TTest::p}, {"p_holm", &TTest::pHolm}});
}

void writeTestWithInterval(JsonStream& json, std::string_view name, const std::optional<TTest>& test,
                           const std::optional<Interval>& interval) {
    const auto writeMembers = [&] {
        writeTTest(json, test);
        json.member("interval", bounds(interval));
    };
    json.key(name).object(writeMembers, oneLine);
}

void writeProbabilities(JsonStream& json, const std::optional<Probabilities>& probabilities) {
    writeFields(json, probabilities,
                {{"a_better", &Probabilities::aBetter},
                 {"equivalent", &Probabilities::equivalent},
                 {"b_better", &Probabilities::bBetter}});
}

void writeComparison(JsonStream& json, const MetricView& view, const Comparison& pair) {
    json.member("a", view.keyOf(pair.a));
    json.member("b", view.keyOf(pair.b));
    json.member("n", pair.n);
    json.member("difference", pair.difference);

    json.key("paired").object([&] { writeTTest(json, pair.paired); }, oneLine);
    writeTestWithInterval(json, "corrected", pair.corrected, pair.correctedInterval);
    writeTestWithInterval(json, "recommended", pair.recommended, pair.recommendedInterval);
    json.key("bayes").object([&] { writeProbabilities(json, pair.bayes); }, oneLine);
    optionalObject(json, "f_5x2", pair.fiveByTwo, [&](const FTest& test) {
        json.member("f", test.f);
        json.member("p", test.p);
    });
}

void writePooledFigure(JsonStream& json, const PooledFigure& figure) {
    json.member("value", figure.pooledValue);
    json.member("interval", bounds(figure.pooledInterval));
    if (!figure.pooledValue) {
        json.member("reason", absenceText(figure.reason));
    }
}

/// Absent for a regression, which has no classes.
std::optional<std::vector<std::vector<double>>> countsByTrueClass(const Confusion& confusion) {
    if (confusion.classes() == 0) {
        return std::nullopt;
    }
    std::vector<std::vector<double>> counts(confusion.classes());
    for (std::size_t truth = 0; truth < confusion.classes(); ++truth) {
        for (std::size_t predicted = 0; predicted < confusion.classes(); ++predicted) {
            counts[truth].push_back(confusion.at(truth, predicted));
        }
    }
    return counts;
}

void writePooledModel(JsonStream& json, const Study& study, const PooledModel& model) {
    const PredictedRows& rows = *model.predictions().rows;
    json.member("name", modelName(study, model.model));
    json.member("task", keyword(rows.task));
    json.member("classes", rows.classes);
    json.member("rows", model.rows);
    json.member("repeats", model.repeats);

    json.member("confusion", model.predictions().callsClasses() ? countsByTrueClass(model.confusion) : std::nullopt);
    json.key("pooled").object([&] {
        for (const PooledFigure& figure : model.figures) {
            json.key(keyword(figure.measure)).object([&] { writePooledFigure(json, figure); }, oneLine);
        }
    });
}

void writeEvaluationSet(JsonStream& json, const Study& study, const EvaluationSet& set) {
    json.member("name", set.name);
    json.member("rows", set.rows);
    json.member("events", set.events);
    json.objects("models", set.models, [&](const PooledModel& model) { writePooledModel(json, study, model); });
}

void writeSubgroups(JsonStream& json, const Study& study, const std::vector<Subgroups>& columns) {
    json.objects("subgroups", columns, [&](const Subgroups& column) {
        json.member("name", column.name);
        json.objects("levels", column.levels,
                     [&](const EvaluationSet& level) { writeEvaluationSet(json, study, level); });
    });
}

void writePredictions(JsonStream& json, const MetricView& view) {
    const Study& study = view.study;
    const PooledAnalysis& pooled = view.analysis.pooled;
    const PooledModel& first = pooled.models.front();
    const PredictedRows& rows = *first.predictions().rows;
    const bool isBinary = rows.task == Task::Binary;
    const bool isCut =
        isBinary && first.predictions().hasScores() && first.predictions().callsClasses() && !hasTunedThreshold(study);
    json.member("task", keyword(rows.task));
    json.member("held_out", keyword(rows.heldOut));
    json.member("horizon", rows.task == Task::Survival ? std::optional(rows.horizon) : std::nullopt);
    json.member("positive", isBinary ? std::optional(rows.classes.back()) : std::nullopt);
    json.member("threshold", isCut ? std::optional(first.predictions().cutFor(first.inputs.threshold)) : std::nullopt);
    json.objects("models", pooled.models, [&](const PooledModel& model) { writePooledModel(json, study, model); });

    std::vector<Comparison> pairs = view.metric.comparisons();
    std::erase_if(pairs, [&](const Comparison& pair) {
        return pooled.find(view.metric.models[pair.a].model) == nullptr ||
               pooled.find(view.metric.models[pair.b].model) == nullptr;
    });
    const auto writeDifference = [&](const Comparison& pair) {
        const bool isOfRows = pair.method == Method::Rows;
        const std::optional<TTest> test = isOfRows ? pair.recommended : std::nullopt;
        json.member("a", view.keyOf(pair.a));
        json.member("b", view.keyOf(pair.b));
        json.member("metric", view.nameWithoutDataSet());
        json.member("difference", isOfRows ? pair.difference : std::nullopt);
        json.member("interval", bounds(isOfRows ? pair.recommendedInterval : std::nullopt));
        writeFields(json, test, {{"p", &TTest::p}, {"p_holm", &TTest::pHolm}});
    };
    json.objects("comparisons", pairs, writeDifference, oneLine);
}

void writeAcross(JsonStream& json, const AcrossView& view) {
    const AcrossDataSets& across = view.across;
    json.member("metric", view.name());
    json.member("direction", keyword(across.rows.front().direction));
    json.objects(
        "models", across.models,
        [&](const RankedModel& model) {
            json.member("name", model.name);
            json.member("mean_rank", model.meanRank);
        },
        oneLine);
    json.objects(
        "data_sets", across.rows,
        [&](const DataSetRow& row) {
            json.member("name", dataSetName(view.study, row.dataSet));
            json.member("means", row.means);
            json.member("ranks", row.ranks.empty() ? std::nullopt : std::optional(row.ranks));
        },
        oneLine);
    const auto writeChiSquared = [&] {
        writeFields(json, across.friedman, {{"chi2", &FriedmanTest::chiSquared}, {"p", &FriedmanTest::p}});
    };
    const auto writeF = [&] {
        writeFields(json, across.friedman, {{"f", &FriedmanTest::f}, {"p", &FriedmanTest::pOfF}});
    };
    json.key("friedman").object(writeChiSquared, oneLine);
    json.key("iman_davenport").object(writeF, oneLine);
    json.objects(
        "pairs", across.pairs,
        [&](const PairAcross& pair) {
            json.member("a", across.models[pair.a].name);
            json.member("b", across.models[pair.b].name);
            json.member("wins", pair.wins);
            json.member("ties", pair.ties);
            json.member("losses", pair.losses);
            json.member("p", pair.p);
            json.member("p_holm", pair.pHolm);
        },
        oneLine);
    json.member("verdict", verdictAcross(view).fullText());
}

void writeNote(JsonStream& json, const Diagnostic& note) {
    json.member("code", note.code);
    json.member("text", note.message());
}

void writeMetric(JsonStream& json, const MetricView& view) {
    json.member("name", view.metric.name);
    json.member("data_set", unlessEmpty(view.study.dataSets[view.metric.dataSet].name));
    json.member("direction", keyword(view.metric.direction));
    json.objects("models", view.metric.models, [&](const ModelAnalysis& model) { writeModel(json, view, model); });
    json.member("rope", view.rope());
    json.member("verdict", view.metric.ranking.size() > 1 ? std::optional(verdictOf(view).fullText()) : std::nullopt);
    json.objects("comparisons", view.metric.comparisons(),
                 [&](const Comparison& pair) { writeComparison(json, view, pair); });
}

} // namespace

std::string toJson(const Study& study, const Analysis& analysis) {
    const std::vector<MetricView> views = hasFoldScores(study) || hasOnlyMeans(study)
                                              ? viewsOf(study, analysis, Rounding::FromData)
                                              : std::vector<MetricView>();
    // What was left out has a key of its own, so it needs no note.
    std::vector<Diagnostic> notes = study.reading.notes;
    append(notes, notesAcross(study, analysis));
    append(notes, studyNotes(views));
    append(notes, predictionNotes(study, analysis));

    JsonStream json;
    json.object([&] {
        json.member("format", "ncv-report");
        json.member("version", 1);
        json.member("title", unlessEmpty(study.settings.title));
        json.member("interval", keyword(analysis.interval));
        json.member("paper_interval", keyword(analysis.interval));
        json.member("level", analysis.confidence.level);
        json.objects("metrics", views, [&](const MetricView& view) { writeMetric(json, view); });
        json.objects("across_data_sets", acrossViewsOf(study, analysis),
                     [&](const AcrossView& view) { writeAcross(json, view); });
        if (analysis.pooled.models.empty()) {
            json.member("predictions", std::nullopt);
        } else {
            json.key("predictions").object([&] { writePredictions(json, viewsOf(study, analysis).front()); });
        }
        writeSubgroups(json, study, analysis.pooled.subgroups);
        json.objects("validations", analysis.pooled.validations, [&](const ValidationAnalysis& validation) {
            writeEvaluationSet(json, study, validation.all);
            writeSubgroups(json, study, validation.subgroups);
        });
        json.objects("cases", study.run ? std::span(study.run->cases) : std::span<const CaseLine>(),
                     [&](const CaseLine& line) { writeCases(json, *study.run, line); });
        optionalObject(
            json, "run", study.run, [&](const RunRecord&) { writeRun(json, study); }, JsonStream::Layout::Indented);
        optionalObject(
            json, "best_of_models", ChoiceOfModels::of(study, analysis),
            [&](const ChoiceOfModels& choice) {
                json.member("metric", study.run->metric);
                json.member("mean", choice.summary().mean.value);
                json.member("estimate", choice.summary().estimate.value);
                writeIntervals(json, choice.summary());
                MemberWriter members(json);
                membersOf(members, *study.run->modelChoice);
            },
            JsonStream::Layout::Indented);
        MemberWriter(json).member("reading", study.reading);
        json.objects("notes", notes, [&](const Diagnostic& note) { writeNote(json, note); }, oneLine);
    });
    return json.take();
}

} // namespace ncv::inline report
