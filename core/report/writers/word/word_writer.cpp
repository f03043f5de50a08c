#include "core/report/writers/word/word_writer.h"

#include "core/base/text.h"
#include "core/report/writers/office_package.h"
#include "core/report/writers/word/word_document.h"
#include "core/report/writers/word/word_parts.h"

#include <string_view>

namespace ncv::inline report {

Result<std::string> toWord(const Report& report, Paper paper, const std::vector<ChartPicture>& pictures) {
    const auto ofDocument = [](std::string_view kind) { return cat("officeDocument/2006/relationships/", kind); };
    std::vector<PackagePart> parts{
        {"[Content_Types].xml", cat(xmlDeclaration, word_parts::contentTypes)},
        {"_rels/.rels", relationships(cat(relationship("document", ofDocument("officeDocument"), "word/document.xml"),
                                          relationship("core", "package/2006/relationships/metadata/core-properties",
                                                       "docProps/core.xml")))},
        {"docProps/core.xml", wordProperties(report)},
        {"word/document.xml", wordDocument(report, paper, pictures)}};

    std::string links;
    for (const auto& [name, content] : word_parts::fixed) {
        parts.push_back({cat("word/", name, ".xml"), cat(xmlDeclaration, content)});
        links += relationship(name, ofDocument(name), cat(name, ".xml"));
    }
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const std::string file = cat("media/", pictureId(index), ".png");
        parts.push_back({cat("word/", file), pictures[index].png});
        links += relationship(pictureId(index), ofDocument("image"), file);
    }
    parts.push_back({"word/_rels/document.xml.rels", relationships(links)});
    return attempt([&] { return zipped(parts); });
}

} // namespace ncv::inline report
