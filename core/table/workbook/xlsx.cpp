#include "core/table/workbook/xlsx.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/encoding.h"
#include "core/table/source.h"
#include "core/table/workbook/dates.h"

#include <pugixml.hpp>
#include <zip.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <memory>
#include <string>

namespace ncv {
namespace {

constexpr std::size_t lastColumn = 16384;

[[noreturn]] void refuseDamaged(std::string_view what) {
    throw Refusal(codes::damagedInput, cat("This is not a readable .xlsx workbook: ", what, "."),
                  {"Open it in a spreadsheet, and save it as .xlsx or CSV."});
}

class Archive {
public:
    Archive(std::string_view bytes, std::size_t limit) : limit_(limit), left_(limit) {
        zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
        zip_.reset(source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr);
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
    std::size_t left_;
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
        text += isNamed(run.name(), "r") ? childNamed(run, "t").child_value() : "";
    }
    return asUtf8(replaceAll(text, "_x000D_", ""));
}

std::size_t wholeNumber(std::string_view text) {
    std::size_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::size_t columnIn(std::string_view reference) {
    std::size_t column = 0;
    for (std::size_t at = 0; at < std::min<std::size_t>(reference.size(), 3) && isUpper(reference[at]); ++at) {
        column = column * 26 + static_cast<std::size_t>(reference[at] - 'A' + 1);
    }
    return std::min(column, lastColumn);
}

/// What cells refer to by number.
struct Shared {
    std::vector<std::string> texts;
    std::vector<bool> dateStyles;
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
    const std::size_t style = wholeNumber(cell.attribute("s").value());
    if ((type.empty() || type == "n") && style < shared.dateStyles.size() && shared.dateStyles[style] &&
        looksNumeric(value)) {
        return dateText(parseNumber(value, DecimalMark::Point).value_or(0), shared.datesFrom1904);
    }
    if (type == "b") {
        return value == "1" ? "TRUE" : "FALSE";
    }
    // A formula that no spreadsheet has calculated yet has no value, and must not pass for an empty cell.
    const pugi::xml_node formula = value.empty() && type != "str" ? childNamed(cell, "f") : pugi::xml_node();
    return asUtf8(formula.empty() ? std::string(value) : cat("=", formula.child_value()));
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
        std::size_t column = 0;
        std::size_t filled = 0;
        for (const pugi::xml_node cell : row.children()) {
            column = std::max(columnIn(cell.attribute("r").value()), column + 1);
            const std::string text = cellText(cell, shared);
            while (!text.empty() && filled < column) {
                ++filled;
                grid.add(filled == column ? std::string_view(text) : std::string_view(), originAt(line, filled));
            }
        }
    }

    return grid;
}

} // namespace

bool isWorkbook(std::string_view bytes) {
    if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw Refusal("old_workbook", "This is an old .xls workbook, or one with a password.",
                      {"Save it as a plain .xlsx or as CSV."});
    }
    return bytes.starts_with("PK\x03\x04");
}

std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit) {
    Archive archive(bytes, limit);
    if (!archive.has("xl/workbook.xml")) {
        refuseDamaged("it is another kind of archive");
    }
    pugi::xml_document relations;
    const auto relationBytes = archive.load("xl/_rels/workbook.xml.rels", relations);
    std::map<std::string, std::string> sheetPaths;
    Shared shared;
    for (const pugi::xml_node relation : relations.document_element().children()) {
        const std::string_view target = relation.attribute("Target").value();
        const std::string_view type = relation.attribute("Type").value();
        const std::string path = target.starts_with('/') ? std::string(target.substr(1)) : cat("xl/", target);
        if (type.ends_with("/worksheet")) {
            sheetPaths[relation.attribute("Id").value()] = path;
        } else if (type.ends_with("/sharedStrings") && archive.has(path)) {
            pugi::xml_document strings;
            const auto stringBytes = archive.load(path, strings);
            for (const pugi::xml_node item : strings.document_element().children()) {
                shared.texts.push_back(richText(item));
            }
        } else if (type.ends_with("/styles") && archive.has(path)) {
            pugi::xml_document styles;
            const auto styleBytes = archive.load(path, styles);
            shared.dateStyles = dateStylesIn(styles.document_element());
        }
    }
    pugi::xml_document workbook;
    const auto workbookBytes = archive.load("xl/workbook.xml", workbook);
    shared.datesFrom1904 = childNamed(workbook.document_element(), "workbookPr").attribute("date1904").as_bool();
    std::vector<Grid> grids;
    for (const pugi::xml_node entry : childNamed(workbook.document_element(), "sheets").children()) {
        const auto path = sheetPaths.find(
            entry.find_attribute([](pugi::xml_attribute a) { return isNamed(a.name(), "id"); }).value());
        if (path != sheetPaths.end()) {
            pugi::xml_document sheet;
            const auto sheetBytes = archive.load(path->second, sheet);
            grids.push_back(readSheet(sheet.document_element(), shared));
            grids.back().info.isHidden = contains(lowerCase(entry.attribute("state").value()), "hidden");
            grids.back().info.name = asUtf8(entry.attribute("name").value());
        }
    }
    return grids;
}

} // namespace ncv
