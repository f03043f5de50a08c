#include "app/options.h"

#include "app/commands.h"
#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/read_options.h"
#include "core/report/sections/section_list.h"
#include "core/study/cell.h"
#include "core/study/plan/plan_options.h"
#include "core/table/encoding.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::app {
namespace {

using Text = const std::string&;

constexpr double largestCount = 1e9; // Far past any limit, whose refusal says more.

/// A check whose message says what to give instead.
CLI::Validator wanting(Text wanted, const std::function<bool(Text)>& isValid) {
    return {[=](Text value) {
                return isValid(value) ? "" : cat(inQuotes(asUtf8(value)), " is not valid. Give ", wanted, ".");
            },
            ""};
}

/// Takes what a cell takes, such as "0,95" and "95%". CLI11's own conversion would let "nan" through.
std::optional<double> numberIn(Text value) {
    return typedScoreCell(value, DecimalMark::Point).number();
}

CLI::Validator numberFrom(double least, double most, Text wanted) {
    return wanting(wanted, [=](Text value) { return numberIn(value) >= least && numberIn(value) <= most; });
}

CLI::Validator wholeFrom(double least, double most, Text wanted) {
    return wanting(wanted, [=](Text value) {
        const auto number = numberIn(value);
        return number >= least && number <= most && *number == std::floor(*number);
    });
}

CLI::Validator oneOf(const std::vector<std::string>& words) {
    return wanting(cat("one of ", join(words, ", ")),
                   [=](Text value) { return std::ranges::count(words, trim(value)) > 0; });
}

/// Applies `check` to each item of "A,B".
CLI::Validator listOf(const CLI::Validator& check) {
    const auto checkAll = [=](Text list) {
        for (const std::string_view item : split(list, ',')) {
            if (std::string complaint = check(std::string(item)); !complaint.empty()) {
                return complaint;
            }
        }
        return std::string();
    };
    return {checkAll, ""};
}

CLI::Option* addSingle(CLI::App& parser, Text name, Text type, Text help, const std::function<void(Text)>& take) {
    return parser.add_option_function<std::string>(name, take, help)->type_name(type);
}

/// Each use takes one value, so that a file's name may follow it.
CLI::Option* addRepeatable(CLI::App& parser, Text name, Text type, Text help, const std::function<void(Text)>& take) {
    const auto takeEach = [take](const std::vector<std::string>& values) { std::ranges::for_each(values, take); };
    return parser.add_option_function<std::vector<std::string>>(name, takeEach, help)
        ->type_name(type)
        ->allow_extra_args(false);
}

CLI::Option* addText(CLI::App& parser, Text name, Text type, Text help, std::optional<std::string>& target) {
    return addSingle(parser, name, type, help, [&target](Text value) { target = trim(asUtf8(value)); });
}

/// The caller adds the check that makes the value a number.
template <typename Number>
CLI::Option* addNumber(CLI::App& parser, Text name, Text type, Text help, std::optional<Number>& target) {
    return addSingle(parser, name, type, help,
                     [&target](Text value) { target = static_cast<Number>(*numberIn(value)); });
}

template <typename Enum>
void addKeyword(CLI::App& parser, Text name, Text help, std::optional<Enum>& target) {
    addSingle(parser, name, join(allKeywords<Enum>(), "|"), help, [&target](Text value) {
        target = fromKeyword<Enum>(trim(value));
    })->check(oneOf(allKeywords<Enum>()));
}

/// "[MODEL=]NUMBER". A model's name may itself hold "=".
void addModelNumbers(CLI::App& parser, Text name, Text type, Text help, const CLI::Validator& check,
                     std::vector<ModelNumber>& target) {
    const auto afterModel = [](Text value) { return value.substr(value.rfind('=') + 1); };
    const auto take = [=, &target](Text value) {
        target.push_back({.number = *numberIn(afterModel(value))});
        if (contains(value, '=')) {
            target.back().model = asUtf8(value.substr(0, value.rfind('=')));
        }
    };
    addRepeatable(parser, name, type, help, take)->check([=](Text value) { return check(afterModel(value)); });
}

void addEncoding(CLI::App& parser, std::optional<std::string>& target) {
    addText(parser, "--encoding", "NAME", "Of a text file, such as UTF-8, Windows-1250 or Shift_JIS. Default: detected",
            target)
        ->check(wanting("an encoding that \"iconv --list\" names, such as UTF-8 or Windows-1250", isKnownEncoding));
}

void addOutputOptions(CLI::App& parser, Output& output) {
    addSingle(parser, "-o,--output", "FILE", "Write there; the extension picks the format",
              [&](Text path) { output.path = path; });
    addSingle(parser, "--out-dir", "DIR",
              "Write the report and every table, chart and paragraph there, under fixed names",
              [&](Text path) { output.folder = path; });
    addKeyword(parser, "--format", "Default: text", output.statedFormat);
    addKeyword(parser, "--table", "Write only that table", output.request.table);
    addText(
        parser, "--chart", "NAME",
        "Only that chart: folds, all-folds, ranking, means, differences, gaps, non-nested, tuning, param:NAME; roc, "
        "precision-recall, calibration, decision, observed, residuals, survival; importance, subgroups, "
        "validation-roc, validation-calibration; critical-difference",
        output.request.chart);
    parser.add_flag("--no-predictions", output.leavesOutPredictions,
                    "Keep the fold scores, but not each row’s prediction");
    addText(parser, "--chart-model", "MODEL", "The model of the chart, or of the spreadsheet. Default: the best",
            output.request.chartModel);
}

void addPresentationOptions(CLI::App& parser, Overrides& overrides) {

    addKeyword(parser, "--paper", "Default: by the locale", overrides.paper);
    addKeyword(parser, "--error-bars", "What the ranking’s error bars show. Default: interval", overrides.errorBar);
    addKeyword(parser, "--cells", "What follows each value in the overview. Default: interval", overrides.cells);
    addKeyword(parser, "--ranking", "How a document draws the models' means. Default: dots", overrides.ranking);
    parser.add_flag_function(
        "--appendix,!--no-appendix", [&](std::int64_t count) { overrides.hasAppendix = count > 0; },
        "Adds every fold, pair and formula to a document");

    const auto takeDecimals = [&](Text value) {
        overrides.decimals.emplace();
        if (value != "auto") {
            *overrides.decimals = static_cast<int>(*numberIn(value));
        }
    };
    const CLI::Validator count = wholeFrom(0, limits::decimals, "a whole number from 0 to 12, or auto");
    addSingle(parser, "--decimals", "N|auto", "Default: auto, from the data", takeDecimals)->check([=](Text value) {
        return value == "auto" ? "" : count(value);
    });

    const auto takeSections = [&](Text names) {
        overrides.sections.emplace();
        if (names == "default") {
            return;
        }
        const std::string list = names == "all" ? join(sectionKeys(), ",") : names;
        std::set<std::string>& keys = overrides.sections->emplace();
        for (const std::string_view name : split(list, ',')) {
            keys.emplace(trim(name));
        }
    };
    const CLI::Validator keys = listOf(oneOf(sectionKeys()));
    addSingle(parser, "--sections", "A,B|all|default",
              cat("Only these sections, each in full. Choose from ", join(sectionKeys(), ", ")), takeSections)
        ->check([=](Text value) { return isOneOf(value, "all|default") ? "" : keys(value); });

    const auto takeReference = [&](Text name) {
        overrides.reference.emplace();
        if (!trim(name).empty()) {
            *overrides.reference = trim(asUtf8(name));
        }
    };
    addSingle(parser, "--against", "MODEL", "The model that the others are compared with. Default, or \"\": the best",
              takeReference);
}

void addHorizon(CLI::App& parser, std::optional<double>& target) {
    addNumber(parser, "--horizon", "T", "For times to an event: when the risks are judged. Default: the median time",
              target)
        ->check(numberFrom(1 / limits::score, limits::score, "a time above 0"));
}

void addStudyOptions(CLI::App& parser, Overrides& overrides) {
    addText(parser, "--title", "TEXT", "The report's title", overrides.title);
    addKeyword(parser, "--direction", "Which scores are better. Default: from the metric", overrides.direction);
    addKeyword(parser, "--interval", "The interval of each estimate. Default: recommended", overrides.interval);
    addKeyword(parser, "--preprocessing",
               "For the methods text: fitted inside the folds, before splitting, or not at all",
               overrides.preprocessing);
    addKeyword(parser, "--related-rows",
               "For the methods text: rows of one patient or site were kept together, or split", overrides.relatedRows);
    addNumber(parser, "--level", "LEVEL", "The confidence level. Default: 0.95", overrides.level)
        ->check(numberFrom(0.01, 0.999999, "a level between 0 and 1, such as 0.95"));
    addNumber(parser, "--z", "Z", "Sets the confidence level by its z value", overrides.z)
        ->check(numberFrom(0.01, 7, "a number above 0 and up to 7, such as 1.96"))
        ->excludes("--level");
    addHorizon(parser, overrides.horizon);
    addNumber(parser, "--rope", "WIDTH", "Models closer than this count as equal. Default: 0", overrides.rope)
        ->check(numberFrom(0, limits::score, "a number of at least 0"));
    parser.add_flag_function(
        "--same-splits,!--no-same-splits", [&overrides](std::int64_t count) { overrides.sameSplits = count > 0; },
        "Whether the repeats are seeds on the same folds. Default: detected");
}

/// A run has these in its plan.
void addDesignOptions(CLI::App& parser, Overrides& overrides) {
    addText(parser, "--metric", "NAME", "Picks one of several metrics, or names a sole metric that is not a known one",
            overrides.metric);
    addNumber(parser, "--outer-folds", "K", "Outer folds in one repeat", overrides.outerFolds)
        ->check(wholeFrom(1, limits::rows, "a whole number of at least 1"));
    addNumber(parser, "--inner-folds", "N", "Folds of each inner search", overrides.innerFolds)
        ->check(wholeFrom(2, limits::rows, "a whole number of at least 2"));
    addNumber(parser, "--repeats", "R", "Repeats of the outer cross-validation", overrides.repeats)
        ->check(wholeFrom(1, largestCount, "a whole number of at least 1"));
    addNumber(parser, "--threshold", "P", "Above this probability a row is positive. Default: 0.5", overrides.threshold)
        ->check(numberFrom(0, 1, "a probability from 0 to 1, such as 0.35"));
}

void addReadOptions(CLI::App& parser, ReadOptions& read) {
    const std::string roles = join(allKeywords<Role>(), ", ");
    const auto roleIn = [](Text value) { return fromKeyword<Role>(value.substr(0, value.find('='))); };
    const auto takeColumn = [=, &read](Text value) {
        read.columns.push_back({*roleIn(value), asUtf8(value.substr(value.find('=') + 1))});
    };
    addRepeatable(parser, "--column", "ROLE=NAME", cat("Overrides a guess. Roles: ", roles), takeColumn)
        ->check(wanting(cat("ROLE=NAME, the role being one of ", roles),
                        [=](Text value) { return contains(value, '=') && roleIn(value); }));
    const auto rowRoleIn = [](Text value) { return fromKeyword<RowRole>(value.substr(0, value.find('='))); };
    const auto takeRow = [=, &read](Text value) {
        read.rows[asUtf8(value.substr(value.find('=') + 1))] = *rowRoleIn(value);
    };
    addRepeatable(parser, "--row", "scores|summary=LABEL", "Whether the row with this label holds scores or a summary",
                  takeRow)
        ->check(wanting("scores=LABEL or summary=LABEL",
                        [=](Text value) { return contains(value, '=') && rowRoleIn(value); }));
    parser.add_flag("--accept", read.acceptsGuess, "Accept the program’s guesses about how to read the input");
    addRepeatable(parser, "--pattern", "TEXT", "Read only what it matches, as in 'fold {fold}: {outer:auc}'",
                  [&read](Text pattern) { read.patterns.push_back(asUtf8(pattern)); });
    addSingle(parser, "--lines", "FIRST-LAST", "Read only these lines of the text", [&read](Text value) {
        read.lines = lineRangeIn(value);
    })->check(wanting("a range of lines, such as 8-14", [](Text value) { return lineRangeIn(value).has_value(); }));
    addKeyword(parser, "--task", "What the predictions are of, if their values do not tell", read.task);

    // Labelled lists and classification reports are kinds of log.
    std::vector<std::string> readings = allKeywords<TextFormat>();
    std::ranges::copy(allKeywords<EpochChoice>(), std::back_inserter(readings));
    const std::string shown = join(readings, "|");
    readings.insert(readings.end(), {"lists", "classification-reports"});
    addRepeatable(parser, "--read-as", shown, "The format of a text, or the epoch that counts. Default: detected",
                  [&read](Text value) {
                      const std::string word(isOneOf(trim(value), "lists|classification-reports") ? "log"
                                                                                                  : trim(value));
                      read = *withChoice(read, {Setting::Format, word});
                  })
        ->check(oneOf(readings));
    addKeyword(parser, "--unexplained", "What to do with numbers that look like scores but were not read. Default: ask",
               read.unexplained);
    addRepeatable(parser, "--by", "COLUMN", "For predictions: figures for each subgroup of this column",
                  [&read](Text name) { read.subgroups.push_back(asUtf8(name)); });
    addText(parser, "--tuned-metric", "NAME", "The metric of an inner or training score, if its name does not say",
            read.tunedMetric);
    addText(parser, "--positive", "CLASS",
            "The positive one of two classes. Default: one named like an event, or else the last in sort order",
            read.positiveClass);
    addText(parser, "--sheet", "NAME", "The sheet or table to read; * merges them all", read.sheet);
    addKeyword(parser, "--folds-run", "Whether folds are rows or columns", read.orientation);
    addKeyword(parser, "--unknown-columns", "How to read numeric columns whose names are not recognised",
               read.unknownColumns);
    addKeyword(parser, "--files-are", "Whether files or sheets with the same models are more models or data sets",
               read.filesAre);
    addKeyword(parser, "--decimal", "The decimal mark", read.mark);
    addEncoding(parser, read.encoding);
}

/// A threshold that is a number only says how the study is shown, and is no part of the plan.
void addPlanOption(CLI::App& parser, const PlanOption& option, RunCommand& command) {
    const auto take = [&](Text value) {
        if (const std::optional<double> number = numberIn(value);
            option.name == "threshold" && number >= 0 && number <= 1) {
            command.overrides.threshold = number;
        } else {
            command.planOptions[option.name].push_back(option.name == "validate" ? value : asUtf8(value));
        }
    };
    if (option.shape.empty()) {
        parser.add_flag_callback("--" + option.name, [take] { take(""); }, option.help);
    } else {
        (option.isRepeatable ? addRepeatable : addSingle)(parser, "--" + option.name, option.shape, option.help, take);
    }
}

void addDataPath(CLI::App& parser, std::optional<std::string>& target) {
    addSingle(parser, "--data", "TABLE", "Where the study’s table is now, or another to use in its place",
              [&target](Text path) { target = path; });
}

/// The options that follow stand under this heading in the help.
void startGroup(CLI::App& parser, std::string_view heading) {
    parser.option_defaults()->group(std::string(heading));
}

} // namespace

