#include "core/report/prose/command_lines.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <cstddef>

namespace ncv::inline report {
namespace {

struct LineBreak {
    std::size_t at = 0;
    bool isQuoted = false;
};

/// Within quotation marks a backslash is only itself, so they are closed before it.
std::string lineUpTo(const std::string& rest, LineBreak place) {
    return cat(rest.substr(0, place.at), place.isQuoted ? "'\\" : "\\");
}

/// At 0 if nothing fits.
LineBreak lastBreakThatFits(const std::string& rest, const std::function<bool(const std::string&)>& fits) {
    LineBreak beforeOption;
    LineBreak anywhere;
    bool isQuoted = false;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        const bool isEscape = !isQuoted && rest[at - 1] == '\\';
        const bool wasEscaped = !isQuoted && at > 1 && rest[at - 2] == '\\';
        isQuoted = isQuoted != (rest[at - 1] == '\'' && !wasEscaped);
        if (at == 1 || isEscape || leadingBytes(rest, at).size() < at) {
            continue;
        }
        if (!fits(lineUpTo(rest, {at, isQuoted}))) {
            break;
        }
        anywhere = {at, isQuoted};
        if (!isQuoted && std::string_view(rest).substr(at - 1).starts_with(" --")) {
            beforeOption = anywhere;
        }
    }
    return beforeOption.at > 0 ? beforeOption : anywhere;
}

} // namespace

std::vector<std::string> linesOfCommand(std::string_view command, const std::function<bool(const std::string&)>& fits) {
    std::vector<std::string> lines;
    std::string rest(command);
    while (!fits(rest)) {
        const LineBreak place = lastBreakThatFits(rest, fits);
        if (place.at == 0) {
            break;
        }
        lines.push_back(lineUpTo(rest, place));
        rest.replace(0, place.at, place.isQuoted ? "'" : "");
    }
    lines.push_back(rest);
    return lines;
}

} // namespace ncv::inline report
