#pragma once

#include <stdexcept>
#include <string>
#include <utility>
#include <variant>

namespace ncv {

/// Why something could not be done, in sentences for the user: the place, the cause and the remedy.
struct Error {
    std::string message;
};

/// A value, or the reason why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return std::holds_alternative<T>(content_); }
    T& operator*() { return std::get<T>(content_); }
    const T& operator*() const { return std::get<T>(content_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<Error>(content_); }

private:
    std::variant<T, Error> content_;
};

/// Carries an Error out of nested parsers. Entry points turn it into a Result with `attempt`.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename Work>
auto attempt(Work&& work) -> Result<decltype(work())> {
    try {
        return std::forward<Work>(work)();
    } catch (const Refusal& refusal) {
        return Error{refusal.what()};
    }
}

template <typename T>
T orRefuse(Result<T> result) {
    if (!result) {
        throw Refusal(result.error().message);
    }
    return std::move(*result);
}

} // namespace ncv
