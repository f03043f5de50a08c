#include "app/option_conflicts.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/recipe.h"
#include "core/learn/scoring.h"
#include "core/report/sections/section_list.h"
#include "core/study/plan/plan_options.h"
#include "core/table/encoding.h"
#include "ui/render/render.h"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

namespace ncv::app {
namespace {

using ui::Format;

[[noreturn]] void refuseUsage(std::string sentence, std::string advice = {}) {
    throw Refusal("wrong_usage", std::move(sentence), {std::move(advice)});
}

bool isDocument(Format format) {
    return format == Format::Text || format == Format::Markdown || format == Format::Latex || format == Format::Pdf ||
           format == Format::Word;
}

Format formatOf(const Output& output) {
    const std::string extension = std::filesystem::path(output.path.value_or("")).extension().string();
    if (extension.empty()) {
        return output.statedFormat.value_or(Format::Text);
    }
    const std::string fault = cat("-o: ", inQuotes(asUtf8(*output.path)), " has an unsuitable extension.");
    const std::optional<Format> implied = ui::formatOfExtension(extension.substr(1));
    if (!output.statedFormat && !implied) {
        refuseUsage(fault, "Give a known extension (.txt, .json, .csv, .md, .tex, .pdf, .docx, .svg, .png, .xlsx or "
                           ".ncv), or add --format.");
    }
    // Any format that is text may go into a .txt file.
    if (output.statedFormat && implied && output.statedFormat != implied && implied != Format::Text) {
        refuseUsage(fault, "Give an extension that agrees with --format, or leave --format out.");
    }
    return output.statedFormat ? *output.statedFormat : *implied;
}

} // namespace

void settleOutput(Output& output, const Overrides& overrides) {
    if (output.path == "-") {
        output.path.reset();
    }
    ui::ExportRequest& request = output.request;
    if (output.folder && (output.statedFormat || request.table || request.chart)) {
        refuseUsage("--out-dir writes everything, so it goes without --format, --table and --chart.");
    }
    request.format = formatOf(output);
    if (request.chart && !ui::isGraphic(request.format)) {
        refuseUsage("--chart needs an output that ends in .svg, .png or .pdf.");
    }
    const bool leavesOutSections =
        overrides.sections && *overrides.sections && (*overrides.sections)->size() < allSections().size();
    if (leavesOutSections && !isDocument(request.format) && request.format != Format::Study) {
        refuseUsage("--sections goes with text, md, tex, pdf, docx and ncv only.");
    }
    request.folder = std::filesystem::path(output.path.value_or("")).parent_path();
    if (request.format == Format::Excel) {
        request.table = request.table.value_or(TableKind::FinalModel);
        if (request.table != TableKind::FinalModel) {
            refuseUsage("An .xlsx output goes with --table final-model only.", "For any other table, write CSV.");
        }
    } else if (request.table && (request.chart || !(isDocument(request.format) || request.format == Format::Csv))) {
        refuseUsage("--table goes with text, csv, md, tex, pdf and docx only.");
    }
}

Plan withOptions(Plan plan, const RunCommand& command) {
    const Overrides& given = command.overrides;
    for (const PlanOption& option : planOptions()) {
        const auto values = command.planOptions.find(option.name);
        const Result<bool> done =
            attempt([&] { return values != command.planOptions.end() && (option.set(plan, values->second), true); });
        if (!done) {
            refuseUsage(cat("--", option.name, ": ", done.error().sentence), done.error().remedy.advice);
        }
    }
    if (given.threshold) {
        plan.threshold.reset();
    }

    if (plan.roles.target.empty()) {
        refuseUsage("--target is required.", "Name the column to predict.");
    }
    if (plan.reading.encoding && !isKnownEncoding(*plan.reading.encoding)) {
        refuseUsage(cat("--encoding: ", inQuotes(*plan.reading.encoding), " is not known."),
                    R"(Give one that "iconv --list" names, such as Windows-1250.)");
    }
    if (given.direction && given.direction != directionOf(plan.metric.value_or(RunMetric::R2))) {
        refuseUsage(cat("--direction: ", inQuotes(keyword(*given.direction)), " contradicts the metric."),
                    "Give the metric's own direction, or leave it out.");
    }
    // A grid past the limit is refused input, not wrong usage, so it is left to the run.
    if (const auto conflict = conflictIn(plan); conflict && conflict->code != codes::pastLimit) {
        throw Refusal(*conflict);
    }
    return plan;
}

} // namespace ncv::app
