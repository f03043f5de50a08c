#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/import/read_options.h"
#include "core/report/data_sets/across_text.h"
#include "core/report/writers/csv_writer.h"
#include "core/stats/analysis.h"
#include "core/stats/data_sets/across_data_sets.h"
#include "core/study/file/study_file.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"
#include "core/table/source.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

/// "a: svm 0.9, rf 0.8; b: ...", or why there is no such table.
std::string meansIn(const Result<ImportedStudy>& imported) {
    if (!imported || !imported->questions.empty()) {
        return imported ? imported->questions.front().code : imported.error().code;
    }
    const Analysis analysis = analyse(imported->study);
    std::vector<std::string> rows;
    for (const DataSetRow& row : analysis.across.empty() ? std::vector<DataSetRow>() : analysis.across[0].rows) {
        std::string& text = rows.emplace_back(imported->study.dataSets[row.dataSet].name + ":");
        for (std::size_t model = 0; model < row.means.size(); ++model) {
            text += cat(" ", analysis.across[0].models[model].name, " ", exactText(row.means[model].value_or(-1)));
        }
    }
    return join(rows, "; ");
}

constexpr std::string_view threeDataSets = "iris: svm 0.95 rf 0.93; wine: svm 0.81 rf 0.84; glass: svm 0.66 rf 0.72";

std::string foldsOnTwoDataSets(std::string_view firstScore) {
    std::string table = "dataset,model,fold,accuracy";
    for (int row = 0; row < 20; ++row) {
        table += cat("\nSet ", row < 10 ? "A" : "B", row / 5 % 2 == 0 ? ",Boosted trees," : ",Random forest,",
                     row % 5 + 1, ",", row == 0 ? std::string(firstScore) : cat("0.8", row * 7 % 10));
    }
    return table;
}

TEST(DataSetTables, TheRanksWarnOfASlipInOneFold) {
    const auto codesWith = [](std::string_view score) {
        const Study study = studyFrom(foldsOnTwoDataSets(score));
        std::vector<std::string> codes;
        for (const Diagnostic& note : notesAcross(study, analyse(study))) {
            codes.push_back(note.code);
        }
        return codes;
    };
    EXPECT_THAT(codesWith("0.083"), testing::Contains("far_fold"));
    EXPECT_THAT(codesWith("0.83"), testing::Not(testing::Contains("far_fold")));
}

TEST(DataSetTables, ABadCellIsNamedAmongNamesWithSpaces) {
    EXPECT_THAT(refusalOf(foldsOnTwoDataSets("about 0.8")), testing::HasSubstr("\"about 0.8\" is not a number"));
}

TEST(DataSetTables, ALoneFoldIsNoModel) {
    const std::string table = "dataset,fold,svm,rf\niris,1,0.95,0.93\nwine,1,0.81,0.84\nglass,1,0.66,0.72";
    EXPECT_EQ(meansIn(tryToRead(table)), threeDataSets);
    EXPECT_EQ(meansIn(tryToRead("," + replaceAll(table, "\n", "\n,"))), threeDataSets);
}

TEST(DataSetTables, AFormatThatFindsNothingIsRefused) {
    for (const TextFormat format : {TextFormat::Html, TextFormat::Latex}) {
        EXPECT_THAT(refusalOf("dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84", {.format = format}),
                    testing::HasSubstr("No scores were found"));
    }
}

TEST(DataSetTables, EveryLayoutGivesTheSameMeans) {
    for (
        const std::string_view text :
        {"dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n",
         ",svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n",
         "model,iris,wine,glass,Mean\nsvm,0.95,0.81,0.66,0.807\nrf,0.93,0.84,0.72,0.83\n",
         "Data "
         "set,Instances,svm,rf\niris,150,0.95,0.93\nwine,178,0.81,0.84\nglass,214,0.66,0.72\nAverage,,0.807,0.83\nAvg. "
         "rank,,1.67,1.33\n",
         "task;svm;rf\niris;0,95 ± 0,01;0,93 ± 0,02\nwine;0,81 ± 0,03;0,84 ± 0,02\nglass;0,66 ± 0,05;0,72 ± 0,04\n",
         "dataset,svm,rf\niris,0.95 (1),0.93 (2)\nwine,0.81 (2),0.84* \nglass,0.66 (2),0.72 (1)\n",
         "dataset,svm_mean,svm_std,rf_mean,rf_std\niris,0.95,0.01,0.93,0.02\nwine,0.81,0.03,0.84,0.02\nglass,0.66,0.05,"
         "0.72,0.04\n",
         "problem,method,mean,std\niris,svm,0.95,0.01\niris,rf,0.93,0.02\nwine,svm,0.81,0.03\nwine,rf,0.84,0.02\nglass,"
         "svm,0.66,0.05\nglass,rf,0.72,0.04\n",
         "dataset,model,fold1,fold2\niris,svm,0.94,0.96\niris,rf,0.92,0.94\nwine,svm,0.80,0.82\nwine,rf,0.83,0."
         "85\nglass,svm,0.65,0.67\nglass,rf,0.71,0.73\n",
         R"({"iris": {"svm": 0.95, "rf": 0.93}, "wine": {"svm": 0.81, "rf": 0.84}, "glass": {"svm": 0.66, "rf": 0.72}})",
         R"({"iris": {"svm": [0.94, 0.96], "rf": [0.92, 0.94]}, "wine": {"svm": [0.8, 0.82], "rf": [0.83, 0.85]}, "glass": {"svm": [0.65, 0.67], "rf": [0.71, 0.73]}})",
         "Dataset: iris\nmodel,acc\nsvm,0.95\nrf,0.93\n\nDataset: wine\nmodel,acc\nsvm,0.81\nrf,0.84\n\nDataset: "
         "glass\nmodel,acc\nsvm,0.66\nrf,0.72\n"}) {
        EXPECT_EQ(meansIn(tryToRead(text)), threeDataSets) << text;
    }
}

