#include "app/commands.h"

#include "app/option_conflicts.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/read_options.h"
#include "core/report/report.h"
#include "core/report/sections/section_list.h"
#include "core/study/cell.h"
#include "core/study/plan/plan_options.h"
#include "core/table/encoding.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ncv::app {
namespace {

using Text = const std::string&;
using Texts = const std::vector<std::string>&;

constexpr double largestCount = 1e9; // Far past any limit, whose refusal says more.

std::string complaintAbout(Text value, Text wanted) {
    return cat(inQuotes(asUtf8(value)), " is not valid. Give ", wanted, ".");
}

CLI::Validator wanting(Text wanted, const std::function<bool(Text)>& isValid) {
    return {[=](Text value) { return isValid(value) ? "" : complaintAbout(value, wanted); }, ""};
}

/// Takes what a cell takes, such as "0,95" and "95%". CLI11's own conversion would let "nan" through.
std::optional<double> numberIn(Text value) {
    return typedScoreCell(value, DecimalMark::Point).number();
}

enum class Digits { Any, Whole };

/// Rewrites the number as CLI11 reads it.
CLI::Validator number(double least, double most, Text wanted, Digits digits = Digits::Any) {
    const auto rewrite = [=](std::string& value) {
        const double read = numberIn(value).value_or(std::nan(""));
        if (!(read >= least && read <= most) || (digits == Digits::Whole && read != std::floor(read))) {
            return complaintAbout(value, wanted);
        }
        value = digits == Digits::Whole ? cat(static_cast<std::int64_t>(read)) : exactText(read);
        return std::string();
    };
    return {rewrite, ""};
}

CLI::Validator countFrom(int least, double most = limits::rows) {
    return number(least, most, cat("a whole number of at least ", least), Digits::Whole);
}

std::string plainText(Text value) {
    return std::string(trim(asUtf8(value)));
}

template <typename Enum>
void addKeyword(CLI::App& parser, Text name, Text help, std::optional<Enum>& target) {
    parser.add_option_function<std::string>(
              name, [&target](Text word) { target = fromKeyword<Enum>(word); }, help)
        ->type_name(join(allKeywords<Enum>(), "|"))
        ->check(CLI::IsMember(allKeywords<Enum>()).description(""));
}

/// "[MODEL=]NUMBER". A model's name may itself hold "=".
void addModelNumbers(CLI::App& parser, Text name, Text type, Text help, const CLI::Validator& check,
                     std::vector<ModelNumber>& target) {
    const auto afterModel = [](Text value) { return value.substr(value.rfind('=') + 1); };
    const auto take = [=, &target](Texts values) {
        for (Text value : values) {
            target.push_back({.number = *numberIn(afterModel(value))});
            if (contains(value, '=')) {
                target.back().model = asUtf8(value.substr(0, value.rfind('=')));
            }
        }
    };
    parser.add_option_function<std::vector<std::string>>(name, take, help)->type_name(type)->check([=](Text value) {
        return check(afterModel(value));
    });
}

void addOutputOptions(CLI::App& parser, Output& output) {
    parser.option_defaults()->group("Output");
    parser.add_option("-o,--output", output.path, "Write there; the extension picks the format")->type_name("FILE");
    parser
        .add_option("--out-dir", output.folder,
                    "Write the report and every table, chart and paragraph there, under fixed names")
        ->type_name("DIR");
    addKeyword(parser, "--format", "Default: text", output.statedFormat);
    addKeyword(parser, "--table", "Write only that table", output.request.table);
    parser
        .add_option("--chart", output.request.chart,
                    "Only that chart: folds, all-folds, ranking, means, differences, gaps, non-nested, tuning, "
                    "param:NAME; roc, "
                    "precision-recall, calibration, decision, observed, residuals, survival; importance, subgroups, "
                    "validation-roc, validation-calibration; critical-difference")
        ->type_name("NAME")
        ->transform(plainText);
    parser.add_flag("--no-predictions", output.leavesOutPredictions,
                    "Keep the fold scores, but not each row’s prediction");
    parser
        .add_option("--chart-model", output.request.chartModel,
                    "The model of the chart, or of the spreadsheet. Default: the best")
        ->type_name("MODEL")
        ->transform(plainText);
}

void addPresentationOptions(CLI::App& parser, Overrides& overrides) {
    parser.option_defaults()->group("Presentation, which a study remembers");
    addKeyword(parser, "--paper", "Default: by the locale", overrides.paper);
    addKeyword(parser, "--error-bars", "What the ranking’s error bars show. Default: interval", overrides.errorBar);
    addKeyword(parser, "--cells", "What follows each value in the overview. Default: interval", overrides.cells);
    addKeyword(parser, "--ranking", "How a document draws the models' means. Default: dots", overrides.ranking);
    parser.add_flag_function(
        "--appendix,!--no-appendix", [&](std::int64_t count) { overrides.hasAppendix = count > 0; },
        "Adds every fold, pair and formula to a document");

    const auto takeDecimals = [&](Text value) {
        overrides.decimals.emplace(value == "auto" ? std::nullopt : std::optional(static_cast<int>(*numberIn(value))));
    };
    const CLI::Validator count = number(0, limits::decimals, "a whole number from 0 to 12, or auto", Digits::Whole);
    parser.add_option_function<std::string>("--decimals", takeDecimals, "Default: auto, from the data")
        ->type_name("N|auto")
        ->check([=](Text value) { return value == "auto" ? "" : count(value); });

    const auto takeSections = [&](Texts names) {
        const std::vector<std::string> keys = contains(names, "all") ? sectionKeys() : names;
        overrides.sections.emplace();
        if (!contains(names, "default")) {
            overrides.sections->emplace(keys.begin(), keys.end());
        }
    };
    std::vector<std::string> sections = sectionKeys();
    append(sections, {"all", "default"});
    parser
        .add_option_function<std::vector<std::string>>(
            "--sections", takeSections,
            cat("Only these sections, each in full. Choose from ", join(sectionKeys(), ", ")))
        ->type_name("A,B|all|default")
        ->delimiter(',')
        ->transform(plainText)
        ->check(CLI::IsMember(sections).description(""));

    const auto takeReference = [&](Text name) {
        overrides.reference.emplace(name.empty() ? std::nullopt : std::optional(name));
    };
    parser
        .add_option_function<std::string>("--against", takeReference,
                                          "The model that the others are compared with. Default, or \"\": the best")
        ->type_name("MODEL")
        ->transform(plainText);
}

void addHorizon(CLI::App& parser, std::optional<double>& target) {
    parser
        .add_option("--horizon", target, "For times to an event: when the risks are judged. Default: the median time")
        ->type_name("T")
        ->transform(number(1 / limits::score, limits::score, "a time above 0"));
}

void addStudyOptions(CLI::App& parser, Overrides& overrides) {
    parser.option_defaults()->group("The study");
    parser.add_option_function<std::string>(
        "--title", [&](Text title) { overrides.title = plainText(title); }, "The report's title");
    addKeyword(parser, "--direction", "Which scores are better. Default: from the metric", overrides.direction);
    addKeyword(parser, "--interval", "The interval of each estimate. Default: recommended", overrides.interval);
    addKeyword(parser, "--preprocessing",
               "For the methods text: fitted inside the folds, before splitting, or not at all",
               overrides.preprocessing);
    addKeyword(parser, "--related-rows",
               "For the methods text: rows of one patient or site were kept together, or split", overrides.relatedRows);
    parser.add_option("--level", overrides.level, "The confidence level. Default: 0.95")
        ->type_name("LEVEL")
        ->transform(number(0.01, 0.999999, "a level between 0 and 1, such as 0.95"));
    parser.add_option("--z", overrides.z, "Sets the confidence level by its z value")
        ->type_name("Z")
        ->transform(number(0.01, 7, "a number above 0 and up to 7, such as 1.96"))
        ->excludes("--level");
    addHorizon(parser, overrides.horizon);
    parser.add_option("--rope", overrides.rope, "Models closer than this count as equal. Default: 0")
        ->type_name("WIDTH")
        ->transform(number(0, limits::score, "a number of at least 0"));
    parser.add_flag_function(
        "--same-splits,!--no-same-splits", [&](std::int64_t count) { overrides.sameSplits = count > 0; },
        "Whether the repeats are seeds on the same folds. Default: detected");
}

/// A run has the design options in its plan instead.
void addDesignOptions(CLI::App& parser, Overrides& overrides) {
    parser
        .add_option("--metric", overrides.metric,
                    "Picks one of several metrics, or names a sole metric that is not a known one")
        ->type_name("NAME")
        ->transform(plainText);
    parser.add_option("--outer-folds", overrides.outerFolds, "Outer folds in one repeat")
        ->type_name("K")
        ->transform(countFrom(1));
    parser.add_option("--inner-folds", overrides.innerFolds, "Folds of each inner search")
        ->type_name("N")
        ->transform(countFrom(2));
    parser.add_option("--repeats", overrides.repeats, "Repeats of the outer cross-validation")
        ->type_name("R")
        ->transform(countFrom(1, largestCount));
    parser.add_option("--threshold", overrides.threshold, "Above this probability a row is positive. Default: 0.5")
        ->type_name("P")
        ->transform(number(0, 1, "a probability from 0 to 1, such as 0.35"));
    parser
        .add_option("--test-train-ratio", overrides.testTrainRatio, "For random splits: test rows over training rows")
        ->type_name("X")
        ->transform(number(1e-9, 1e9, "a number above 0, such as 0.25"));
    addKeyword(parser, "--held-out",
               "Whether predictions are out of fold, or of one fixed model on new rows. Default: folds",
               overrides.heldOut);
}

/// "KEYWORD=NAME".
template <typename Enum, typename Take>
void addKeywordsWithNames(CLI::App& parser, Text name, Text type, Text help, Take take) {
    const auto keywordIn = [](Text value) { return fromKeyword<Enum>(value.substr(0, value.find('='))); };
    const auto takeAll = [=](Texts values) {
        for (Text value : values) {
            take(*keywordIn(value), asUtf8(value.substr(value.find('=') + 1)));
        }
    };
    parser.add_option_function<std::vector<std::string>>(name, takeAll, help)
        ->type_name(type)
        ->check(wanting(cat("ROLE=NAME, the role being one of ", join(allKeywords<Enum>(), ", ")),
                        [=](Text value) { return contains(value, '=') && keywordIn(value); }));
}

void addReadOptions(CLI::App& parser, ReadOptions& read) {
    addKeywordsWithNames<Role>(parser, "--column", "ROLE=NAME",
                               cat("Overrides a guess. Roles: ", join(allKeywords<Role>(), ", ")),
                               [&read](Role role, Text name) { read.columns.push_back({role, name}); });
    addKeywordsWithNames<RowRole>(parser, "--row", "scores|summary=LABEL",
                                  "Whether the row with this label holds scores or a summary",
                                  [&read](RowRole role, Text label) { read.rows[label] = role; });
    parser.add_flag("--accept", read.acceptsGuess, "Accept the program’s guesses about how to read the input");
    parser.add_option("--pattern", read.patterns, "Read only what it matches, as in 'fold {fold}: {outer:auc}'")
        ->transform(asUtf8);
    parser
        .add_option_function<std::string>(
            "--lines", [&read](Text value) { read.lines = lineRangeIn(value); }, "Read only these lines of the text")
        ->type_name("FIRST-LAST")
        ->check(wanting("a range of lines, such as 8-14", [](Text value) { return lineRangeIn(value).has_value(); }));
    addKeyword(parser, "--task", "What the predictions are of, if their values do not tell", read.task);

    // Labelled lists and classification reports are kinds of log.
    std::vector<std::string> readings = allKeywords<TextFormat>();
    append(readings, allKeywords<EpochChoice>());
    const auto takeReadings = [&read](Texts words) {
        for (Text word : words) {
            read = *withChoice(read, {Setting::Format, word});
        }
    };
    parser
        .add_option_function<std::vector<std::string>>(
            "--read-as", takeReadings, "The format of a text, or the epoch that counts. Default: detected")
        ->type_name(join(readings, "|"))
        ->transform([](Text word) { return isOneOf(word, "lists|classification-reports") ? "log" : word; })
        ->check(CLI::IsMember(readings).description(""));
    addKeyword(parser, "--unexplained", "What to do with numbers that look like scores but were not read. Default: ask",
               read.unexplained);
    parser.add_option("--by", read.subgroups, "For predictions: figures for each subgroup of this column")
        ->type_name("COLUMN")
        ->transform(asUtf8);
    parser
        .add_option("--tuned-metric", read.tunedMetric,
                    "The metric of an inner or training score, if its name does not say")
        ->type_name("NAME")
        ->transform(plainText);
    parser
        .add_option("--positive", read.positiveClass,
                    "The positive one of two classes. Default: one named like an event, or else the last in sort order")
        ->type_name("CLASS")
        ->transform(plainText);
    parser.add_option("--sheet", read.sheet, "The sheet or table to read; * merges them all")
        ->type_name("NAME")
        ->transform(plainText);
    addKeyword(parser, "--folds-run", "Whether folds are rows or columns", read.orientation);
    addKeyword(parser, "--unknown-columns", "How to read numeric columns whose names are not recognised",
               read.unknownColumns);
    addKeyword(parser, "--files-are", "Whether files or sheets with the same models are more models or data sets",
               read.filesAre);
    addKeyword(parser, "--decimal", "The decimal mark", read.mark);
    parser
        .add_option("--encoding", read.encoding,
                    "Of a text file, such as UTF-8, Windows-1250 or Shift_JIS. Default: detected")
        ->type_name("NAME")
        ->check(wanting("an encoding that \"iconv --list\" names, such as UTF-8 or Windows-1250", isKnownEncoding));
}

/// A threshold that is a number only says how the study is shown, and is no part of the plan.
void addPlanOption(CLI::App& parser, const PlanOption& option, RunCommand& command) {
    const auto take = [&](Text value) {
        if (const std::optional<double> read = numberIn(value); option.name == "threshold" && read >= 0 && read <= 1) {
            command.overrides.threshold = read;
        } else {
            command.planOptions[option.name].push_back(option.name == "validate" ? value : asUtf8(value));
        }
    };
    parser.option_defaults()->group(std::string(option.heading));
    if (option.shape.empty()) {
        parser.add_flag_callback("--" + option.name, [take] { take(""); }, option.help);
    } else if (option.isRepeatable) {
        parser
            .add_option_function<std::vector<std::string>>(
                "--" + option.name, [take](Texts all) { std::ranges::for_each(all, take); }, option.help)
            ->type_name(option.shape);
    } else {
        parser.add_option_function<std::string>("--" + option.name, take, option.help)->type_name(option.shape);
    }
}

void addDataPath(CLI::App& parser, std::optional<std::string>& target) {
    parser.add_option("--data", target, "Where the study’s table is now, or another to use in its place")
        ->type_name("TABLE");
}

/// A file's name may then follow a repeatable option.
void takeOneValueAtEachUse(CLI::App& parser) {
    for (CLI::Option* option : parser.get_options([](const CLI::Option* any) { return any->nonpositional(); })) {
        option->allow_extra_args(false);
    }
}

// Each option stores its value in `command`, which must outlive the parser. Scripts depend on their names.

void declareOptions(CLI::App& parser, ReportCommand& command) {
    parser.add_option("FILE", command.files, "Fold scores or predictions; - is standard input; several files merge")
        ->required()
        ->type_name("");
    parser.option_defaults()->group("Reading");
    parser.add_option("--update", command.updates, "For a study: new results for its models of the same names")
        ->type_name("FILE");
    addReadOptions(parser, command.read);
    addStudyOptions(parser, command.overrides);
    addDesignOptions(parser, command.overrides);
    addModelNumbers(parser, "--candidates", "[MODEL=]N", "Settings tried by each inner search",
                    countFrom(0, largestCount), command.candidates);
    addModelNumbers(parser, "--non-nested", "[MODEL=]SCORE", "The best score of one search on all the data",
                    number(-limits::score, limits::score, "a finite number"), command.nonNested);
    addPresentationOptions(parser, command.overrides);
    addOutputOptions(parser, command.output);
    takeOneValueAtEachUse(parser);
}

void declareOptions(CLI::App& parser, PredictCommand& command) {
    parser.add_option("STUDY", command.study, "A study that was made by a run")->required()->type_name("");
    parser.add_option("TABLE", command.table, "The new rows. Columns match by name")->required()->type_name("");
    parser.add_option("--model", command.models, "Only that model. Default: all but the baseline")
        ->type_name("NAME")
        ->transform(asUtf8);
    parser.add_option("--match", command.matches, "The column’s name in the new table")
        ->type_name("COLUMN=NAME")
        ->transform(asUtf8);
    addDataPath(parser, command.data);
    addHorizon(parser, command.horizon);
    parser.add_option("-o,--output", command.output.path, "Write the CSV there")->type_name("FILE");
    takeOneValueAtEachUse(parser);
}

void declareOptions(CLI::App& parser, RunCommand& command) {
    parser
        .add_option(
            "DATA", command.file,
            "Delimited text, .xlsx, SPSS, Stata or ARFF, with a row for each case; or a study, to run its plan again")
        ->required()
        ->type_name("");
    addDataPath(parser, command.data);
    parser.add_flag("--accept", command.acceptsProposals,
                    "Accept the program’s proposal for every doubt about the table");
    parser.add_option("--threads", command.threads, "Default: one for each core")
        ->type_name("N")
        ->transform(countFrom(1));
    for (const PlanOption& option : planOptions()) {
        addPlanOption(parser, option, command);
    }
    parser.get_option("--no-header")->excludes("--header");
    addStudyOptions(parser, command.overrides);
    addPresentationOptions(parser, command.overrides);
    addOutputOptions(parser, command.output);
    takeOneValueAtEachUse(parser);
}

} // namespace

