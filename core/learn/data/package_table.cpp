#include "core/learn/data/data_source.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/encoding.h"

#include <fmt/format.h>
#include <readstat.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace ncv::inline learn {
namespace {

enum class Package { Spss, Stata };

struct PackageColumn {
    std::string name;
    std::string format;
    std::string labelSet;
    std::vector<std::string> cells;
};

/// What ReadStat's handlers share.
struct PackageFile {
    std::string_view bytes;
    std::size_t position = 0;
    std::vector<PackageColumn> columns;
    std::map<std::string, std::map<std::string, std::string>> labels; ///< By set, then by value.
    std::size_t cells = 0;
    std::size_t longestSetName = 0;
};

PackageFile& fileIn(void* context) {
    return *static_cast<PackageFile*>(context);
}

std::string textOf(const char* text) {
    return text == nullptr ? "" : asUtf8(text);
}

std::string textOf(readstat_value_t value) {
    if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING) {
        return std::string(trim(textOf(readstat_string_value(value))));
    }
    // A float of 0.1 is not the double 0.1.
    const bool isFloat = readstat_value_type(value) == READSTAT_TYPE_FLOAT;
    return isFloat ? fmt::format("{}", readstat_float_value(value)) : exactText(readstat_double_value(value));
}

void readFromMemory(readstat_parser_t* parser, PackageFile& file) {
    readstat_set_open_handler(parser, [](const char*, void*) { return 0; });
    readstat_set_close_handler(parser, [](void*) { return 0; });
    readstat_set_update_handler(parser, [](long, readstat_progress_handler, void*, void*) { return READSTAT_OK; });
    readstat_set_seek_handler(parser,
                              [](readstat_off_t offset, readstat_io_flags_t whence, void* context) -> readstat_off_t {
                                  PackageFile& own = fileIn(context);
                                  const std::size_t from = whence == READSTAT_SEEK_SET   ? 0
                                                           : whence == READSTAT_SEEK_CUR ? own.position
                                                                                         : own.bytes.size();
                                  const readstat_off_t target = static_cast<readstat_off_t>(from) + offset;
                                  if (target < 0 || target > std::ssize(own.bytes)) {
                                      return -1;
                                  }
                                  own.position = static_cast<std::size_t>(target);
                                  return target;
                              });
    readstat_set_read_handler(parser, [](void* buffer, std::size_t wanted, void* context) {
        PackageFile& own = fileIn(context);
        const std::size_t count = own.bytes.copy(static_cast<char*>(buffer), wanted, own.position);
        own.position += count;
        return static_cast<ssize_t>(count);
    });
    readstat_set_io_ctx(parser, &file);
}

/// In a damaged Stata file the name of a set of labels may fill its field, and ReadStat then hands it on unterminated.
std::size_t fieldOfSetName(int formatVersion) {
    constexpr int firstOfStata = 104;
    constexpr int firstWithLongNames = 110;
    constexpr int firstWithUnicode = 118;
    const bool isShort = formatVersion >= firstOfStata && formatVersion < firstWithLongNames;
    return isShort ? 9 : formatVersion < firstWithUnicode ? 33 : 129;
}

void collectCells(readstat_parser_t* parser) {
    readstat_set_metadata_handler(parser, [](readstat_metadata_t* metadata, void* context) -> int {
        fileIn(context).longestSetName = fieldOfSetName(readstat_get_file_format_version(metadata));
        return READSTAT_HANDLER_OK;
    });
    readstat_set_variable_handler(
        parser, [](int, readstat_variable_t* variable, const char* labelSet, void* context) -> int {
            PackageFile& file = fileIn(context);
            const std::string set =
                labelSet == nullptr ? "" : asUtf8({labelSet, strnlen(labelSet, file.longestSetName)});
            file.columns.push_back(
                {textOf(readstat_variable_get_name(variable)), textOf(readstat_variable_get_format(variable)), set});
            return READSTAT_HANDLER_OK;
        });
    readstat_set_value_handler(
        parser, [](int, readstat_variable_t* variable, readstat_value_t value, void* context) -> int {
            PackageFile& file = fileIn(context);
            const auto column = static_cast<std::size_t>(readstat_variable_get_index_after_skipping(variable));
            if (column >= file.columns.size() || ++file.cells > limits::dataCells) {
                return READSTAT_HANDLER_ABORT;
            }
            file.columns[column].cells.push_back(readstat_value_is_missing(value, variable) != 0 ? "" : textOf(value));
            return READSTAT_HANDLER_OK;
        });
    readstat_set_value_label_handler(
        parser, [](const char* labelSet, readstat_value_t value, const char* label, void* context) -> int {
            fileIn(context).labels[textOf(labelSet)][textOf(value)] = trim(textOf(label));
            return READSTAT_HANDLER_OK;
        });
}

