#include "core/import/assembly/spellings.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <string_view>

namespace ncv::inline import {
namespace {

std::string withPlainSpaces(std::string_view name) {
    std::string plain;
    for (const Character& character : charactersOf(name)) {
        const bool isOtherBlank = character.bytes.size() > 1 && isBlank(character.code);
        plain += isOtherBlank ? " " : character.bytes;
    }
    return plain;
}

std::string keyOfName(std::string_view name) {
    return caseFolded(name.ends_with('.') ? name.substr(0, name.size() - 1) : name);
}

} // namespace

std::string Spellings::of(const std::string& name) {
    if (name.empty()) {
        return {};
    }
    const auto [entry, isNew] = bySpelling_.try_emplace(name);
    if (!isNew) {
        return entry->second;
    }
    const std::string plain = withPlainSpaces(name);
    entry->second = mode_ == Mode::Join ? byKey_.try_emplace(keyOfName(plain), plain).first->second : plain;
    if (entry->second != plain) {
        joined_.push_back(cat(inQuotes(plain), " as ", inQuotes(entry->second)));
    }
    return entry->second;
}

std::optional<Diagnostic> Spellings::note() const {
    if (joined_.empty()) {
        return std::nullopt;
    }
    return Diagnostic::note("names_joined", cat("Names that are spelled alike and share no fold were read as one: ",
                                                listInWords(joined_), "."));
}

} // namespace ncv::inline import
