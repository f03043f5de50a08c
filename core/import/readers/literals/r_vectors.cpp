#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/trees.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

using Kind = Literal::Kind;

/// "[1] 0.84 0.86".
bool startsNumericVector(std::string_view line) {
    constexpr std::string_view firstIndex = "[1] ";
    line = trim(line);
    if (!line.starts_with(firstIndex)) {
        return false;
    }
    const std::string_view values = trim(line.substr(firstIndex.size()));
    return isListValue(split(values, ' ').front());
}

/// A list for each printed vector, with the "$name" or "> name" above it as its key.
std::vector<Literal> printedVectors(std::string_view text) {
    std::vector<Literal> vectors;
    GridInfo unusedInfo;
    std::string_view name;
    std::size_t number = 0;
    for (const std::string_view untrimmed : split(text, '\n')) {
        ++number;
        const std::string_view line = trim(untrimmed);
        takePrinterRemark(line, number, unusedInfo); // Refuses a print that R has cut short.

        const auto index = rVectorIndex(line);
        if (!index) {
            if (line.starts_with('$') || line.starts_with("> ")) {
                name = trim(line.substr(1));
            }
            continue;
        }

        if (*index == 1) {
            vectors.push_back({.kind = Kind::List, .line = static_cast<std::uint32_t>(number), .key = name});
            name = {};
        }
        if (vectors.empty() || *index != vectors.back().items.size() + 1) {
            throw Refusal("truncated_print",
                          cat("The printed vector jumps to position ", *index, ", so values before it were left out."),
                          {"Copy the whole vector."}, {.line = number});
        }

        const std::string_view afterIndex = line.substr(line.find(']') + 1);
        Literal values = listOfScalars(listItems(afterIndex), number);
        append(vectors.back().items, std::move(values.items));
    }
    return vectors;
}

/// A single number beside longer vectors is no series. Under a name, such as "mean(x)", it becomes a member of the
/// same object, which its name explains. Without one it is left to the audit.
void demoteSingleNumbers(std::vector<Literal>& vectors) {
    const auto isLong = [](const Literal& list) { return list.items.size() > 1; };
    const auto firstLong = std::ranges::find_if(vectors, isLong);
    if (firstLong == vectors.end()) {
        return;
    }
    const bool seriesAreNamed = !firstLong->key.empty();
    std::erase_if(vectors, [&](const Literal& list) { return !isLong(list) && (list.key.empty() || !seriesAreNamed); });
    for (Literal& list : vectors) {
        if (list.items.size() == 1) {
            list = {.line = list.line, .source = list.items.front().source, .key = list.key};
        }
    }
}

} // namespace

Observations readRVectors(std::string_view text) {
    if (std::ranges::none_of(sampleLines(text), startsNumericVector)) {
        return {};
    }

    std::vector<Literal> vectors = printedVectors(text);
    demoteSingleNumbers(vectors);

    const bool areUnnamed = std::ranges::all_of(vectors, [](const Literal& list) { return list.key.empty(); });
    if (areUnnamed && vectors.size() == 1) {
        return tabulate(vectors.front());
    }
    const Kind kind = areUnnamed ? Kind::List : Kind::Object;
    return tabulate({.kind = kind, .line = 1, .items = std::move(vectors)});
}

} // namespace ncv::inline import
