#include "core/import/assembly/file_names.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_lists.h"
#include "core/import/names/word_table.h"

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

bool areDistinctNames(const std::vector<std::string>& names) {
    const std::set<std::string> distinct(names.begin(), names.end());
    return distinct.size() == names.size() && !distinct.contains("");
}

} // namespace

std::string folderNameOf(const std::string& path) {
    return std::filesystem::path(path).parent_path().filename().string();
}

std::string stemOf(const std::string& path) {
    return std::filesystem::path(path).stem().string();
}

std::vector<std::string> distinctNamesOf(const std::vector<std::string>& paths) {
    std::vector<std::string> stems;
    std::vector<std::string> folders;
    for (const std::string& path : paths) {
        stems.push_back(stemOf(path));
        folders.push_back(folderNameOf(path));
    }

    if (areDistinctNames(stems)) {
        return stems;
    }
    if (areDistinctNames(folders)) {
        return folders;
    }
    if (areDistinctNames(paths)) {
        return paths;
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
    std::vector<std::string> namesWithoutFold;
    std::vector<std::string> folders;
    for (const std::string& path : paths) {
        namesWithoutFold.push_back(foldInName(path).rest);
        folders.push_back(folderNameOf(path));
    }

    const bool namesAreAllAlike = std::ranges::count(namesWithoutFold, namesWithoutFold.front()) == std::ssize(paths);
    return namesAreAllAlike ? folders : namesWithoutFold;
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
