#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/study/plan/plan.h"
#include "core/table/delimited.h"
#include "core/table/grid.h"
#include "core/table/source.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline learn {

/// The rows of a data table as text: delimited, or the cells of a sheet or of another program's file.
struct DataSource {
    std::string sheet; ///< Empty for text.
    std::vector<std::string> sheets;
    std::string encoding; ///< Empty for a workbook.
    std::vector<Diagnostic> notes;

    std::string text;
    Dialect dialect;
    std::optional<Grid> grid;
    std::vector<std::size_t> linesOfColumns; ///< Where each column stands in a source that was transposed.

    /// Throws a Refusal.
    static DataSource open(Source source, const TableReading& options);
};

/// Where a row starts.
struct RowStart {
    std::size_t offset = 0;   ///< In the text.
    std::size_t position = 0; ///< The lines, or the grid's rows, before it.
};

/// Walks through the rows of a source, skipping blank ones.
class SourceRows {
public:
    explicit SourceRows(const DataSource& source);
    SourceRows(const DataSource& source, RowStart start);

    /// False after the last row.
    bool next();
    /// Valid until the next call of next().
    const std::vector<std::string_view>& cells() const { return cells_; }
    Place place() const;

    RowStart start() const { return start_; }
    /// Where the row after this one starts.
    RowStart end() const { return end_; }

private:
    void readTextRow();

    const DataSource& source_;
    std::optional<DelimitedRows> parser_;
    std::vector<std::string_view> cells_;
    RowStart start_;
    RowStart end_;
};

std::size_t filledCount(const std::vector<std::string_view>& cells);

/// The cases of an SPSS or Stata file, with labels in place of the codes that have them. What the file declares to be
/// missing is empty. Absent if the bytes are of neither kind. Throws a Refusal if they are damaged.
std::optional<Grid> readPackageTable(std::string_view name, std::string_view bytes);

} // namespace ncv::inline learn
