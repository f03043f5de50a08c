#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/stats/analysis.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "ui/folds/fold_model.h"
#include "ui/folds/fold_view.h"
#include "ui/render/render.h"
#include "ui/window/main_window.h"

#include <QAbstractItemModel>
#include <QApplication>
#include <QElapsedTimer>
#include <QSlider>
#include <QTabBar>
#include <benchmark/benchmark.h>

#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace {

using namespace ncv;

std::string table(std::int64_t models, std::int64_t folds) {
    std::mt19937 random(1);
    const auto score = [&](int base) { return cat("0.", base + static_cast<int>(random() % 500)); };
    std::string text = "model,fold,size,train_auc,inner_auc,outer_auc,params\n";
    for (std::int64_t model = 0; model < models; ++model) {
        for (std::int64_t fold = 1; fold <= folds; ++fold) {
            text += cat("m", model, ",", fold, ",200,", score(9000), ",", score(8600), ",", score(8200),
                        ",\"C=", random() % 4, ", gamma=0.1\"\n");
        }
    }
    return text;
}

Study studyOf(const std::string& text) {
    return orRefuse(importStudy(std::vector<Source>{{"table", text}})).study;
}

void readRows(benchmark::State& state) {
    const std::string text = table(1, state.range(0));
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(studyOf(text));
    }
}

/// From a cell's new value to the repainted table, figures and graph. The arguments are models and folds.
void editToRepaint(benchmark::State& state) {
    ui::MainWindow window;
    window.document().reset(studyOf(table(state.range(0), state.range(1))), {});
    window.show();
    QElapsedTimer shown;
    for (shown.start(); shown.elapsed() < 300;) {
        QApplication::processEvents();
    }
    QAbstractItemModel& folds = *window.findChild<ui::FoldView*>()->model();
    for (int count = 0; state.KeepRunning(); ++count) {
        folds.setData(folds.index(1, ui::FoldModel::columnOf(Field::Outer)), count % 2 == 0 ? "0.7" : "0.99");
        // Once for the layouts, and once for the paint that they ask for.
        QApplication::processEvents();
        QApplication::processEvents();
    }
}

/// In five folds. The first model's probabilities are calibrated, and the others' are blurred.
std::string predictionTable(std::int64_t rows, std::int64_t models = 1) {
    std::mt19937 random(1);
    std::uniform_real_distribution uniform;
    std::string text = "model,row,fold,y_true,probability\n";
    for (std::int64_t row = 0; row < rows; ++row) {
        const double probability = uniform(random);
        const int truth = uniform(random) < probability ? 1 : 0;
        for (std::int64_t model = 0; model < models; ++model) {
            const double own = model == 0 ? probability : (probability + uniform(random)) / 2;
            text += cat("m", model, ",", row, ",", row % 5, ",", truth, ",", std::to_string(own), "\n");
        }
    }
    return text;
}

void predictionsToJson(benchmark::State& state) {
    const std::string text = predictionTable(state.range(0));
    while (state.KeepRunning()) {
        const Study study = studyOf(text);
        benchmark::DoNotOptimize(orRefuse(ui::render(study, analyse(study), {.format = ui::Format::Json})));
    }
}

/// From a step of the held slider to the repainted matrix, figures and ROC curve.
void sliderToRepaint(benchmark::State& state) {
    ui::MainWindow window;
    window.document().reset(studyOf(predictionTable(state.range(0), state.range(1))), {});
    window.show();
    for (QTabBar* tabs : window.findChildren<QTabBar*>()) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            tabs->setCurrentIndex(tabs->tabText(tab) == "Predictions" ? tab : tabs->currentIndex());
        }
    }
    QElapsedTimer shown;
    for (shown.start(); shown.elapsed() < 300;) {
        QApplication::processEvents();
    }
    QSlider& slider = *window.findChild<QSlider*>();
    slider.setSliderDown(true);
    for (int count = 0; state.KeepRunning(); ++count) {
        slider.setValue(10 + count % 30);
        QApplication::processEvents();
        QApplication::processEvents();
    }
}

void pdfOfFolds(benchmark::State& state) {
    const Study study = studyOf(table(1, state.range(0)));
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(orRefuse(ui::render(study, analyse(study), {.format = ui::Format::Pdf})));
    }
}

/// From the text of 150 data sets, 40 models and 30 folds.
void dataSetsToPdf(benchmark::State& state) {
    std::mt19937 random(1);
    std::string text = "dataset,model,fold,accuracy\n";
    for (int dataSet = 0; dataSet < 150; ++dataSet) {
        for (int model = 0; model < 40; ++model) {
            for (int fold = 1; fold <= 30; ++fold) {
                text += cat("d", dataSet, ",m", model, ",", fold, ",0.",
                            7000 + 10 * dataSet + 3 * model + random() % 900, "\n");
            }
        }
    }
    while (state.KeepRunning()) {
        const Study study = studyOf(text);
        benchmark::DoNotOptimize(orRefuse(ui::render(study, analyse(study), {.format = ui::Format::Pdf})));
    }
}

} // namespace

BENCHMARK(dataSetsToPdf)->Unit(benchmark::kMillisecond);
BENCHMARK(readRows)->Arg(100'000)->Unit(benchmark::kMillisecond);
BENCHMARK(editToRepaint)
    ->Args({1, 100})
    ->Args({1, 10'000})
    ->Args({50, 100})
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(predictionsToJson)->Arg(100'000)->Arg(1'000'000)->Unit(benchmark::kMillisecond);
BENCHMARK(sliderToRepaint)->Args({100'000, 1})->Args({100'000, 19})->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(pdfOfFolds)->Arg(10'000)->Unit(benchmark::kMillisecond);

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setApplicationName("ncv-benchmark");
    benchmark::RunSpecifiedBenchmarks();
}
