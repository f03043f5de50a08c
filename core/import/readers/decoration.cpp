#include "core/import/readers/decoration.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <vector>

namespace ncv::inline import {
namespace {

/// The comment mark that stands before every line, or before every line of output among lines of code.
std::string_view outputPrefix(const std::vector<std::string_view>& lines) {
    const auto hasContent = [](std::string_view line) { return !trim(line).empty() && !line.starts_with("```"); };
    const auto contentLines = std::ranges::count_if(lines, hasContent);

    // knitr puts the code between fences, and "##" before what it printed.
    const auto opensCode = [](std::string_view line) { return isOneOf(replaceAll(line, " ", ""), "```r|```{r}|```R"); };
    const auto isPrinted = [](std::string_view line) { return trim(line).starts_with("## ") && contains(line, '.'); };
    if (std::ranges::any_of(lines, opensCode) && std::ranges::count_if(lines, isPrinted) > 1) {
        return "##";
    }
    for (const std::string_view prefix : {"#>", "##", "#"}) {
        const auto marked =
            std::ranges::count_if(lines, [&](std::string_view line) { return line.starts_with(prefix); });
        // "#>" marks nothing but output, whereas the others may start ordinary comments.
        const bool followsCommand = marked > 2 && marked + 1 == contentLines &&
                                    std::ranges::none_of(lines.front(), isDigit) && !lines.front().starts_with('#');
        if (marked > 0 && (marked == contentLines || followsCommand || prefix == "#>")) {
            return prefix;
        }
    }
    return {};
}

/// The value at a path such as "/data/text", or null.
const nlohmann::json& valueAt(const nlohmann::json& node, const char* path) {
    static const nlohmann::json nothing;
    const nlohmann::json::json_pointer pointer(path);
    return node.contains(pointer) ? node.at(pointer) : nothing;
}

} // namespace

/// Each escape sequence is "ESC [", some parameters and a final letter.
std::string withoutColours(std::string coloured) {
    constexpr std::string_view escape = "\x1B[";
    if (!contains(coloured, escape)) {
        return coloured;
    }
    std::string_view text = coloured;
    std::string plain;
    for (std::size_t at = text.find(escape); at != std::string_view::npos; at = text.find(escape)) {
        plain += text.substr(0, at);
        const std::size_t afterParameters = text.find_first_not_of("0123456789;?", at + escape.size());
        const std::size_t finalLetter = std::min(afterParameters, text.size() - 1);
        text.remove_prefix(finalLetter + 1);
    }
    return plain.append(text);
}

std::optional<std::string> withoutCodeAndPrefixes(std::string_view text) {
    const bool hasCommentLines = text.starts_with('#') || contains(text, "\n#");
    if (!hasCommentLines && !contains(text, "```")) {
        return std::nullopt;
    }

    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string_view prefix = outputPrefix(lines);
    std::string plain;
    for (const std::string_view line : lines) {
        const bool isFence = trim(line).starts_with("```") && !contains(line, ',');
        if (!isFence && trim(line).starts_with(prefix)) {
            plain += line.substr(line.find(prefix) + prefix.size());
        }
        plain += '\n';
    }
    return plain;
}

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
