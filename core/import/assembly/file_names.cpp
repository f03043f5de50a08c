#include "core/import/assembly/file_names.h"

#include "core/base/result.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <set>

namespace ncv {

std::vector<std::string> namesAfter(const std::vector<std::string>& paths) {
    using Path = std::filesystem::path;
    const std::array<std::string (*)(const Path&), 3> ways{
        [](const Path& path) { return path.stem().string(); },
        [](const Path& path) { return path.parent_path().filename().string(); },
        [](const Path& path) { return path.string(); }};
    for (const auto way : ways) {
        std::vector<std::string> names;
        std::ranges::transform(paths, std::back_inserter(names), [&](const std::string& path) { return way(path); });
        if (std::set(names.begin(), names.end()).size() == paths.size() && std::ranges::count(names, "") == 0) {
            return names;
        }
    }
    throw Refusal("repeated_file", "The same file is given twice.", {"Name each file once."});
}

FoldMention foldInName(const std::string& path) {
    const std::string stem = std::filesystem::path(path).stem().string();
    const std::size_t digits = stem.find_last_not_of("0123456789") + 1;
    const std::string rest = stem.substr(0, digits);
    return foldMentionedIn(stem).value_or(FoldMention{
        "", stem.substr(digits), digits == stem.size() ? "" : rest.substr(0, rest.find_last_not_of("_-. ") + 1)});
}

std::vector<std::string> groupsOf(const std::vector<std::string>& paths) {
    std::vector<std::string> rests;
    std::vector<std::string> folders;
    for (const std::string& path : paths) {
        rests.push_back(foldInName(path).rest);
        folders.push_back(std::filesystem::path(path).parent_path().filename().string());
    }
    return std::ranges::count(rests, rests.front()) < std::ssize(rests) ? rests : folders;
}

} // namespace ncv