TEST(DataSetTables, ACaptionOrAMarkOnEachDataSetSaysWhichWayIsBetter) {
    for (const std::string_view text :
         {"dataset,svm,rf\niris ↓,0.95,0.93\nwine ↓,0.81,0.84\nglass ↓,0.66,0.72\n",
          "dataset,svm,rf,knn\niris (RMSE),0.95,0.93,1.5\nwine (RMSE),0.81,0.84,1.5\nglass (RMSE),0.66,0.72,1.5\n",
          "model,iris ↓,wine ↓,glass ↓\nsvm,0.95,0.81,0.66\nrf,0.93,0.84,0.72\n",
          "Results (lower is better)\n\ndataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n",
          R"(\begin{table}
\caption{Results, lower is better}
\begin{tabular}{lcc}
Dataset & svm & rf \\
iris & 0.95 & 0.93 \\
wine & 0.81 & 0.84 \\
glass & 0.66 & 0.72 \\
\end{tabular}
\end{table})"}) {
        const auto imported = tryToRead(text);
        EXPECT_EQ(replaceAll(meansIn(imported), " knn 1.5", ""), threeDataSets) << text;
        const Metric& metric = imported->study.metrics.at(0);
        EXPECT_EQ(metric.chosenDirection ? metric.chosenDirection : metric.kind.direction, Direction::Lower) << text;
    }
    EXPECT_EQ(meansIn(tryToRead("dataset,svm,rf\niris (AUC),0.95,0.93\nwine (RMSE),0.81,0.84\n")), "mixed_directions");
    EXPECT_EQ(meansIn(tryToRead("dataset,svm,rf\niris ↑,0.95,0.93\nwine ↓,0.81,0.84\n")), "mixed_directions");
}

TEST(DataSetTables, DerivedRowsAndColumnsAreNotRankedUnasked) {
    const std::string table = "dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n";
    for (const std::string label : {"Improv.", "Geo. mean", "Time (s)", "Top-1 count", "Δ vs. Ours", "MRR"}) {
        const std::string text = cat(table, label, ",0.5,0.25\n");
        EXPECT_EQ(meansIn(tryToRead(text)), "summary_or_fold") << label;
        EXPECT_EQ(meansIn(tryToRead(text, {.rows = {{label, RowRole::Summary}}})), threeDataSets) << label;
    }
    EXPECT_EQ(meansIn(tryToRead(table + "W/T/L,1/0/2,2/0/1\n# Best,1,2\n")), threeDataSets);

    const std::string gains = "dataset,svm,rf,Gain\niris,0.95,0.93,-0.02\nwine,0.81,0.84,0.03\nglass,0.66,0.72,0.06\n";
    EXPECT_EQ(meansIn(tryToRead(gains)), "scores_too");
    EXPECT_EQ(meansIn(tryToRead(gains, {.columns = {{Role::Ignore, "Gain"}}})), threeDataSets);
    EXPECT_THAT(meansIn(tryToRead(gains, {.columns = {{Role::Outer, "Gain"}}})), HasSubstr("Gain 0.06"));
    EXPECT_THAT(meansIn(tryToRead(replaceAll(table, "svm", "Mean Teacher"))), HasSubstr("Mean Teacher 0.95"));
}

TEST(DataSetTables, NamesThatCouldBeFoldsBringAQuestion) {
    constexpr std::string_view expected = "north: svm 0.95 rf 0.93; south: svm 0.81 rf 0.84";
    for (const std::string_view text :
         {",svm,rf\nnorth,0.95,0.93\nsouth,0.81,0.84\n", "cohort,svm,rf\nnorth,0.95,0.93\nsouth,0.81,0.84\n",
          "where,model,auc\nnorth,svm,0.95\nnorth,rf,0.93\nsouth,svm,0.81\nsouth,rf,0.84\n"}) {
        EXPECT_THAT(choicesOf(tryToRead(text)->questions.at(0), Setting::ColumnRole),
                    testing::UnorderedElementsAre("dataset", "fold"))
            << text;
        EXPECT_EQ(meansIn(tryToRead(text, {.columns = {{Role::DataSet, "#1"}}})), expected) << text;
        EXPECT_EQ(tryToRead(text, {.columns = {{Role::Fold, "#1"}}})->study.models.at(0).folds.size(), 2) << text;
    }

    constexpr std::string_view turned = "model,north,south\nsvm,0.95,0.81\nrf,0.93,0.84\n";
    EXPECT_THAT(choicesOf(tryToRead(turned).error(), Setting::UnknownColumns), ElementsAre("data-sets"));
    EXPECT_THAT(choicesOf(tryToRead(turned).error(), Setting::Orientation), ElementsAre("across"));
    EXPECT_EQ(meansIn(tryToRead(turned, {.unknownColumns = UnknownColumns::DataSets})), expected);
}

