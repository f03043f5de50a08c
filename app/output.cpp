#include "app/output.h"

#include "app/messages.h"
#include "app/progress_line.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/predictions/prediction_text.h"
#include "core/stats/analysis.h"
#include "core/study/edits/model_editing.h"
#include "core/study/file/study_file.h"
#include "core/study/predictions/fold_scores.h"
#include "core/table/encoding.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"
#include "ui/render/render.h"

#include <QApplication>
#include <QByteArray>
#include <QCoreApplication>
#include <QDir>
#include <QString>
#include <QTemporaryFile>

#include <array>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <memory>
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

/// Qt can name only files whose names are UTF-8. The old file stays until the new one is whole.
void writeUnderRawName(const std::string& path, const QByteArray& bytes) {
    const std::string draft = cat(path, ".", QCoreApplication::applicationPid());
    std::ofstream file(draft, std::ios::binary);
    file.write(bytes.constData(), bytes.size());
    file.close();
    if (!file || std::rename(draft.c_str(), path.c_str()) != 0) {
        const std::string cause = std::generic_category().message(errno);
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw Refusal("unwritable", cat(asUtf8(path), " was not written: ", cause, "."), {"Choose another place."});
    }
}

} // namespace

void checkDestination(const Output& output, const std::vector<std::string>& inputs) {
    for (const std::string& input : output.folder ? inputs : std::vector<std::string>()) {
        std::error_code ignored;
        if (std::filesystem::equivalent(std::filesystem::absolute(input).parent_path(), *output.folder, ignored)) {
            throw Refusal("unwritable", cat(asUtf8(input), " is an input, and could be overwritten in that folder."),
                          {"Give --out-dir a folder of its own."});
        }
    }
    if (!output.path) {
        return;
    }
    for (const std::string& input : inputs) {
        std::error_code ignored;
        if (std::filesystem::equivalent(input == "-" ? "/dev/stdin" : input, *output.path, ignored)) {
            throw Refusal("unwritable", cat(asUtf8(*output.path), " is an input, and would be lost."),
                          {"Give -o another name."});
        }
    }
    const QString path = ui::qs(*output.path);
    if (isUtf8(*output.path)) {
        if (const auto obstacle = ui::obstacleToWriting(path)) {
            throw Refusal(*obstacle);
        }
    } else if (ui::hasChartsBeside(output.request, path)) {
        throw Refusal("unwritable",
                      cat("The chart files would be named after ", asUtf8(*output.path), ", which is not UTF-8."),
                      {"Give -o another name."});
    }
}

std::optional<std::string> rescue(Study study, const Output& output) {
    if (output.leavesOutPredictions) {
        dropPredictions(study);
    }
    const QByteArray bytes = QByteArray::fromStdString(toStudyFile(study, QDir::temp().filesystemPath()));
    QTemporaryFile file(QDir::temp().filePath("run-XXXXXX.ncv"));
    const bool isSaved = file.open() && file.write(bytes) == bytes.size() && file.flush();
    file.setAutoRemove(!isSaved);
    return isSaved ? std::optional(file.fileName().toStdString()) : std::nullopt;
}

void deliver(Study study, const Output& output) {
    if (output.leavesOutPredictions) {
        if (!hasFoldScores(study)) {
            throw Refusal("no_folds", "The predictions name no folds, so without them nothing would be left.",
                          {"Leave out --no-predictions, or add a fold column."});
        }
        dropPredictions(study);
    } else if (output.request.format == ui::Format::Study && hasPredictions(study)) {
        tell(cat(outcomesWarning(study), " Add --no-predictions to save it without them."));
    }
    if (const auto limit = limitPassedBy(study)) {
        throw Refusal(*limit);
    }
    std::optional<QString> path;
    if (output.path) {
        path = ui::qs(*output.path);
    }
    const auto application = output.folder || ui::drawsCharts(output.request, path) ? offscreenApplication() : nullptr;
    std::optional<ProgressLine> progress(std::in_place, "Making the report");
    const Analysis analysis = analyse(study);
    if (output.folder) {
        if (const auto error = ui::writePaperFolder(study, analysis, ui::qs(*output.folder))) {
            throw Refusal(*error);
        }
        if (!path) {
            return;
        }
    }
    if (!path || !isUtf8(*output.path)) {
        const QByteArray bytes = orRefuse(ui::render(study, analysis, output.request));
        progress.reset();
        writeOut(bytes, output);
    } else if (const auto error = ui::exportToFile(study, analysis, output.request, *path)) {
        throw Refusal(*error);
    }
}

void writeOut(const QByteArray& bytes, const Output& output) {
    if (output.path && !isUtf8(*output.path)) {
        writeUnderRawName(*output.path, bytes);
        return;
    }
    if (output.path) {
        if (const auto error = ui::writeAtomically(ui::qs(*output.path), bytes)) {
            throw Refusal(*error);
        }
        return;
    }

    const auto size = static_cast<std::size_t>(bytes.size());
    if (std::fwrite(bytes.constData(), 1, size, stdout) != size || std::fflush(stdout) != 0) {
        throw Refusal("unwritable",
                      cat("Standard output could not be written: ", std::generic_category().message(errno), "."));
    }
}

} // namespace ncv::app
