#include "core/study/reading.h"

#include <algorithm>
#include <iterator>

namespace ncv::inline study {
namespace {

/// Appends those of `more` that were not among the items before. Equal ones within `more` are all kept.
template <typename T>
void appendNew(std::vector<T>& items, const std::vector<T>& more) {
    append(items, filtered(more, [&](const T& item) { return !contains(items, item); }));
}

} // namespace

void Reading::merge(const Reading& other) {
    const auto isReadAgain = [&](const std::string& name) {
        return std::ranges::count(other.sources, name, &SourceRecord::name) > 0;
    };
    const auto isOpenedAgain = [&](const ImportOrigin& old) {
        return std::ranges::count(other.origins, old.paths, &ImportOrigin::paths) > 0;
    };
    if (std::ranges::any_of(origins, isOpenedAgain)) {
        if (std::ranges::all_of(sources, isReadAgain, &SourceRecord::name)) {
            *this = other;
            return;
        }
        std::erase_if(leftOut, [&](const Omission& omission) { return isReadAgain(omission.place.source); });
    }

    scores += other.scores;
    predictions += other.predictions;
    appendNew(sources, other.sources);
    appendNew(leftOut, other.leftOut);
    appendNew(notes, other.notes);
    std::erase_if(origins, isOpenedAgain);
    origins.insert(origins.end(), other.origins.begin(), other.origins.end());
    if (arguments != other.arguments) {
        arguments.insert(arguments.end(), other.arguments.begin(), other.arguments.end());
    }
}

} // namespace ncv::inline study
