#include "app/options.h"

#include "core/base/limits.h"
#include "core/read/formats/decoding.h"

#include <algorithm>

namespace ncv::app {
namespace {

constexpr Range atLeastTwo{2, limits::rows, "a whole number of at least 2", true};

constexpr Range atLeastOne{1, limits::rows, "a whole number of at least 1", true};

void addOutputOptions(OptionList& options, Output& output) {
    options.add("-o,--output", "FILE", "Write there; the extension picks the format",
                [&](Text path) { output.path = path; });
    options.addKeyword("--format", "Default: text", output.statedFormat);
    options.addText("--chart", "NAME", "Only that chart: folds, means, differences, non-nested, tuning or param:NAME",
                    output.request.chart);
    options.addText("--chart-model", "MODEL", "The model that the chart shows. Default: the best",
                    output.request.chartModel);
    options.addKeyword("--paper", "Default: by the locale", output.request.paper);
    options.addNumber("--decimals", "N", "Default: from the data", {0, 12, "a whole number from 0 to 12", true},
                      output.request.report.decimals);
    options.add("--sections", "A,B", cat("Only these of ", join(allKeywords<Section>(), ", ")), [&](Text names) {
        std::set<Section>& leftOut = output.request.report.leftOut;
        std::ranges::transform(allKeywords<Section>(), std::inserter(leftOut, leftOut.end()),
                               [](Text name) { return *fromKeyword<Section>(name); });
        std::ranges::for_each(split(names, ','),
                              [&](std::string_view name) { leftOut.erase(keywordIn<Section>("--sections", name)); });
    });
    ReportOptions& report = output.request.report;
    options.addKeyword("--table", "Only that table, tidy", output.request.table);
    options.addKeyword<ErrorBar>("--error-bars", "In the chart of means. Default: interval",
                                 [&](ErrorBar kind) { report.errorBar = kind; });
    options.addText("--against", "MODEL", "The reference in the chart of differences. Default: the best model",
                    report.reference);
}

void addStudyOptions(OptionList& options, Overrides& overrides, Text metricHelp) {
    options.addText("--title", "TEXT", "The report's title", overrides.title);
    options.addText("--metric", "NAME", metricHelp, overrides.metric);
    options.addKeyword("--direction", "Which scores are better. Default: from the metric", overrides.direction);
    options.addKeyword("--interval", "The headline interval", overrides.interval);
    options.addNumber("--level", "LEVEL", "The confidence level. Default: 0.95",
                      {0.01, 0.999999, "a level between 0 and 1, such as 0.95"}, overrides.level);
    options
        .addNumber("--z", "Z", "Sets the level instead", {0.01, 7, "a number above 0 and up to 7, such as 1.96"},
                   overrides.z)
        .excludes = "--level";
    options.addNumber("--outer-folds", "K", "Outer folds in one repeat", atLeastOne, overrides.outerFolds);
    options.addNumber("--inner-folds", "N", "Folds of each inner search", atLeastTwo, overrides.innerFolds);
    options.addNumber("--repeats", "R", "Repeats of the outer cross-validation", atLeastOne, overrides.repeats);
    options.addNumber("--rope", "WIDTH", "Half-width of practical equivalence. Default: 0",
                      {0, limits::score, "a number of at least 0"}, overrides.rope);
}

void addReportOptions(OptionList& options, ReportCommand& report) {
    options.addRepeatable(
        "--column", "ROLE=NAME", cat("Overrides a guess. Roles: ", join(allKeywords<Role>(), ", ")), [&](Text value) {
            const std::size_t equals = value.find('=');
            const auto role = fromKeyword<Role>(value.substr(0, equals));
            if (!role || equals == std::string::npos) {
                misuse("--column", value, cat("ROLE=NAME, the role being one of ", join(allKeywords<Role>(), ", ")));
            }
            report.read.columns.push_back({*role, asUtf8(value.substr(equals + 1))});
        });
    options.addText("--sheet", "NAME", "The sheet or table to read; * merges them all", report.read.sheet);
    options.addKeyword("--folds-run", "Whether folds are rows or columns", report.read.orientation);
    options.addKeyword("--unknown-columns", "What unknown numeric columns are, with no known score beside them",
                       report.read.unknownColumns);
    options.addKeyword("--decimal", "The decimal mark", report.read.mark);
    options.addModelNumbers("--candidates", "[MODEL=]N", "Settings tried by each inner search",
                            {0, 1e9, "a whole number", true}, report.candidates);
    options.addModelNumbers("--non-nested", "[MODEL=]SCORE", "The best score of one search on all the data",
                            {-limits::score, limits::score, "a finite number"}, report.nonNested);
    options.addNumber("--test-train-ratio", "X", "For random splits: test rows over training rows",
                      {1e-9, 1e9, "a number above 0, such as 0.25"}, report.overrides.testTrainRatio);
}

void addRunOptions(OptionList& options, RunCommand& command) {
    RunOptions& run = command.run;
    constexpr Range seed{0, UINT32_MAX, "a whole number from 0 to 4294967295", true};
    options.add("--target", "COLUMN", "The column to predict", [&](Text name) { run.encoding.target = asUtf8(name); })
        .kind = Option::Kind::Required;
    options.addRepeatable("--ignore", "A,B", "Columns to leave out", [&](Text names) {
        std::ranges::transform(split(names, ','), std::back_inserter(run.encoding.ignored), asUtf8);
    });
    options.add("--group", "COLUMN", "Rows that share its value are never split",
                [&](Text name) { run.encoding.group = asUtf8(name); });
    options.addText("--positive", "CLASS", "The class whose odds are modelled. Default: the greater label",
                    run.encoding.positiveClass);
    options.addFlag("--drop-missing", "Drop incomplete rows instead of refusing", run.encoding.dropIncompleteRows);
    options.addRepeatable("--model", join(allKeywords<Learner>(), ","),
                          "One or more. Default: logistic for two classes, otherwise ridge", [&](Text names) {
                              std::ranges::transform(
                                  split(names, ','), std::back_inserter(run.learners),
                                  [](std::string_view name) { return keywordIn<Learner>("--model", name); });
                          });
    options.add("--grid", "GRID", cat("Values of alpha or C: 0.01,0.1,1 or, by default, ", defaultGrid),
                [&](Text grid) { run.grid = asUtf8(grid); });
    options.add("--seed", "N", "For the outer folds. Default: 0",
                [=, &run](Text value) { run.seed = static_cast<std::uint32_t>(numberIn("--seed", value, seed)); });
    options.addNumber("--inner-seed", "N", "For the inner folds. Default: the seed", seed, run.innerSeed);
    options.addNumber("--threads", "N", "Default: one for each core", atLeastOne, run.threads);
    options.addText("--sheet", "NAME", "The sheet to read. Default: the longest", command.sheet);
    options.addKeyword("--decimal", "The decimal mark", command.mark);
}

/// The options that both commands share mean more to a run.
void settleRun(RunCommand& command) {
    const Overrides& given = command.overrides;
    RunOptions& run = command.run;
    run.outerFolds = given.outerFolds.value_or(run.outerFolds);
    run.innerFolds = given.innerFolds.value_or(run.innerFolds);
    run.repeats = given.repeats.value_or(run.repeats);
    if (given.metric) {
        const auto& names = Keywords<RunMetric>::words;
        const auto same = std::ranges::find(names, metricKey(traitsOf(*given.metric).name), metricKey);
        run.metric = keywordIn<RunMetric>("--metric", same == names.end() ? *given.metric : *same);
    }
    if (given.direction && given.direction != traitsOf(keyword(run.metric.value_or(RunMetric::R2))).direction) {
        misuse("--direction", std::string(keyword(*given.direction)), "the metric's own direction, or leave it out");
    }
    // A grid past the limit is refused input, not wrong usage.
    if (const auto conflict = conflictIn(run); conflict && !contains(*conflict, "limit")) {
        throw Misuse(*conflict);
    }
}

void settleFormat(Output& output) {
    const std::optional<ui::Format> stated = output.statedFormat;
    if (output.path == "-") {
        output.path.reset();
    }
    const std::string extension = std::filesystem::path(output.path.value_or("")).extension().string();
    const auto implied = extension.empty() ? std::nullopt : ui::formatOfExtension(extension.substr(1));
    if (stated && implied && stated != implied && implied != ui::Format::Text) {
        misuse("-o", *output.path, "an extension that agrees with --format, or leave --format out");
    }
    if (!stated && !implied && !extension.empty()) {
        misuse("-o", *output.path,
               "a known extension (.txt, .json, .csv, .md, .tex, .pdf, .svg, .png or .ncv), or add --format");
    }
    const ui::Format format = output.request.format = stated.value_or(implied.value_or(ui::Format::Text));
    if (output.request.chart && !ui::isGraphic(format)) {
        throw Misuse("--chart needs an output that ends in .svg, .png or .pdf.");
    }
    if (!output.request.report.leftOut.empty() &&
        (format == ui::Format::Json || format == ui::Format::Csv || format > ui::Format::Pdf)) {
        throw Misuse("--sections goes with text, md, tex and pdf only.");
    }
    if (output.request.table && (format == ui::Format::Json || format > ui::Format::Pdf || output.request.chart)) {
        throw Misuse("--table goes with text, csv, md, tex and pdf only.");
    }
}

} // namespace

OptionList optionsOf(ReportCommand& command) {
    OptionList options;
    addOutputOptions(options, command.output);
    addStudyOptions(options, command.overrides,
                    "Picks one of several metrics, or names a sole metric that is not a known one");
    addReportOptions(options, command);
    return options;
}

OptionList optionsOf(RunCommand& command) {
    OptionList options;
    addRunOptions(options, command);
    addOutputOptions(options, command.output);
    addStudyOptions(options, command.overrides,
                    cat("One of ", join(allKeywords<RunMetric>(), ", "), ". Default: r2 or roc_auc"));
    return options;
}

void settle(ReportCommand& command) {
    settleFormat(command.output);
}

void settle(RunCommand& command) {
    settleFormat(command.output);
    settleRun(command);
}

} // namespace ncv::app
