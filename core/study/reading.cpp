#include "core/study/reading.h"

#include "core/base/ranges.h"

#include <algorithm>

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
        return contains(other.sources, name, &SourceRecord::name);
    };
    const auto isOpenedAgain = [&](const ImportOrigin& old) {
        return contains(other.origins, old.paths, &ImportOrigin::paths);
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
    append(origins, other.origins);
    if (arguments != other.arguments) {
        append(arguments, other.arguments);
    }
}

} // namespace ncv::inline study
