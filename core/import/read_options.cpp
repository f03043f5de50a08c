#include "core/import/read_options.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/fold_labels.h"

namespace ncv::inline import {

std::string_view formatName(TextFormat format) {
    constexpr std::array<std::string_view, keywords<TextFormat>.size()> names{"JSON or Python values",
                                                                              "HTML",
                                                                              "LaTeX",
                                                                              "a ruled table",
                                                                              "R vectors",
                                                                              "delimited text",
                                                                              "a list",
                                                                              "YAML",
                                                                              "a log",
                                                                              "aligned columns",
                                                                              "ARFF"};
    return names.at(static_cast<std::size_t>(format));
}

std::optional<LineRange> lineRangeIn(std::string_view text) {
    const std::vector<std::string_view> ends = split(trim(text), '-');
    const auto lineIn = [](std::string_view end) {
        return static_cast<std::size_t>(isDigits(trim(end)) ? labelNumber(trim(end)).value_or(0) : 0);
    };
    const LineRange lines{lineIn(ends.front()), ends.back().empty() ? limits::tableBytes : lineIn(ends.back())};
    return ends.size() <= 2 && lines.first > 0 && lines.first <= lines.last ? std::optional(lines) : std::nullopt;
}

} // namespace ncv::inline import
