#pragma once

#include "core/import/read_options.h"
#include "core/study/metrics/metric.h"
#include "core/study/presentation.h"
#include "core/study/study.h"
#include "ui/render/render.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

// What the command line asks for, as plain values.
namespace ncv::app {

enum class Exit { Done = 0, Refused = 1, Usage = 2 };

struct Output {
    std::optional<std::string> path; ///< Standard output if absent.
    std::optional<ui::Format> statedFormat;
    std::optional<std::string> folder; ///< For all files at once, in place of one.
    ui::ExportRequest request;
    bool leavesOutPredictions = false;
};

/// Settings that replace the study's own where they are given.
struct Overrides {
    std::optional<std::string> title;
    std::optional<std::string> metric;
    std::optional<Direction> direction;
    std::optional<IntervalKind> interval;
    std::optional<double> level;
    std::optional<double> z;
    std::optional<double> rope;
    std::optional<double> threshold;
    std::optional<bool> sameSplits;
    std::optional<double> testTrainRatio;
    std::optional<HeldOut> heldOut;
    std::optional<double> horizon;
    std::optional<int> outerFolds;
    std::optional<int> innerFolds;
    std::optional<int> repeats;

    // An inner value that is absent goes back to the default, whatever the study has saved.
    std::optional<std::optional<int>> decimals;
    std::optional<std::optional<std::set<std::string>>> sections;
    std::optional<std::optional<std::string>> reference;
    std::optional<Paper> paper;
    std::optional<ErrorBar> errorBar;
    std::optional<RankingStyle> ranking;
    std::optional<CellSpread> cells;
    std::optional<bool> hasAppendix;
    std::optional<Preprocessing> preprocessing;
    std::optional<RelatedRows> relatedRows;
};

/// "[MODEL=]NUMBER".
struct ModelNumber {
    std::optional<std::string> model;
    double number = 0;
};

struct WindowCommand {
    std::vector<std::string> files;
};

struct ReportCommand {
    std::vector<std::string> files;
    std::vector<std::string> updates; ///< Files with new results for the study.
    ReadOptions read;
    Overrides overrides;
    std::vector<ModelNumber> candidates;
    std::vector<ModelNumber> nonNested;
    Output output;
};

struct RunCommand {
    std::string file;                                            ///< A data table, or a study whose plan is run again.
    std::optional<std::string> data;                             ///< For a study: where its table is now.
    std::map<std::string, std::vector<std::string>> planOptions; ///< The values of each that was given.
    bool acceptsProposals = false;
    std::optional<std::size_t> threads;
    Overrides overrides;
    Output output;
};

struct PredictCommand {
    std::string study;
    std::string table;
    std::vector<std::string> models;  ///< If empty: all but the baseline.
    std::vector<std::string> matches; ///< COLUMN=NAME, where the new table has another name.
    std::optional<std::string> data;
    std::optional<double> horizon;
    Output output;
};

/// An Exit means that there is nothing more to do: help was printed, or the usage was wrong.
using Command = std::variant<Exit, WindowCommand, ReportCommand, RunCommand, PredictCommand>;

Command parseCommandLine(int argc, char** argv);

Exit execute(const WindowCommand& command);
Exit execute(const ReportCommand& command);
Exit execute(const RunCommand& command);
Exit execute(const PredictCommand& command);

} // namespace ncv::app
