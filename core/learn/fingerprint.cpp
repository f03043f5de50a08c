#include "core/learn/fingerprint.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace ncv::inline learn {

Fingerprint& Fingerprint::add(std::string_view bytes) {
    hash_ = XXH3_64bits_withSeed(bytes.data(), bytes.size(), hash_);
    return *this;
}

std::string Fingerprint::text() const {
    return fmt::format("{:016x}", hash_);
}

} // namespace ncv::inline learn