Command parseCommandLine(int argc, char** argv) {
    CLI::App program("Analyses the per-fold scores of a nested cross-validation. Without a command, opens the window.",
                     "ncv");
    program.set_version_flag("--version", programAndVersion());
    program.require_subcommand(0, 1);

    WindowCommand window;
    ReportCommand report;
    RunCommand run;
    PredictCommand predict;
    program.add_option("FILE", window.files, "A study, or tables of fold scores")->type_name("");
    CLI::App& reportParser = *program.add_subcommand("report", "Analyse fold scores");
    CLI::App& runParser = *program.add_subcommand("run", "Run nested cross-validation on a data table, then report");
    CLI::App& predictParser = *program.add_subcommand("predict", "Predict new rows with the final models of a run");
    declareOptions(predictParser, predict);
    declareOptions(reportParser, report);
    declareOptions(runParser, run);

    try {
        program.parse(argc, argv);
        if (reportParser.parsed()) {
            settleOutput(report.output, report.overrides);
            return report;
        }
        if (runParser.parsed()) {
            settleOutput(run.output, run.overrides);
            return run;
        }
        if (predictParser.parsed()) {
            predict.output.path = predict.output.path == "-" ? std::nullopt : predict.output.path;
            return predict;
        }
        return window;
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Exit::Done : Exit::Usage;
    } catch (const Refusal& wrongUsage) {
        program.exit(CLI::ValidationError(wrongUsage.diagnostic().message()));
        return Exit::Usage;
    }
}

} // namespace ncv::app
