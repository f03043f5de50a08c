#include "app/output.h"

#include "app/messages.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/report/predictions/prediction_text.h"
#include "core/stats/analysis.h"
#include "core/study/edits/model_editing.h"
#include "core/study/predictions/fold_scores.h"
#include "core/table/encoding.h"
#include "ui/render/render.h"

#include <QApplication>
#include <QByteArray>
#include <QFile>
#include <QString>

#include <array>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>

namespace ncv::app {
namespace {

/// Charts need an application object, but neither a display nor the desktop's theme and scaling.
std::unique_ptr<QApplication> offscreenApplication() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // Such as of an unset XDG_RUNTIME_DIR.
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR", "XDG_CURRENT_DESKTOP"}) {
        qunsetenv(name);
    }
    // The application keeps a reference to its arguments.
    static std::string name = "ncv";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    return std::make_unique<QApplication>(count, arguments.data());
}

} // namespace

void deliver(Study study, const Output& output, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code ignored;
        if (output.path && std::filesystem::equivalent(input, *output.path, ignored)) {
            throw Refusal("unwritable", cat(asUtf8(*output.path), " is an input, and would be lost."),
                          {"Give -o another name."});
        }
    }
    if (output.leavesOutPredictions) {
        if (!hasFoldScores(study)) {
            throw Refusal("no_folds", "The predictions name no folds, so without them nothing would be left.",
                          {"Leave out --no-predictions, or add a fold column."});
        }
        dropPredictions(study);
    } else if (output.request.format == ui::Format::Study && hasPredictions(study)) {
        tell(cat(outcomesWarning, " Add --no-predictions to save it without them."));
    }
    if (const auto limit = limitPassedBy(study)) {
        throw Refusal(*limit);
    }
    std::optional<QString> path;
    if (output.path) {
        path = QFile::decodeName(output.path->c_str());
    }
    const auto application = ui::drawsCharts(output.request, path) ? offscreenApplication() : nullptr;
    const Analysis analysis = analyse(study);
    if (path) {
        if (const auto error = ui::exportToFile(study, analysis, output.request, *path)) {
            throw Refusal(*error);
        }
        return;
    }

    const QByteArray bytes = orRefuse(ui::render(study, analysis, output.request));
    const auto size = static_cast<std::size_t>(bytes.size());
    if (std::fwrite(bytes.constData(), 1, size, stdout) != size || std::fflush(stdout) != 0) {
        throw Refusal("unwritable",
                      cat("Standard output could not be written: ", std::generic_category().message(errno), "."));
    }
}

} // namespace ncv::app
