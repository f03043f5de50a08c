#include "app/output.h"

#include "core/study/edits/model_editing.h"
#include "ui/common/atomic_write.h"

#include <QApplication>
#include <QFile>

#include <cstdio>
#include <filesystem>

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

void tell(std::string_view message) {
    std::string line = cat("ncv: ", message);
    std::ranges::replace_if(line, [](char c) { return isAscii(c) && c < ' ' && c != '\n'; }, ' ');
    std::fprintf(stderr, "%s\n", line.c_str());
}

void deliver(const Study& study, const Output& output, const std::vector<std::string>& inputs) {
    for (const std::string& input : inputs) {
        std::error_code ignored;
        if (output.path && std::filesystem::equivalent(input, *output.path, ignored)) {
            throw Refusal(cat(*output.path, " is an input, and would be lost. Give -o another name."));
        }
    }
    if (const auto& name = output.request.report.reference;
        name && std::ranges::count(study.models, *name, &Model::name) == 0) {
        throw Refusal(
            cat("--against: there is no model ", inQuotes(*name), ". Give its name as the report spells it."));
    }
    if (const auto limit = limitPassedBy(study)) {
        throw Refusal(*limit);
    }
    const QByteArray bytes = orRefuse(rendered(study, output.request));
    if (output.path) {
        if (const auto error = ui::writeAtomically(QFile::decodeName(output.path->c_str()), bytes)) {
            throw Refusal(error->message);
        }
        return;
    }
    const auto size = static_cast<std::size_t>(bytes.size());
    if (std::fwrite(bytes.constData(), 1, size, stdout) != size || std::fflush(stdout) != 0) {
        throw Refusal(cat("Standard output could not be written: ", std::generic_category().message(errno), "."));
    }
}

} // namespace ncv::app
