#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/writers/writers.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace ncv::inline report {

std::string figureStem(std::string_view stem) {
    // Spaces and most punctuation would need escapes that differ between Markdown and LaTeX.
    const auto needsEscape = [](char c) { return isAscii(c) && !isLetter(c) && !isDigit(c) && c != '_'; };
    std::string name(stem);
    std::ranges::replace_if(name, needsEscape, '-');
    return name;
}

std::string figureFileName(std::string_view stem, const Chart& chart, std::string_view extension) {
    return cat(figureStem(stem), "-figure-", chart.number.value_or(1), ".", extension);
}

} // namespace ncv::inline report