void declareOptions(CLI::App& parser, ReportCommand& command) {
    parser.add_option("FILE", command.files, "Fold scores or predictions; - is standard input; several files merge")
        ->required()
        ->type_name("");
    startGroup(parser, "Reading");
    addRepeatable(parser, "--update", "FILE", "For a study: new results for its models of the same names",
                  [&](Text path) { command.updates.push_back(path); });
    addReadOptions(parser, command.read);
    startGroup(parser, "The study");
    addStudyOptions(parser, command.overrides);
    addDesignOptions(parser, command.overrides);
    addModelNumbers(parser, "--candidates", "[MODEL=]N", "Settings tried by each inner search",
                    wholeFrom(0, largestCount, "a whole number"), command.candidates);
    addModelNumbers(parser, "--non-nested", "[MODEL=]SCORE", "The best score of one search on all the data",
                    numberFrom(-limits::score, limits::score, "a finite number"), command.nonNested);
    addKeyword(parser, "--held-out",
               "Whether predictions are out of fold, or of one fixed model on new rows. Default: folds",
               command.overrides.heldOut);
    addNumber(parser, "--test-train-ratio", "X", "For random splits: test rows over training rows",
              command.overrides.testTrainRatio)
        ->check(numberFrom(1e-9, 1e9, "a number above 0, such as 0.25"));
    startGroup(parser, "Presentation, which a study remembers");
    addPresentationOptions(parser, command.overrides);
    startGroup(parser, "Output");
    addOutputOptions(parser, command.output);
}

