#include "core/import/readers/decoration.h"

#include "core/base/text.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace ncv {
namespace {

std::string withoutColours(std::string_view text) {
    std::string plain;
    for (std::size_t at = text.find("\x1B["); at != std::string_view::npos; at = text.find("\x1B[")) {
        plain += text.substr(0, at);
        text.remove_prefix(std::min(text.find_first_not_of("0123456789;?", at + 2), text.size() - 1) + 1);
    }
    return plain.append(text);
}

/// The comment mark that stands before every line, or before every line of output among lines of code.
std::string_view outputPrefix(const std::vector<std::string_view>& lines) {
    const auto filled = std::ranges::count_if(
        lines, [](std::string_view line) { return !trim(line).empty() && !line.starts_with("```"); });
    for (const std::string_view prefix : {"#>", "##", "#"}) {
        const auto marked =
            std::ranges::count_if(lines, [&](std::string_view line) { return line.starts_with(prefix); });
        if (marked > 0 && (marked == filled || prefix == "#>")) {
            return prefix;
        }
    }
    return {};
}

} // namespace

std::string withoutDecoration(std::string text) {
    if (contains(text, '\x1B')) {
        text = withoutColours(text);
    }
    if (!contains(text, "```") && !contains(text, "\n#") && !text.starts_with('#')) {
        return text;
    }
    const std::vector<std::string_view> lines = split(text, '\n');
    const std::string_view prefix = outputPrefix(lines);
    std::string plain;
    for (const std::string_view line : lines) {
        const bool isFence = trim(line).starts_with("```") && !contains(line, ',');
        if (!isFence && line.starts_with(prefix)) {
            plain += line.substr(prefix.size());
        }
        plain += '\n';
    }
    return plain;
}

} // namespace ncv
