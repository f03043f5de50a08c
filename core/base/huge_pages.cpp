#include "core/base/huge_pages.h"

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace ncv {

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    if (std::align(hugePage, hugePage, block, bytes) != nullptr) {
        madvise(block, bytes / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

} // namespace ncv