void declareOptions(CLI::App& parser, PredictCommand& command) {
    parser.add_option("STUDY", command.study, "A study that was made by a run")->required()->type_name("");
    parser.add_option("TABLE", command.table, "The new rows. Columns match by name")->required()->type_name("");
    addRepeatable(parser, "--model", "NAME", "Only that model. Default: all but the baseline",
                  [&](Text name) { command.models.push_back(asUtf8(name)); });
    addDataPath(parser, command.data);
    addHorizon(parser, command.horizon);
    addSingle(parser, "-o,--output", "FILE", "Write the CSV there", [&](Text path) { command.output.path = path; });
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
    addNumber(parser, "--threads", "N", "Default: one for each core", command.threads)
        ->check(wholeFrom(1, limits::rows, "a whole number of at least 1"));

    for (const PlanOption& option : planOptions()) {
        startGroup(parser, option.heading);
        addPlanOption(parser, option, command);
    }
    parser.get_option("--no-header")->excludes("--header");

    startGroup(parser, "The study");
    addStudyOptions(parser, command.overrides);
    startGroup(parser, "Presentation, which a study remembers");
    addPresentationOptions(parser, command.overrides);
    startGroup(parser, "Output");
    addOutputOptions(parser, command.output);
}

} // namespace ncv::app
