#include "core/import/readers/formats.h"

#include "core/base/numbers.h"
#include "core/import/readers/readers.h"
#include "core/table/arff.h"
#include "core/table/delimited.h"
#include "core/table/markup/html.h"
#include "core/table/markup/latex.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace ncv {
namespace {

template <std::optional<Grid> (*readOne)(std::string_view)>
std::vector<Grid> gridsBy(std::string_view text) {
    std::vector<Grid> grids;
    if (auto grid = readOne(text)) {
        grids.push_back(std::move(*grid));
    }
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
    {TextFormat::Html, Evidence::Syntax, readHtml, /*isMarkup=*/true},
    {TextFormat::Latex, Evidence::Syntax, readLatex, /*isMarkup=*/true},
    {TextFormat::Literal, Evidence::Syntax, gridsBy<readLiteral>},
    {TextFormat::RVectors, Evidence::Syntax, gridsBy<readRVectors>},
    {TextFormat::List, Evidence::Layout, gridsBy<readPlainList>},
    {TextFormat::LabelledLists, Evidence::Layout, gridsBy<readLabelledLists>},
    {TextFormat::Log, Evidence::Layout, gridsBy<readLog>},
    {TextFormat::ClassificationReports, Evidence::Syntax, gridsBy<readClassificationReports>},
});

constexpr auto readersOfEpochs = std::to_array<TextReader>({
    {TextFormat::LastEpochs, Evidence::Layout, gridsBy<readLastEpochs>},
    {TextFormat::BestEpochs, Evidence::Layout, gridsBy<readBestEpochs>},
});

} // namespace

std::span<const TextReader> epochReaders() {
    return readersOfEpochs;
}

std::span<const TextReader> allReaders() {
    return readers;
}

bool startsAsPlainTable(std::string_view text) {
    constexpr std::size_t rowsExamined = 200;
    const Dialect dialect = detectDialect(text);
    DelimitedRows rows(text.substr(dialect.start), dialect.delimiter);
    if (!rows.next() || text.starts_with('{') || text.starts_with('[')) {
        return false;
    }
    const std::size_t width = rows.cells().size();
    for (std::size_t row = 0; row < rowsExamined && rows.next(); ++row) {
        if (rows.cells().size() != width || std::ranges::none_of(rows.cells(), looksNumeric)) {
            return false;
        }
    }
    return true;
}

} // namespace ncv
