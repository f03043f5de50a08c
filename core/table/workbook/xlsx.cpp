#include "core/table/workbook/xlsx.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/encoding.h"
#include "core/table/findings.h"
#include "core/table/source.h"
#include "core/table/workbook/dates.h"

#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t lastColumn = 16384; // Excel's column XFD.

[[noreturn]] void refuseDamaged(std::string_view what) {
    throw Refusal(codes::damagedInput, cat("This is not a readable .xlsx workbook: ", what, "."),
                  {"Open it in a spreadsheet, and save it as .xlsx or CSV."});
}

/// The zip file that a workbook is. It refuses to unzip more than `limit` bytes in all.
class Archive {
public:
    Archive(std::string_view bytes, std::size_t limit) : limit_(limit), left_(limit) {
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        if (source != nullptr) {
            zip_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
        }
        if (!zip_) {
            zip_source_free(source);
            refuseDamaged("the archive is damaged or cut short");
        }
    }

    bool has(const std::string& name) const { return zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE) >= 0; }

    /// The XML is parsed in place, so the returned bytes must outlive `document`.
    [[nodiscard]] std::unique_ptr<std::string> load(const std::string& name, pugi::xml_document& document) {
        zip_stat_t stat;
        const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip_.get(), name.c_str(), ZIP_FL_NOCASE),
                                                                     zip_fclose);
        if (!file || zip_stat(zip_.get(), name.c_str(), ZIP_FL_NOCASE, &stat) != 0) {
            refuseDamaged(cat("it lacks ", inQuotes(name)));
        }
        if (stat.size > left_) {
            throw Refusal(tooLarge("Once unzipped, the workbook", limit_));
        }
        left_ -= stat.size;
        // Asking for one byte more makes libzip reach the end and check the checksum.
        auto bytes = std::make_unique<std::string>(stat.size + 1, '\0');
        const bool whole = zip_fread(file.get(), bytes->data(), bytes->size()) == static_cast<zip_int64_t>(stat.size);
        if (!whole || !document.load_buffer_inplace(bytes->data(), stat.size,
                                                    pugi::parse_default | pugi::parse_ws_pcdata_single)) {
            refuseDamaged(cat(inQuotes(name), " is damaged"));
        }
        return bytes;
    }

private:
    std::unique_ptr<zip_t, void (*)(zip_t*)> zip_{nullptr, zip_discard};
    std::size_t limit_;
    std::size_t left_; ///< The bytes that may still be unzipped.
};

/// Some writers give every name a namespace prefix.
bool isNamed(std::string_view full, std::string_view name) {
    return full.substr(full.find(':') + 1) == name;
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return isNamed(node.name(), name); });
}

/// The text of a string item, which may come in differently formatted runs.
std::string richText(pugi::xml_node item) {
    std::string text = childNamed(item, "t").child_value();
    for (const pugi::xml_node run : item.children()) {
        if (isNamed(run.name(), "r")) {
            text += childNamed(run, "t").child_value();
        }
    }
    return asUtf8(replaceAll(text, "_x000D_", ""));
}

