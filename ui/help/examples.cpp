#include "ui/help/examples.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/learn/time_left.h"
#include "core/study/plan/plan.h"
#include "core/table/source.h"
#include "ui/common/files.h"

#include <QObject>

namespace ncv::ui {
namespace {

Source resource(const QString& name) {
    return {name.toStdString(), bytesAt(":/examples/" + name).toStdString()};
}

/// The scores of the file, as if they had been typed: with no record of how they were read.
Study exampleScores(const QString& name) {
    Study study = orRefuse(importStudy({resource(name)})).study;
    study.reading = {};
    return study;
}

Study workedExample() {
    Study study = exampleScores("worked-example.csv");
    study.settings.title = "Worked example";
    study.settings.innerFolds = 3;
    study.metrics.front().rename("ROC AUC");
    study.models.front().candidates = 10;
    return study;
}

Study fourModelsExample() {
    Study study = exampleScores("four-models.csv");
    study.settings.title = "Four models";
    study.metrics.front().rope = 0.01;
    study.description.dataSet = "simulated data";
    return study;
}

Study predictionsExample() {
    Study study = exampleScores("predictions.csv");
    study.settings.title = "Simulated predictions";
    study.description.dataSet = "simulated data";
    return study;
}

Study benchmarkExample() {
    Study study = exampleScores("benchmark.csv");
    study.settings.title = "Six models on 16 data sets";
    study.description.dataSet = "simulated";
    return study;
}

Study exampleRun(const QString& name, Plan plan) {
    plan.table.path = cat(exampleFolder, name.toStdString());
    plan.measuresImportance = true;
    const TimeLeft clock;
    Study study = orRefuse(runNestedCv(orRefuse(DataFile::open(resource(name))), plan));
    study.run->seconds = clock.secondsSoFar();
    return study;
}

Study diabetesExample() {
    Study study = exampleRun("diabetes.csv", {.roles = {.target = "target"},
                                              .models = {{"ridge", "ridge"}, {"lasso", "lasso"}, {"ols", "ols"}},
                                              .grid = "log:-3:3:7",
                                              .repeats = 1,
                                              .seed = 42,
                                              .innerSeed = 0});
    study.settings.title = "Diabetes progression after one year";
    study.description.dataSet = "the diabetes data of Efron, Hastie, Johnstone and Tibshirani (2004)";
    return study;
}

Study breastCancerExample() {
    Study study = exampleRun("breast-cancer.csv", {.roles = {.target = "target"},
                                                   .models = {{"logistic", "logistic"}, {"baseline", "baseline"}}});
    study.settings.title = "Benign or malignant breast masses";
    study.description.dataSet = "the Wisconsin diagnostic breast cancer data (Wolberg, Street and Mangasarian; UCI "
                                "Machine Learning Repository, CC BY 4.0)";
    return study;
}

Study survivalExample() {
    Study study = exampleRun("simulated-survival.csv",
                             {.roles = {.target = "months", .event = "died", .subgroups = {"sex"}},
                              .models = {{"Clinical", "cox", {"age", "sex", "stage"}}, {"With markers", "cox"}}});
    study.settings.title = "Simulated survival";
    study.description.dataSet = "simulated";
    return study;
}

} // namespace

std::vector<Example> examples() {
    return {
        {QObject::tr("Worked example"), QObject::tr("One model, 5 folds, ROC AUC"), workedExample},
        {QObject::tr("Four models"), QObject::tr("4 models, 3 metrics, 5 folds × 3 repeats"), fourModelsExample},
        {QObject::tr("Predictions"), QObject::tr("Two models’ probabilities for 600 rows"), predictionsExample},
        {QObject::tr("Benchmark"), QObject::tr("6 models ranked over 16 data sets"), benchmarkExample},
        {QObject::tr("Diabetes"), QObject::tr("Ridge, lasso and least squares, run on 442 patients"), diabetesExample},
        {QObject::tr("Breast cancer"), QObject::tr("Logistic regression, run on 569 masses"), breastCancerExample},
        {QObject::tr("Survival"), QObject::tr("Two Cox models, run on 400 simulated patients"), survivalExample}};
}

} // namespace ncv::ui
