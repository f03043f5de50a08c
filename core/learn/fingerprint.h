#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace ncv::inline learn {

/// Tells whether some content has changed. It is no protection against forgery.
class Fingerprint {
public:
    Fingerprint& add(std::string_view bytes);

    template <typename Number>
    Fingerprint& addNumbers(std::span<const Number> numbers) {
        return add({reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()});
    }

    std::string text() const;

private:
    std::uint64_t hash_ = 0;
};

} // namespace ncv::inline learn