TEST(DataSetTables, AColumnUnlikeTheScoresBringsAQuestion) {
    EXPECT_EQ(meansIn(tryToRead("dataset,IR,svm,rf\niris,1.5,0.95,0.93\nwine,9.2,0.81,0.84\n")), "scores_too");
}

TEST(DataSetTables, EachFileCanBeADataSet) {
    const auto read = [](const std::string& first, const std::string& second, bool hasFolds,
                         const ReadOptions& options = {}) {
        const std::vector<Source> folds{{first, "fold,svm,rf\n1,0.94,0.92\n2,0.96,0.94\n"},
                                        {second, "fold,svm,rf\n1,0.80,0.83\n2,0.82,0.85\n"}};
        const std::vector<Source> means{{first, "model,acc,sd\nsvm,0.95,0.01\nrf,0.93,0.01\n"},
                                        {second, "model,acc,sd\nsvm,0.81,0.01\nrf,0.84,0.01\n"}};
        return meansIn(importStudy(hasFolds ? folds : means, options));
    };
    for (const bool hasFolds : {true, false}) {
        EXPECT_EQ(read("iris.csv", "wine.csv", hasFolds), "iris: svm 0.95 rf 0.93; wine: svm 0.81 rf 0.84");
        EXPECT_EQ(read("north.csv", "south.csv", hasFolds), "files_or_data_sets");
        EXPECT_EQ(read("north.csv", "south.csv", hasFolds, {.filesAre = FilesAre::DataSets}),
                  "north: svm 0.95 rf 0.93; south: svm 0.81 rf 0.84");
    }
    EXPECT_EQ(read("north.csv", "south.csv", true, {.filesAre = FilesAre::Models}), "");
}

TEST(DataSetTables, PathsCanNameBothModelAndDataSet) {
    const std::vector<Source> files{{"svm/iris.csv", "fold,acc\n1,0.94\n2,0.96\n"},
                                    {"rf/iris.csv", "fold,acc\n1,0.92\n2,0.94\n"},
                                    {"svm/wine.csv", "fold,acc\n1,0.80\n2,0.82\n"},
                                    {"rf/wine.csv", "fold,acc\n1,0.83\n2,0.85\n"}};
    EXPECT_EQ(meansIn(importStudy(files)), "iris: svm 0.95 rf 0.93; wine: svm 0.81 rf 0.84");
}

TEST(DataSetTables, MeansOfOneDataSetAreRefusedWithTheRightLibrary) {
    const auto libraryFor = [](std::string_view text) { return choicesOf(tryToRead(text).error(), Setting::Snippet); };
    EXPECT_THAT(libraryFor("model,auc_mean,auc_std\nsvm,0.9,0.01\nrf,0.8,0.02\n"), ElementsAre("scikit-learn"));
    EXPECT_THAT(libraryFor("learner_id,iters,classif.auc\nsvm,5,0.91\nrf,5,0.82\n"), ElementsAre("mlr3"));
    EXPECT_THAT(refusalOf("wflow_id,.metric,mean,n,std_err\nsvm,roc_auc,0.9,5,0.01\nrf,roc_auc,0.8,5,0.02\n"),
                HasSubstr("summarize = FALSE"));
}

TEST(DataSetTables, DataSetsCountAgainstNoLimitButTheirOwn) {
    const auto table = [](int dataSets) {
        std::string text = "dataset,fold,svm,rf\n";
        for (int row = 0; row < 2 * dataSets; ++row) {
            text += cat("d", row / 2, ",", row % 2, ",0.", 700 + row % 97, ",0.", 710 + row % 89, "\n");
        }
        return text;
    };
    const Study study = withoutReading(studyFrom(table(250), "auc"));
    EXPECT_EQ(orRefuse(fromStudyFile(toStudyFile(study))), study);
    const Analysis analysis = analyse(study);
    EXPECT_EQ(analyse(studyFrom(toCsv(study, analysis))).across, analysis.across);
    EXPECT_THAT(refusalOf(table(1001)), HasSubstr("1,000 data sets"));
}

TEST(DataSetTables, TheCsvOfMeansReadsBack) {
    const Study study = studyFrom("dataset,svm,rf\niris,0.95,0.93\nwine,0.81,0.84\nglass,0.66,0.72\n", "accuracy");
    EXPECT_EQ(meansIn(tryToRead(toCsv(study, analyse(study)))), threeDataSets);
}

} // namespace

} // namespace ncv::test
