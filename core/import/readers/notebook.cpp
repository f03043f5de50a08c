#include "core/import/readers/notebook.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

namespace ncv::inline import {
namespace {

/// The value at a path such as "/data/text", or null.
const nlohmann::json& valueAt(const nlohmann::json& node, const char* path) {
    static const nlohmann::json nothing;
    const nlohmann::json::json_pointer pointer(path);
    return node.contains(pointer) ? node.at(pointer) : nothing;
}

} // namespace

std::optional<std::string> outputsOfNotebook(std::string_view text) {
    if (!trim(text).starts_with('{') || !contains(text, "\"nbformat\"")) {
        return std::nullopt;
    }
    const nlohmann::json notebook = nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!valueAt(notebook, "/cells").is_array()) {
        return std::nullopt;
    }

    std::string printed;
    for (const nlohmann::json& cell : notebook["cells"]) {
        for (const nlohmann::json& output : valueAt(cell, "/outputs")) {
            // A text is one string or a list of lines, and both can be iterated.
            const bool isStream = output.contains("text");
            for (const nlohmann::json& line : valueAt(output, isStream ? "/text" : "/data/text~1plain")) {
                printed += line.is_string() ? line.get<std::string>() : "";
            }
            printed += isStream ? "" : "\n\n";
        }
    }
    return replaceAll(replaceAll(printed, "\r\n", "\n"), "\r", "\n");
}

} // namespace ncv::inline import
