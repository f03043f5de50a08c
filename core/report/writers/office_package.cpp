#include "core/report/writers/office_package.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"

#include <zip.h>

#include <tuple>

namespace ncv::inline report {

namespace {

const xmlChar* xmlCharacters(const char* text) {
    return reinterpret_cast<const xmlChar*>(text);
}

/// XML cannot hold control characters, nor U+FFFE and U+FFFF, even escaped.
std::string fitForXml(std::string_view text) {
    std::string clean;
    for (const Character& character : charactersOf(text)) {
        const bool isForbidden = character.code < ' ' || character.code == 0xFFFE || character.code == 0xFFFF;
        appendCharacter(clean, isForbidden ? U' ' : character.code);
    }
    return clean;
}

} // namespace

XmlElement add(XmlElement parent, const char* name, XmlAttributeList attributes, std::string_view text) {
    XmlElement child = xmlAddChild(parent, xmlNewDocNode(parent->doc, nullptr, xmlCharacters(name), nullptr));
    for (const auto& [key, value] : attributes) {
        xmlNewProp(child, xmlCharacters(key), xmlCharacters(fitForXml(value).c_str()));
    }
    xmlNodeAddContent(child, xmlCharacters(fitForXml(text).c_str()));
    return child;
}

XmlPart::XmlPart(const char* rootName, XmlAttributeList attributes) : document_(xmlNewDoc(nullptr), xmlFreeDoc) {
    document_->standalone = 1;
    add(reinterpret_cast<XmlElement>(document_.get()), rootName, attributes); // libxml2 takes a document for a node.
}

std::string XmlPart::text() const {
    xmlChar* bytes = nullptr;
    int size = 0;
    xmlDocDumpMemoryEnc(document_.get(), &bytes, &size, "UTF-8");
    const std::unique_ptr<xmlChar, xmlFreeFunc> owned(bytes, xmlFree);
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

std::string zipped(const std::vector<PackagePart>& parts) {
    const auto check = [](bool succeeded) {
        if (!succeeded) {
            throw Refusal("internal", "The file could not be packed.", {"Free some memory, and try again."});
        }
    };
    const std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> buffer(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    check(buffer != nullptr);
    std::unique_ptr<zip_t, void (*)(zip_t*)> archive(zip_open_from_source(buffer.get(), ZIP_TRUNCATE, nullptr),
                                                     zip_discard);
    check(archive != nullptr);
    zip_source_keep(buffer.get()); // The archive now holds the other reference.

    constexpr zip_uint16_t firstOfJanuary1980 = 0x21; // A fixed date, so that one report always gives the same bytes.
    for (const PackagePart& part : parts) {
        zip_source_t* content = zip_source_buffer(archive.get(), part.bytes.data(), part.bytes.size(), 0);
        const zip_int64_t index = content != nullptr ? zip_file_add(archive.get(), part.name.c_str(), content, 0) : -1;
        check(index >= 0);
        zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, firstOfJanuary1980, 0);
    }
    check(zip_close(archive.get()) == 0);
    std::ignore = archive.release(); // Closing has freed it.

    zip_stat_t facts;
    check(zip_source_stat(buffer.get(), &facts) == 0 && zip_source_open(buffer.get()) == 0);
    std::string bytes(facts.size, '\0');
    check(zip_source_read(buffer.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    zip_source_close(buffer.get());
    return bytes;
}

std::string relationship(std::string_view id, std::string_view type, std::string_view target) {
    return cat(R"(<Relationship Id=")", id, R"(" Type="http://schemas.openxmlformats.org/)", type, R"(" Target=")",
               target, R"("/>)");
}

std::string relationships(std::string_view entries) {
    return cat(xmlDeclaration,
               R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)", entries,
               "</Relationships>");
}

} // namespace ncv::inline report
