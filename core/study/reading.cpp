#include "core/study/reading.h"

#include <algorithm>
#include <iterator>

namespace ncv {
namespace {

template <typename T>
void appendNew(std::vector<T>& items, const std::vector<T>& more) {
    const auto before = std::ssize(items);
    for (const T& item : more) {
        if (std::find(items.begin(), items.begin() + before, item) == items.begin() + before) {
            items.push_back(item);
        }
    }
}

} // namespace

void Reading::merge(const Reading& other) {
    appendNew(sources, other.sources);
    appendNew(leftOut, other.leftOut);
    appendNew(notes, other.notes);
}

} // namespace ncv
