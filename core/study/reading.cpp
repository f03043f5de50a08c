#include "core/study/reading.h"

#include <algorithm>
#include <iterator>

namespace ncv {
namespace {

/// Appends those of `more` that were not among the items before. Equal ones within `more` are all kept.
template <typename T>
void appendNew(std::vector<T>& items, const std::vector<T>& more) {
    const auto oldCount = std::ssize(items);
    for (const T& item : more) {
        const auto oldEnd = items.begin() + oldCount;
        if (std::find(items.begin(), oldEnd, item) == oldEnd) {
            items.push_back(item);
        }
    }
}

} // namespace

void Reading::merge(const Reading& other) {
    scores += other.scores;
    predictions += other.predictions;
    appendNew(sources, other.sources);
    appendNew(leftOut, other.leftOut);
    appendNew(notes, other.notes);
    for (const ImportOrigin& origin : other.origins) {
        std::erase_if(origins, [&](const ImportOrigin& old) { return old.paths == origin.paths; });
        origins.push_back(origin);
    }
    if (arguments != other.arguments) {
        arguments.insert(arguments.end(), other.arguments.begin(), other.arguments.end());
    }
}

} // namespace ncv