/// 0 if the text is no number.
std::size_t wholeNumber(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

/// The column of a reference, counted from 1: 28 for "AB7". 0 if it names none.
std::size_t columnIn(std::string_view reference) {
    constexpr std::size_t mostLetters = 3;
    constexpr std::size_t alphabet = 26;
    std::size_t column = 0;
    for (const char letter : reference.substr(0, mostLetters)) {
        if (!isUpper(letter)) {
            break;
        }
        column = column * alphabet + static_cast<std::size_t>(letter - 'A' + 1);
    }
    return std::min(column, lastColumn);
}

/// What cells refer to by number.
struct Shared {
    std::vector<std::string> texts;
    std::vector<bool> dateStyles; ///< For each style, whether it shows a date.
    bool datesFrom1904 = false;
};

std::vector<bool> dateStylesIn(pugi::xml_node styles) {
    std::map<std::size_t, std::string_view> codes;
    for (const pugi::xml_node format : childNamed(styles, "numFmts").children()) {
        codes[wholeNumber(format.attribute("numFmtId").value())] = format.attribute("formatCode").value();
    }
    std::vector<bool> dates;
    for (const pugi::xml_node style : childNamed(styles, "cellXfs").children()) {
        const std::size_t id = wholeNumber(style.attribute("numFmtId").value());
        dates.push_back(isDateFormat(id, codes[id]));
    }
    return dates;
}

bool hasDateStyle(pugi::xml_node cell, const Shared& shared) {
    const std::size_t style = wholeNumber(cell.attribute("s").value());
    return style < shared.dateStyles.size() && shared.dateStyles[style];
}

std::string cellText(pugi::xml_node cell, const Shared& shared) {
    const std::string_view type = cell.attribute("t").value();
    const std::string_view value = childNamed(cell, "v").child_value();
    if (type == "inlineStr") {
        return richText(childNamed(cell, "is"));
    }
    if (type == "s" && !value.empty()) {
        if (wholeNumber(value) >= shared.texts.size()) {
            refuseDamaged("a cell refers to a text that is not there");
        }
        return shared.texts[wholeNumber(value)];
    }
    const bool isNumber = type.empty() || type == "n";
    if (isNumber && hasDateStyle(cell, shared) && looksNumeric(value)) {
        return dateText(parseNumber(value, DecimalMark::Point).value_or(0), shared.datesFrom1904);
    }
    if (type == "b") {
        return value == "1" ? "TRUE" : "FALSE";
    }
    // A formula that no spreadsheet has calculated yet has no value, and must not pass for an empty cell.
    if (value.empty() && type != "str") {
        if (const pugi::xml_node formula = childNamed(cell, "f")) {
            return asUtf8(cat("=", formula.child_value()));
        }
    }
    return asUtf8(value);
}

/// Adds the row's cells to the grid, up to the last one that is not empty. A file leaves empty cells out.
void addCells(Grid& grid, pugi::xml_node row, std::size_t line, const Shared& shared) {
    std::size_t column = 0;
    std::size_t added = 0;
    for (const pugi::xml_node cell : row.children()) {
        column = std::max(columnIn(cell.attribute("r").value()), column + 1);
        const std::string text = cellText(cell, shared);
        if (text.empty()) {
            continue;
        }

        for (std::size_t skipped = added + 1; skipped < column; ++skipped) {
            grid.add("", originAt(line, skipped));
        }
        grid.add(text, originAt(line, column));
        added = column;
    }
}

Grid readSheet(pugi::xml_node sheet, const Shared& shared) {
    Grid grid;
    std::size_t line = 0;
    for (const pugi::xml_node row : childNamed(sheet, "sheetData").children()) {
        const std::size_t stated = wholeNumber(row.attribute("r").value());
        if (stated > line + 1) {
            grid.startRow(); // One blank row stands for any number of them.
        }
        line = std::max(stated, line + 1);
        grid.startRow();
        addCells(grid, row, line, shared);
    }
    return grid;
}

/// The parts of the archive that the workbook refers to.
struct RelatedParts {
    std::map<std::string, std::string> sheetPaths; ///< By the id of the relation.
    Shared shared;
};

/// The path within the archive. A target is relative to the workbook's folder, unless it starts with a slash.
std::string pathOfTarget(std::string_view target) {
    if (target.starts_with('/')) {
        return std::string(target.substr(1));
    }
    return cat("xl/", target);
}

RelatedParts readRelatedParts(Archive& archive) {
    pugi::xml_document relations;
    const auto relationBytes = archive.load("xl/_rels/workbook.xml.rels", relations);

    RelatedParts parts;
    for (const pugi::xml_node relation : relations.document_element().children()) {
        const std::string_view type = relation.attribute("Type").value();
        const std::string path = pathOfTarget(relation.attribute("Target").value());
        if (type.ends_with("/worksheet")) {
            parts.sheetPaths[relation.attribute("Id").value()] = path;
        } else if (type.ends_with("/sharedStrings") && archive.has(path)) {
            pugi::xml_document strings;
            const auto stringBytes = archive.load(path, strings);
            for (const pugi::xml_node item : strings.document_element().children()) {
                parts.shared.texts.push_back(richText(item));
            }
        } else if (type.ends_with("/styles") && archive.has(path)) {
            pugi::xml_document styles;
            const auto styleBytes = archive.load(path, styles);
            parts.shared.dateStyles = dateStylesIn(styles.document_element());
        }
    }
    return parts;
}

std::string relationIdOf(pugi::xml_node sheetEntry) {
    const auto isId = [](pugi::xml_attribute attribute) { return isNamed(attribute.name(), "id"); };
    return sheetEntry.find_attribute(isId).value();
}

} // namespace

bool isWorkbook(std::string_view bytes) {
    constexpr std::string_view compoundFileSignature = "\xD0\xCF\x11\xE0";
    constexpr std::string_view zipSignature = "PK\x03\x04";
    if (bytes.starts_with(compoundFileSignature)) {
        throw Refusal("old_workbook", "This is an old .xls workbook, or one with a password.",
                      {"Save it as a plain .xlsx or as CSV."});
    }
    return bytes.starts_with(zipSignature);
}

std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit) {
    Archive archive(bytes, limit);
    if (!archive.has("xl/workbook.xml")) {
        refuseDamaged("it is another kind of archive");
    }

    RelatedParts parts = readRelatedParts(archive);
    pugi::xml_document workbook;
    const auto workbookBytes = archive.load("xl/workbook.xml", workbook);
    const pugi::xml_node root = workbook.document_element();
    parts.shared.datesFrom1904 = childNamed(root, "workbookPr").attribute("date1904").as_bool();

    std::vector<Grid> grids;
    for (const pugi::xml_node entry : childNamed(root, "sheets").children()) {
        const auto path = parts.sheetPaths.find(relationIdOf(entry));
        if (path == parts.sheetPaths.end()) {
            continue; // Not a worksheet, but a chart or the like.
        }

        pugi::xml_document sheet;
        const auto sheetBytes = archive.load(path->second, sheet);
        Grid grid = readSheet(sheet.document_element(), parts.shared);
        grid.info.isHidden = contains(lowerCase(entry.attribute("state").value()), "hidden");
        grid.info.name = asUtf8(entry.attribute("name").value());
        grids.push_back(std::move(grid));
    }
    return grids;
}

} // namespace ncv
