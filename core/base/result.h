#pragma once

#include "core/base/diagnostic.h"
#include "core/base/place.h"

#include <exception>
#include <string>
#include <utility>
#include <variant>

namespace ncv {

/// A value, or the refusal that says why there is none.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Diagnostic refusal) : content_(std::move(refusal)) {}

    explicit operator bool() const { return std::holds_alternative<T>(content_); }
    T& operator*() { return std::get<T>(content_); }
    const T& operator*() const { return std::get<T>(content_); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Diagnostic& error() const { return std::get<Diagnostic>(content_); }

private:
    std::variant<T, Diagnostic> content_;
};

/// Carries a refusal out of nested parsers. Entry points turn it into a Result with `attempt`.
class Refusal : public std::exception {
public:
    explicit Refusal(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
    Refusal(std::string code, std::string sentence, Remedy remedy = {}, Place place = {})
        : Refusal(Diagnostic::refusal(std::move(code), std::move(sentence), std::move(remedy), std::move(place))) {}

    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return diagnostic_.sentence.c_str(); }

private:
    Diagnostic diagnostic_;
};

/// Runs `work`, and returns its value or the refusal that it threw.
template <typename Work>
auto attempt(Work&& work) -> Result<decltype(work())> {
    try {
        return std::forward<Work>(work)();
    } catch (const Refusal& refusal) {
        return refusal.diagnostic();
    }
}

/// As `attempt`, but a refusal names `source` as its place.
template <typename Work>
auto attemptOn(const std::string& source, Work&& work) -> Result<decltype(work())> {
    auto result = attempt(std::forward<Work>(work));
    if (!result) {
        return result.error().inSource(source);
    }
    return result;
}

/// The value, or else throws the refusal. For use within `attempt`.
template <typename T>
T orRefuse(Result<T> result) {
    if (!result) {
        throw Refusal(result.error());
    }
    return std::move(*result);
}

} // namespace ncv
