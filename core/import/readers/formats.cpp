#include "core/import/readers/formats.h"

#include "core/base/ranges.h"
#include "core/import/readers/readers.h"
#include "core/table/arff.h"
#include "core/table/delimited.h"
#include "core/table/markup/html.h"
#include "core/table/markup/latex.h"

#include <array>
#include <optional>

namespace ncv::inline import {
namespace {

template <std::optional<Grid> (*readOne)(std::string_view)>
std::vector<Grid> gridsBy(std::string_view text) {
    std::vector<Grid> grids;
    appendIfAny(grids, readOne(text));
    return grids;
}

std::optional<Grid> readAnyDelimited(std::string_view text) {
    return readDelimited(text, detectDialect(text));
}

constexpr auto readers = std::to_array<TextReader>({
    {TextFormat::Delimited, Evidence::Layout, gridsBy<readAnyDelimited>},
    {TextFormat::Aligned, Evidence::Layout, gridsBy<readPrinted>},
    {TextFormat::Arff, Evidence::Syntax, gridsBy<readArff>},
    {TextFormat::Ruled, Evidence::Syntax, gridsBy<readRuled>},
    {.format = TextFormat::Html, .evidence = Evidence::Syntax, .readTables = readHtml, .isMarkup = true},
    {.format = TextFormat::Latex, .evidence = Evidence::Syntax, .readTables = readLatex, .isMarkup = true},
    {TextFormat::List, Evidence::Layout, gridsBy<readPlainList>},
    {.format = TextFormat::Literal, .evidence = Evidence::Syntax, .observe = readLiteral},
    {.format = TextFormat::RVectors, .evidence = Evidence::Syntax, .observe = readRVectors},
    {.format = TextFormat::Yaml, .evidence = Evidence::Layout, .observe = readYaml},
    {.format = TextFormat::Log, .evidence = Evidence::Layout, .observe = readLog},
});

} // namespace

std::span<const TextReader> allReaders() {
    return readers;
}

} // namespace ncv::inline import
