#include "app/commands.h"
#include "app/option_conflicts.h"
#include "app/options.h"
#include "core/base/result.h"
#include "core/report/report.h"

#include <CLI/CLI.hpp>

namespace ncv::app {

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
