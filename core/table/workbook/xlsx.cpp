#include "core/table/workbook/xlsx.h"

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/markup/styled_text.h"
#include "core/table/workbook/archive.h"
#include "core/table/workbook/dates.h"
#include "core/table/workbook/rich_text.h"
#include "core/table/workbook/sheet.h"

#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace ncv::inline table {
namespace {

/// A part of the archive that another refers to.
struct Relation {
    std::string type; ///< The last word of its address, such as "worksheet".
    std::string path;
};

/// By their ids. The archive's own relations are those of the part with no name.
std::map<std::string, Relation> relationsOf(Archive& archive, const std::string& part) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    std::map<std::string, Relation> relations;
    const auto take = [&](std::string_view /*parent*/, std::string_view name, const XmlAttributes& attributes) {
        const std::string_view type = attributes.text("Type");
        // A target is relative to the part's folder, unless it starts with a slash.
        const std::string target = replaceAll(attributes.text("Target"), "\\", "/");
        const std::filesystem::path path = (std::filesystem::path("/" + folder) / target).lexically_normal();
        if (name == "Relationship") {
            relations[std::string(attributes.text("Id"))] = {std::string(type.substr(type.rfind('/') + 1)),
                                                             path.relative_path().generic_string()};
        }
    };
    archive.forEachElement(cat(folder, "_rels/", part.substr(folder.size()), ".rels"), take);
    return relations;
}

std::string workbookPath(Archive& archive) {
    if (archive.has("_rels/.rels")) {
        for (const auto& [id, relation] : relationsOf(archive, "")) {
            if (relation.type == "officeDocument" && archive.has(relation.path)) {
                return relation.path;
            }
        }
    }
    return "xl/workbook.xml";
}

class SharedTextReader : public RichTextReader {
public:
    SharedTextReader(Archive& archive, std::vector<RichText>& texts) : archive_(archive), texts_(texts) {}

    void end(std::string_view name) override {
        RichTextReader::end(name);
        if (name == "si") {
            archive_.spend(sizeof(RichText)); // Even an empty text takes room.
            texts_.push_back(take());
        }
    }

private:
    Archive& archive_;
    std::vector<RichText>& texts_;
};

/// The format's order has the number formats and the fonts before the cell formats that name them.
std::vector<CellFormat> formatsIn(Archive& archive, const std::string& path) {
    std::map<std::size_t, NumberStyle> custom;
    std::vector<TextStyle> fonts;
    std::vector<CellFormat> formats;
    archive.forEachElement(path, [&](std::string_view parent, std::string_view name, const XmlAttributes& attributes) {
        const std::size_t id = attributes.number("numFmtId");
        if (parent == "numFmts") {
            custom[id] = numberFormatOf(id, attributes.text("formatCode"));
        } else if (parent == "fonts") {
            fonts.push_back(TextStyle::Plain);
        } else if (parent == "font" && !fonts.empty() && formats.empty()) {
            fonts.back() = std::max(fonts.back(), styleOfFontProperty(name, attributes.text("val")));
        } else if (parent == "cellXfs") {
            const std::size_t font = attributes.number("fontId");
            formats.push_back({.number = custom.contains(id) ? custom[id] : numberFormatOf(id, ""),
                               .font = font < fonts.size() ? fonts[font] : TextStyle::Plain});
        }
    });
    return formats;
}

struct SheetEntry {
    std::string name;
    std::string relation;
    bool isHidden = false;
};

/// The workbook's own part also says how its dates and formulas are to be taken.
std::vector<SheetEntry> sheetsIn(Archive& archive, const std::string& path, WorkbookContext& context) {
    if (!archive.has(path) || path.ends_with(".bin")) {
        refuseDamagedWorkbook("it is another kind of archive");
    }
    std::vector<SheetEntry> sheets;
    archive.forEachElement(path, [&](std::string_view parent, std::string_view name, const XmlAttributes& attributes) {
        if (parent.empty() && name != "workbook") {
            refuseDamagedWorkbook("it is another kind of archive");
        } else if (parent == "workbook" && name == "workbookPr") {
            context.datesFrom1904 = attributes.isTrue("date1904");
        } else if (name == "calcPr") {
            context.awaitsCalculation = attributes.isTrue("fullCalcOnLoad");
        } else if (parent == "sheets") {
            sheets.push_back({unescapedCellText(attributes.text("name")), std::string(attributes.text("id")),
                              contains(lowerCase(attributes.text("state")), "hidden")});
        }
    });
    return sheets;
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

std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit, SheetContent content) {
    Archive archive(bytes, limit);
    const std::string path = workbookPath(archive);
    WorkbookContext context{.content = content};
    const std::vector<SheetEntry> sheets = sheetsIn(archive, path, context);
    const std::map<std::string, Relation> relations = relationsOf(archive, path);
    for (const auto& [id, relation] : relations) {
        if (relation.type == "sharedStrings" && archive.has(relation.path)) {
            SharedTextReader reader(archive, context.texts);
            archive.stream(relation.path, reader);
        } else if (relation.type == "styles" && archive.has(relation.path)) {
            context.formats = formatsIn(archive, relation.path);
        }
    }

    std::vector<Grid> grids;
    for (const auto& [name, id, isHidden] : sheets) {
        const auto relation = relations.find(id);
        if (relation == relations.end() || relation->second.type != "worksheet") {
            continue; // A chart or the like.
        }
        Grid grid = readSheet(archive, relation->second.path, name, context);
        grid.info.isHidden = isHidden;
        if (grid.info.isHidden) {
            grid.info.findings.notes.push_back(Diagnostic::note(
                "hidden_sheet", cat("The sheet ", inQuotes(name), " was read, although it is hidden.")));
        }
        grids.push_back(std::move(grid));
    }
    return grids;
}

} // namespace ncv::inline table
