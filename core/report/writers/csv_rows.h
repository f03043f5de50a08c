#pragma once

#include "core/base/formula_guard.h"
#include "core/base/text.h"
#include "core/stats/data_sets/friedman.h"
#include "core/stats/folds/comparison.h"
#include "core/stats/folds/summary.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline report {

/// Builds a CSV table row by row. An interval or a test fills several fields, which stay empty if it is absent.
class CsvRows {
public:
    CsvRows() = default;
    explicit CsvRows(std::string_view header) : text_(cat(header, "\n")) {}

    template <typename... Fields>
    void add(const Fields&... fields) {
        extendRow(fields...);
        endRow();
    }

    template <typename... Fields>
    void extendRow(const Fields&... fields) {
        ((put(fields), text_ += ','), ...);
    }

    void endRow() { text_.back() = '\n'; }
    std::string take() { return std::move(text_); }

private:
    void put(std::string_view field) {
        const std::string safe = guarded(field);
        // Semicolons and tabs are quoted too, because some spreadsheets split on them.
        const bool needsQuotes = safe.find_first_of(",;\"\n\r\t|") != std::string::npos;
        text_ += needsQuotes ? cat('"', replaceAll(safe, "\"", "\"\""), '"') : safe;
    }
    void put(double number) { text_ += exactText(number); }
    void put(std::size_t number) { text_ += cat(number); }
    void put(int number) { text_ += cat(number); }
    template <typename T>
    void put(const std::optional<T>& value) {
        if (value) {
            put(*value);
        }
    }
    void put(const Figure& figure) { put(figure.value); }
    void put(const std::optional<Interval>& interval) { putMembers(interval, {&Interval::low, &Interval::high}); }
    void put(const Maybe<Interval>& interval) { put(interval.value); }
    void put(const Maybe<Fits>& fits) { putMembers(fits.value, {&Fits::search, &Fits::total}); }
    void put(const std::optional<TTest>& test) { putMembers(test, {&TTest::t, &TTest::p, &TTest::pHolm}); }
    void put(const std::optional<FTest>& test) { putMembers(test, {&FTest::f, &FTest::p}); }
    void put(const std::optional<FriedmanTest>& test) {
        putMembers(test, {&FriedmanTest::chiSquared, &FriedmanTest::p, &FriedmanTest::f, &FriedmanTest::pOfF});
    }
    void put(const std::optional<Probabilities>& probabilities) {
        putMembers(probabilities, {&Probabilities::aBetter, &Probabilities::equivalent, &Probabilities::bBetter});
    }

    /// One field for each member.
    template <typename T>
    void putMembers(const std::optional<T>& record, std::initializer_list<double T::*> members) {
        for (const auto member : members) {
            if (record) {
                put((*record).*member);
            }
            text_ += ',';
        }
        text_.pop_back();
    }

    std::string text_;
};

} // namespace ncv::inline report
