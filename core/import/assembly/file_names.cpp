#include "core/import/assembly/file_names.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {} // namespace

std::string folderNameOf(const std::string& path) {
    return std::filesystem::path(path).parent_path().filename().string();
}

std::string stemOf(const std::string& path) {
    return std::filesystem::path(path).stem().string();
}

std::vector<std::string> distinctNamesOf(const std::vector<std::string>& paths) {
    for (const auto& names : {transformed(paths, stemOf), transformed(paths, folderNameOf), paths}) {
        if (const std::set<std::string> distinct = setOf(names);
            distinct.size() == names.size() && !distinct.contains("")) {
            return names;
        }
    }
    throw Refusal("repeated_file", "The same file is given twice.", {"Name each file once."});
}

FoldMention foldInName(const std::string& path) {
    const std::string stem = stemOf(path);
    if (auto mention = foldMentionedIn(stem)) {
        return std::move(*mention);
    }

    // Where nothing is found, npos + 1 is 0.
    const std::size_t numberStart = stem.find_last_not_of("0123456789") + 1;
    if (numberStart == stem.size()) {
        return {};
    }
    std::string rest = stem.substr(0, numberStart);
    rest.erase(rest.find_last_not_of("_-. ") + 1);
    return {.fold = stem.substr(numberStart), .rest = std::move(rest)};
}

std::vector<std::string> modelNamesOf(const std::vector<std::string>& paths) {
    const auto withoutFold = transformed(paths, [](const std::string& path) { return foldInName(path).rest; });
    return setOf(withoutFold).size() == 1 ? transformed(paths, folderNameOf) : withoutFold;
}

bool namesSelectionPart(const std::string& stem, const std::vector<std::string>& paths) {
    const auto saysSelection = [](std::string_view name) { return hasAnyWord(name, "inner|train|training"); };
    if (!saysSelection(stem)) {
        return false;
    }
    // What the name has beside words of scores and tuning must be in the other's too.
    const auto ownWords = [](std::string_view name) {
        std::set<std::string> own;
        for (const Word& word : wordsOf(name)) {
            if (understand(word.text).topic == Topic::Unknown && !isOneOf(word.text, words::filler)) {
                own.insert(word.text);
            }
        }
        return own;
    };
    return std::ranges::any_of(paths, [&](const std::string& path) {
        const std::string other = stemOf(path);
        return !saysSelection(other) && std::ranges::includes(ownWords(other), ownWords(stem));
    });
}

} // namespace ncv::inline import