/// Stata counts days or milliseconds from 1960, and SPSS seconds from the first day of the Gregorian calendar.
void spellDates(PackageColumn& column, Package package) {
    using namespace std::chrono;
    const std::string format = lowerCase(column.format);
    const bool countsDays = format.starts_with("%td") || format.starts_with("%d");
    if (!countsDays && !format.starts_with("%tc") && !contains(format, "date")) {
        return;
    }

    const sys_days origin = package == Package::Stata ? year(1960) / 1 / 1 : year(1582) / 10 / 14;
    const double secondsPerUnit = countsDays ? 86'400 : package == Package::Stata ? 1e-3 : 1;
    constexpr double mostSeconds = 1e11;
    for (std::string& cell : column.cells) {
        const double count =
            secondsPerUnit * parseNumber(cell, DecimalMark::Point).value_or(mostSeconds / secondsPerUnit);
        if (std::abs(count) < mostSeconds / 2) {
            const sys_seconds moment = origin + seconds(std::llround(count));
            const year_month_day date(floor<days>(moment));
            const hh_mm_ss time(moment - floor<days>(moment));
            cell = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                               static_cast<unsigned>(date.day()));
            cell += time.to_duration() == seconds(0) ? ""
                                                     : fmt::format(" {:02}:{:02}:{:02}", time.hours().count(),
                                                                   time.minutes().count(), time.seconds().count());
        }
    }
}

/// A quantity may have labels for a few values, such as the ends of a scale, and stays a quantity. True if it is none.
bool takeLabels(PackageColumn& column, const std::map<std::string, std::string>& labels) {
    const auto unlabelled = std::ranges::count_if(
        column.cells, [&](const std::string& cell) { return !cell.empty() && !labels.contains(cell); });
    if (labels.empty() || 10 * unlabelled > std::ssize(column.cells)) {
        return false;
    }
    for (std::string& cell : column.cells) {
        if (const auto label = labels.find(cell); label != labels.end() && !cell.empty() && !label->second.empty()) {
            cell = label->second;
        }
    }
    return true;
}

Grid gridOf(PackageFile& file, Package package) {
    Grid grid;
    grid.info.hasHeaderRow = true;
    std::vector<std::string> cells;
    std::size_t rows = 0;
    for (PackageColumn& column : file.columns) {
        if (takeLabels(column, file.labels[column.labelSet])) {
            grid.info.categoryColumns.insert(cells.size());
        } else {
            spellDates(column, package);
        }
        cells.push_back(column.name);
        rows = std::max(rows, column.cells.size());
    }

    grid.addRow(cells, 0);
    for (std::size_t row = 0; row < rows; ++row) {
        std::ranges::transform(file.columns, cells.begin(), [&](const PackageColumn& column) {
            return row < column.cells.size() ? column.cells[row] : "";
        });
        grid.addRow(cells, row + 1);
    }
    return grid;
}

} // namespace

std::optional<Grid> readPackageTable(std::string_view name, std::string_view bytes) {
    const bool isSpss = bytes.starts_with("$FL2") || bytes.starts_with("$FL3");
    // Stata's formats before 117 have no signature, but a byte for their order of bytes.
    const bool isOldStata = bytes.size() > 2 && (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
    if (!isSpss && !isOldStata && !bytes.starts_with("<stata_dta>")) {
        return std::nullopt;
    }

    PackageFile file{bytes};
    const std::unique_ptr<readstat_parser_t, void (*)(readstat_parser_t*)> parser(readstat_parser_init(),
                                                                                  readstat_parser_free);
    readFromMemory(parser.get(), file);
    collectCells(parser.get());
    const readstat_error_t error =
        (isSpss ? readstat_parse_sav : readstat_parse_dta)(parser.get(), std::string(name).c_str(), &file);
    if (error != READSTAT_OK) {
        throw Refusal(
            codes::damagedInput,
            cat("The ", isSpss ? "SPSS" : "Stata", " file could not be read: ", readstat_error_message(error), "."),
            {"Save it again, or export it as CSV."});
    }
    return gridOf(file, isSpss ? Package::Spss : Package::Stata);
}

} // namespace ncv::inline learn
