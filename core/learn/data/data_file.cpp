#include "core/learn/data/data_file.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/column_kinds.h"
#include "core/learn/data/column_meanings.h"
#include "core/learn/data/table_reading.h"
#include "core/learn/data/time_order.h"
#include "core/learn/fingerprint.h"
#include "core/learn/parallel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fnmatch.h>

namespace ncv::inline learn {

namespace {

bool matchesWildcard(const std::string& name, std::string_view pattern) {
    std::string escaped;
    for (const char c : caseFolded(trim(pattern))) {
        escaped += contains("?[\\", c) ? cat("\\", c) : cat(c);
    }
    return fnmatch(escaped.c_str(), caseFolded(name).c_str(), 0) == 0;
}

} // namespace

Result<DataFile> DataFile::open(Source source, const TableReading& options, std::optional<std::size_t> threads) {
    DataFile file;
    file.name_ = source.name;
    file.fingerprint_ = Fingerprint().add(source.bytes).text();
    return attemptOn(file.name_, [&] {
        file.source_ = std::make_shared<const DataSource>(DataSource::open(std::move(source), options));
        const DataSource& opened = *file.source_;
        file.notes_ = opened.notes;

        const DataHeader header = findDataHeader(opened, options.hasHeader);
        file.hasHeader_ = header.isPresent;
        file.firstColumn_ = header.firstColumn;
        file.body_ = header.body;
        if (!header.isPresent && !options.hasHeader) {
            file.notes_.push_back(Diagnostic::note(
                {"no_header", "The table has no header row"},
                "The first row is like the others, so it was read as a case, and the columns are numbered."));
        }

        DataTable& table = *(file.table_ = std::make_shared<DataTable>());
        withThreads(threads, [&] {
            table = readDataTable(opened, header, columnsByFirstRows(opened, header, options.mark), options);
        });
        const std::size_t rows = table.rows();
        appendIfAny(file.notes_, dropTotalRows(table));
        file.totalRows_ = rows - table.rows();
        describeColumns(table);
        return std::move(file);
    });
}

DataFile DataFile::withMeanings(const ColumnMeanings& meanings) && {
    const auto ownTable = [this]() -> DataTable& {
        if (table_.use_count() > 1) {
            table_ = std::make_shared<DataTable>(*table_);
        }
        return *table_;
    };

    for (const auto& [name, others] : meanings.otherNames) {
        for (const std::string& other : others) {
            if (const std::optional<std::size_t> column = findColumn(other); column && !findColumn(name)) {
                ownTable().columns[*column].name = name;
            }
        }
    }
    for (const auto& [names, codes] : meanings.missingCodes) {
        for (const std::size_t column : columnsNamed({names})) {
            emptyMissingCodes(ownTable(), column, codes);
        }
    }
    for (const auto& [names, type] : meanings.types) {
        for (const std::size_t column : columnsNamed({names})) {
            if (type == ColumnType::Date) {
                const std::vector<double> days = daysOf(*this, column);
                readAsDays(ownTable(), column, days);
            } else {
                (type == ColumnType::Number ? readAsNumbers : readAsCategories)(ownTable(), column);
            }
        }
    }
    for (const auto& [name, lists] : meanings.merges) {
        for (const std::string& list : lists) {
            mergeCategories(ownTable(), columnNamed(name), list);
        }
    }
    for (std::size_t column = 0; meanings.detectionLimit && column < columns().size(); ++column) {
        if (countBeyondLimit(columns()[column]) > 0) {
            replaceBeyondLimit(ownTable(), column, *meanings.detectionLimit);
        }
    }
    return std::move(*this);
}

std::string DataFile::textAt(std::size_t row, std::size_t column) const {
    const DataColumn& of = columns()[column];
    const double value = table_->at(row, column);
    if (!std::isnan(value)) {
        return of.textOf(value);
    }
    const auto stray = std::ranges::lower_bound(of.strays, row, {}, &StrayCell::row);
    return stray != of.strays.end() && stray->row == row ? stray->text : "";
}

std::vector<std::string> DataFile::spelledCells(std::size_t column) const {
    std::vector<std::string> cells;
    const std::size_t index = firstColumn_ + column;
    for (SourceRows rows(*source_, body_); cells.size() < table_->rows() && rows.next();) {
        const bool isCase = rows.place().line.value_or(0) == table_->lines[cells.size()];
        if (isCase) {
            cells.emplace_back(index < rows.cells().size() ? rows.cells()[index] : "");
        }
    }
    return cells;
}

Place DataFile::placeOf(std::size_t row, std::size_t column) const {
    if (const std::vector<std::size_t>& lines = source_->linesOfColumns; !lines.empty()) {
        return {.sheet = sheet(),
                .line = lines[firstColumn_ + column],
                .column = table_->lines[row],
                .name = columns()[column].name};
    }
    return {.sheet = sheet(),
            .line = table_->lines[row],
            .column = firstColumn_ + column + 1,
            .name = columns()[column].name};
}

std::optional<std::size_t> DataFile::findColumn(std::string_view name) const {
    const std::string_view wanted = trim(name);
    const auto matchesInAnyCase = [&](const DataColumn& column) {
        return caseFolded(column.name) == caseFolded(wanted);
    };
    if (const auto found = indexOf(columns(), wanted, &DataColumn::name)) {
        return found;
    }
    if (std::ranges::count_if(columns(), matchesInAnyCase) == 1) {
        return indexWhere(columns(), matchesInAnyCase);
    }

    const bool isPosition = wanted.starts_with('#') && isDigits(wanted.substr(1));
    const double position = isPosition ? parseNumber(wanted.substr(1), DecimalMark::Point).value_or(0) : 0;
    if (position < 1 || position > static_cast<double>(columns().size())) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(position) - 1;
}

std::size_t DataFile::columnNamed(std::string_view name) const {
    if (const auto found = findColumn(name)) {
        return *found;
    }

    constexpr std::size_t mostListedColumns = 15;
    const std::vector<std::string> names =
        transformed(columns(), [&](const DataColumn& column) { return inQuotes(column.name); });
    std::string advice = cat("The columns are ", listInWords(names, mostListedColumns), ".");
    if (!hasHeader_) {
        advice = cat("The table has no header row, so give a position from #1 to #", columns().size(), ".");
    }
    if (!encoding().empty() && !encoding().starts_with("UTF") && !std::ranges::all_of(name, isAscii)) {
        advice += cat(" The file was read as ", encoding(), ": if they look garbled, choose another encoding.");
    }
    throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(name), "."), {advice});
}

std::set<std::size_t> DataFile::columnsNamed(const std::vector<std::string>& lists) const {
    std::set<std::size_t> found;
    for (const std::string& list : lists) {
        for (const std::string_view name : findColumn(list) ? std::vector<std::string_view>{list} : split(list, ',')) {
            const auto isMeant = [&](const DataColumn& column) { return matchesWildcard(column.name, name); };
            if (!contains(name, '*') || findColumn(name) || std::ranges::none_of(columns(), isMeant)) {
                found.insert(columnNamed(name));
                continue;
            }
            for (std::size_t column = 0; column < columns().size(); ++column) {
                if (isMeant(columns()[column])) {
                    found.insert(column);
                }
            }
        }
    }
    return found;
}

} // namespace ncv::inline learn
