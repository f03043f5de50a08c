#include "core/table/workbook/xlsx.h"

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/table/encoding.h"
#include "core/table/markup/styled_text.h"
#include "core/table/workbook/archive.h"
#include "core/table/workbook/dates.h"
#include "core/table/workbook/rich_text.h"
#include "core/table/workbook/sheet.h"

#include <pugixml.hpp>

#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace ncv {
namespace {

/// Some writers give every name a namespace prefix.
std::string_view localName(std::string_view full) {
    return full.substr(full.find(':') + 1);
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return localName(node.name()) == name; });
}

/// A part of the archive that another refers to.
struct Relation {
    std::string type; ///< The last word of its address, such as "worksheet".
    std::string path;
};

/// By their ids. The archive's own relations are those of the part with no name.
std::map<std::string, Relation> relationsOf(Archive& archive, const std::string& part) {
    const std::string folder = part.substr(0, part.rfind('/') + 1);
    const pugi::xml_document document = archive.load(cat(folder, "_rels/", part.substr(folder.size()), ".rels"));

    std::map<std::string, Relation> relations;
    for (const pugi::xml_node relation : document.document_element().children()) {
        const std::string_view type = relation.attribute("Type").value();
        // A target is relative to the part's folder, unless it starts with a slash.
        const std::string target = replaceAll(relation.attribute("Target").value(), "\\", "/");
        const std::filesystem::path path = (std::filesystem::path("/" + folder) / target).lexically_normal();
        relations[relation.attribute("Id").value()] = {std::string(type.substr(type.rfind('/') + 1)),
                                                       path.relative_path().generic_string()};
    }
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

std::vector<TextStyle> fontsIn(pugi::xml_node styles) {
    std::vector<TextStyle> fonts;
    for (const pugi::xml_node font : childNamed(styles, "fonts").children()) {
        TextStyle style = TextStyle::Plain;
        for (const pugi::xml_node property : font.children()) {
            style =
                nestedStyle(style, styleOfFontProperty(localName(property.name()), property.attribute("val").value()));
        }
        fonts.push_back(style);
    }
    return fonts;
}

std::vector<CellFormat> formatsIn(pugi::xml_node styles) {
    std::map<std::size_t, NumberStyle> custom;
    for (const pugi::xml_node format : childNamed(styles, "numFmts").children()) {
        const std::size_t id = format.attribute("numFmtId").as_uint();
        custom[id] = numberFormatOf(id, format.attribute("formatCode").value());
    }

    const std::vector<TextStyle> fonts = fontsIn(styles);
    std::vector<CellFormat> formats;
    for (const pugi::xml_node style : childNamed(styles, "cellXfs").children()) {
        const std::size_t id = style.attribute("numFmtId").as_uint();
        const std::size_t font = style.attribute("fontId").as_uint();
        formats.push_back({.number = custom.contains(id) ? custom[id] : numberFormatOf(id, ""),
                           .font = font < fonts.size() ? fonts[font] : TextStyle::Plain});
    }
    return formats;
}

WorkbookContext contextOf(Archive& archive, pugi::xml_node workbook, const std::map<std::string, Relation>& relations) {
    WorkbookContext context{.datesFrom1904 = childNamed(workbook, "workbookPr").attribute("date1904").as_bool(),
                            .awaitsCalculation = childNamed(workbook, "calcPr").attribute("fullCalcOnLoad").as_bool()};
    for (const auto& [id, relation] : relations) {
        if (relation.type == "sharedStrings" && archive.has(relation.path)) {
            SharedTextReader reader(archive, context.texts);
            archive.stream(relation.path, reader);
        } else if (relation.type == "styles" && archive.has(relation.path)) {
            context.formats = formatsIn(archive.load(relation.path).document_element());
        }
    }
    return context;
}

std::string relationIdOf(pugi::xml_node sheetEntry) {
    const auto isId = [](pugi::xml_attribute attribute) { return localName(attribute.name()) == "id"; };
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

std::vector<Grid> readXlsx(std::string_view bytes, std::size_t limit, SheetContent content) {
    Archive archive(bytes, limit);
    const std::string path = workbookPath(archive);
    const bool isXml = archive.has(path) && !path.ends_with(".bin");
    const pugi::xml_document document = isXml ? archive.load(path) : pugi::xml_document();
    const pugi::xml_node workbook = document.document_element();
    if (localName(workbook.name()) != "workbook") {
        refuseDamagedWorkbook("it is another kind of archive");
    }

    const std::map<std::string, Relation> relations = relationsOf(archive, path);
    WorkbookContext context = contextOf(archive, workbook, relations);
    context.content = content;

    std::vector<Grid> grids;
    for (const pugi::xml_node entry : childNamed(workbook, "sheets").children()) {
        const auto relation = relations.find(relationIdOf(entry));
        if (relation == relations.end() || relation->second.type != "worksheet") {
            continue; // A chart or the like.
        }
        const std::string name = unescapedCellText(asUtf8(entry.attribute("name").value()));
        Grid grid = readSheet(archive, relation->second.path, name, context);
        grid.info.isHidden = contains(lowerCase(entry.attribute("state").value()), "hidden");
        if (grid.info.isHidden) {
            grid.info.findings.notes.push_back(Diagnostic::note(
                "hidden_sheet", cat("The sheet ", inQuotes(name), " was read, although it is hidden.")));
        }
        grids.push_back(std::move(grid));
    }
    return grids;
}

} // namespace ncv
