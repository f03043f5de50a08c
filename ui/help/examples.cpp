#include "ui/help/examples.h"

#include "core/base/result.h"
#include "core/import/import_study.h"
#include "core/learn/data/data_file.h"
#include "core/learn/nested_cv.h"
#include "core/learn/run_options.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "ui/common/resources.h"

#include <QObject>

#include <string>

namespace ncv::ui {
namespace {

Source resource(const QString& name) {
    return {name.toStdString(), readResource(":/examples/" + name).toStdString()};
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

Study diabetesExample() {
    const RunOptions options{.encoding = {.target = "target"},
                             .learners = {"ridge", "lasso", "ols"},
                             .grid = "log:-3:3:7",
                             .seed = 42,
                             .innerSeed = 0};
    Study study = orRefuse(runNestedCv(orRefuse(DataFile::open(resource("diabetes.csv"))), options));
    study.settings.title = "Diabetes progression after one year";
    study.description.dataSet = "the diabetes data of Efron, Hastie, Johnstone and Tibshirani (2004)";
    return study;
}

Study breastCancerExample() {
    const RunOptions options{.encoding = {.target = "target"}, .learners = {"logistic", "baseline"}};
    Study study = orRefuse(runNestedCv(orRefuse(DataFile::open(resource("breast-cancer.csv"))), options));
    study.settings.title = "Benign or malignant breast masses";
    study.description.dataSet = "the Wisconsin diagnostic breast cancer data (Wolberg, Street and Mangasarian; UCI "
                                "Machine Learning Repository, CC BY 4.0)";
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
        {QObject::tr("Breast cancer"), QObject::tr("Logistic regression, run on 569 masses"), breastCancerExample}};
}

} // namespace ncv::ui
