#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_source.h"
#include "core/table/source.h"

#include <cstddef>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline learn {

/// A data table, read whole and described, but not yet encoded for any model.
class DataFile {
public:
    static Result<DataFile> open(Source source, const TableReading& options = {},
                                 std::optional<std::size_t> threads = {});

    /// This table with `meanings` applied. It is copied only if they change a cell. Throws a Refusal.
    DataFile withMeanings(const ColumnMeanings& meanings) &&;

    const std::string& name() const { return name_; }
    /// Empty for text.
    const std::string& sheet() const { return source_->sheet; }
    const std::vector<std::string>& sheets() const { return source_->sheets; }
    /// Empty for a workbook.
    const std::string& encoding() const { return source_->encoding; }
    /// The fingerprint of the bytes that were read.
    const std::string& fingerprint() const { return fingerprint_; }
    bool hasHeader() const { return hasHeader_; }

    const DataTable& table() const { return *table_; }
    const std::vector<DataColumn>& columns() const { return table_->columns; }
    /// The rows that were left out as totals of the others.
    std::size_t totalRows() const { return totalRows_; }
    /// What was assumed or left out in reading it.
    const std::vector<Diagnostic>& notes() const { return notes_; }

    /// Empty for a missing value.
    std::string textAt(std::size_t row, std::size_t column) const;
    /// Each row's cell as the source spells it. A number loses digits and zeros that an identifier or a date needs.
    std::vector<std::string> spelledCells(std::size_t column) const;

    Place placeOf(std::size_t row, std::size_t column) const;

    /// By its name, or its position as in "#3". Capitals matter only where they tell two columns apart.
    std::optional<std::size_t> findColumn(std::string_view name) const;
    /// As findColumn(), but refuses a name that no column has.
    std::size_t columnNamed(std::string_view name) const;
    /// Each of `lists` is one name, or else several between commas, in which * stands for any text.
    std::set<std::size_t> columnsNamed(const std::vector<std::string>& lists) const;

private:
    std::string name_;
    std::shared_ptr<const DataSource> source_;
    RowStart body_;
    std::string fingerprint_;
    bool hasHeader_ = true;
    std::size_t firstColumn_ = 0;
    std::size_t totalRows_ = 0;
    std::shared_ptr<DataTable> table_; ///< Copies of the file share it, so it changes only while there is none.
    std::vector<Diagnostic> notes_;
};

} // namespace ncv::inline learn
