#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/table/delimited.h"
#include "core/table/grid.h"
#include "core/table/source.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// A column of a data table, as far as the table's first rows show it.
struct DataColumn {
    std::string name;
    bool isNumeric = false;
    bool looksLikeIdentifier = false;
    bool holdsDates = false;
    std::vector<std::string> classes; ///< Its two values in ascending order, if the first rows have just two.
    double unusableShare = 0;         ///< Of the first rows, those with a missing or stray value.
    std::size_t distinct = 0;         ///< Among the first rows.
    DecimalMark mark = DecimalMark::Point;
    std::string ambiguousNumber; ///< Such as "1,234", if nothing tells what its comma means.
};

/// Whether a cell of a text column is missing. "none" and "nil" are not: they are usual categories, as of a treatment.
bool isMissingCategory(std::string_view cell);

/// What the user has settled about reading a data table; everything else is detected.
struct DataFileOptions {
    std::optional<std::string> sheet;
    std::optional<DecimalMark> mark;
    std::optional<std::string> encoding;
};

/// A data table that is not yet encoded. Its columns are described from its first rows; the others are read
/// only when they go straight into a matrix.
class DataFile {
public:
    /// Walks through the rows under the header, skipping blank ones.
    class Rows {
    public:
        explicit Rows(const DataFile& file);

        /// False after the last row.
        bool next();
        /// Takes the next row if it is nothing but plain numbers, one for each column; this is several times
        /// faster than next(). Otherwise it takes nothing.
        bool nextAsNumbers(std::vector<double>& numbers);
        const std::vector<std::string_view>& cells() const { return cells_; }
        Place place() const;
        /// Of the row's cell in this column.
        Place place(std::size_t column) const;

    private:
        friend DataFile;

        bool atEnd() const;
        void readSheetRow();
        void readTextRow();

        const DataFile& file_;
        std::string_view rest_;
        std::optional<DelimitedRows> parser_;
        std::vector<std::string_view> cells_;
        std::size_t position_; ///< The lines, or the sheet's rows, that have been read.
    };

    static Result<DataFile> open(Source source, const DataFileOptions& options = {});

    const std::string& name() const { return name_; }
    /// Empty for delimited text.
    const std::string& sheet() const { return sheet_; }
    /// Empty for a workbook.
    const std::string& encoding() const { return encoding_; }
    const std::vector<std::string>& sheets() const { return sheets_; }
    const std::vector<DataColumn>& columns() const { return columns_; }
    const DataFileOptions& stated() const { return stated_; }
    /// What a workbook hides, strikes out or has not calculated.
    const std::vector<Diagnostic>& notes() const { return notes_; }
    /// An upper bound.
    std::size_t rowEstimate() const;
    /// Refuses a name that no column has. Capitals matter only where they tell two columns apart.
    std::size_t columnNamed(std::string_view name) const;

private:
    void chooseSheet(std::vector<Grid> grids, const std::optional<std::string>& sheet);
    std::size_t fewestHeaderCells() const;
    void readHeader();
    void addColumns(const std::vector<std::string>& names);
    void describeColumns(std::optional<DecimalMark> mark);

    std::string name_;
    std::string sheet_;
    std::vector<std::string> sheets_;
    std::string text_;
    std::string encoding_;
    Dialect dialect_;
    DataFileOptions stated_;
    std::shared_ptr<const Grid> grid_;
    std::size_t bodyOffset_ = 0;   ///< In the text.
    std::size_t bodyPosition_ = 0; ///< The lines, or the sheet's rows, before the body.
    std::size_t firstColumn_ = 0;  ///< A table on a sheet need not start in column A.
    std::vector<DataColumn> columns_;
    std::vector<Diagnostic> notes_;
};

} // namespace ncv
