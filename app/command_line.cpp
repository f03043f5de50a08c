#include "app/commands.h"
#include "app/options.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <algorithm>
#include <iostream>

namespace ncv::app {
namespace {

void declare(CLI::App& command, const OptionList& options) {
    for (const Option& option : options.all()) {
        const auto take = option.take;
        CLI::Option* declared = nullptr;
        if (option.kind == Option::Kind::Flag) {
            declared = command.add_flag_callback(option.name, [take] { take(""); }, option.help);
        } else if (option.kind == Option::Kind::Repeatable) {
            const auto takeEach = [take](const auto& values) { std::ranges::for_each(values, take); };
            declared = command.add_option_function<std::vector<std::string>>(option.name, takeEach, option.help);
            declared->allow_extra_args(false);
        } else {
            declared = command.add_option_function<std::string>(option.name, take, option.help);
        }
        declared->type_name(option.placeholder)->required(option.kind == Option::Kind::Required);
        if (!option.excludes.empty()) {
            declared->excludes(option.excludes);
        }
    }
}

} // namespace

Command parseCommandLine(int argc, char** argv) {
    CLI::App program("Analyses the per-fold scores of a nested cross-validation. Without a command, opens the window.",
                     "ncv");
    program.set_version_flag("--version", programAndVersion());
    program.require_subcommand(0, 1);
    WindowCommand window;
    program.add_option("FILE", window.files, "A study, or tables of fold scores")->type_name("");

    ReportCommand report;
    CLI::App* reportCommand = program.add_subcommand("report", "Analyse fold scores");
    reportCommand->add_option("FILE", report.files, "Fold scores; - is standard input; several files merge")
        ->required()
        ->type_name("");
    declare(*reportCommand, optionsOf(report));

    RunCommand run;
    CLI::App* runCommand = program.add_subcommand("run", "Run nested cross-validation on a data table, then report");
    runCommand->add_option("DATA", run.file, "Delimited text or .xlsx, with a header row")->required()->type_name("");
    declare(*runCommand, optionsOf(run));

    try {
        program.parse(argc, argv);
        if (reportCommand->parsed()) {
            settle(report);
            return report;
        }
        if (runCommand->parsed()) {
            settle(run);
            return run;
        }
        return window;
    } catch (const Misuse& wrong) {
        program.exit(CLI::ValidationError(wrong.what()));
        return Exit::Usage;
    } catch (const CLI::ParseError& error) {
        return program.exit(error) == 0 ? Exit::Done : Exit::Usage;
    }
}

} // namespace ncv::app
