#include "app/output.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/stats/analysis.h"
#include "core/study/edits/model_editing.h"
#include "core/table/encoding.h"
#include "ui/common/atomic_write.h"
#include "ui/render/render.h"

#include <QApplication>
#include <QByteArray>
#include <QFile>

#include <array>
#include <cstdio>
#include <filesystem>
#include <system_error>

namespace ncv::app {
namespace {

Result<QByteArray> rendered(const Study& study, const ui::ExportRequest& request) {
    if (!ui::isGraphic(request.format)) {
        return ui::render(study, analyse(study), request);
    }
    // Charts need an application object, but neither a display nor the desktop's theme and scaling.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false"); // Such as of an unset XDG_RUNTIME_DIR.
    for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_STYLE_OVERRIDE", "QT_SCALE_FACTOR", "XDG_CURRENT_DESKTOP"}) {
        qunsetenv(name);
    }
    std::string name = "ncv";
    std::array<char*, 2> arguments{name.data(), nullptr};
    int count = 1;
    const QApplication application(count, arguments.data());
    return ui::render(study, analyse(study), request);
}

} // namespace

void deliver(const Study& study, const Output& output, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code ignored;
        if (output.path && std::filesystem::equivalent(input, *output.path, ignored)) {
            throw Refusal("unwritable", cat(asUtf8(*output.path), " is an input, and would be lost."),
                          {"Give -o another name."});
        }
    }
    if (const auto limit = limitPassedBy(study)) {
        throw Refusal(*limit);
    }
    const QByteArray bytes = orRefuse(rendered(study, output.request));
    if (output.path) {
        if (const auto error = ui::writeAtomically(QFile::decodeName(output.path->c_str()), bytes)) {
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
