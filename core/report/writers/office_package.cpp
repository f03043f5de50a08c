#include "core/report/writers/office_package.h"

#include "core/base/result.h"
#include "core/base/text.h"

#include <zip.h>

#include <memory>
#include <tuple>

namespace ncv {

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

} // namespace ncv
