#pragma once

#include <cstddef>

namespace ncv {

/// Asks the system to back a large block, not yet written to, with huge pages. Filling it then takes fewer page
/// faults, and jumping about in it fewer misses. It is only advice.
void preferHugePages(void* block, std::size_t bytes);

template <typename Container>
void reserveInHugePages(Container& container, std::size_t count) {
    container.reserve(count);
    preferHugePages(container.data(), count * sizeof(typename Container::value_type));
}

} // namespace ncv
