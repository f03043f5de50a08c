#pragma once

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/place.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>

namespace ncv::inline study {

/// Empty, a finite number, or text that is not valid yet and is kept as it was typed.
class Cell {
public:
    Cell() = default;
    Cell(double number) : content_(number) {}
    static Cell invalid(std::string text) {
        Cell cell;
        cell.content_ = std::move(text);
        return cell;
    }

    bool isEmpty() const { return std::holds_alternative<std::monostate>(content_); }
    bool isInvalid() const { return std::holds_alternative<std::string>(content_); }
    std::optional<double> number() const {
        if (const double* value = std::get_if<double>(&content_)) {
            return *value;
        }
        return std::nullopt;
    }
    /// The number at full precision, or the text as typed.
    std::string text() const;

    bool operator==(const Cell&) const = default;

private:
    std::variant<std::monostate, double, std::string> content_;
};

/// Empty for a missing value, and invalid for any other text that is not a score, or not a fold size.
Cell scoreCell(std::string_view text, DecimalMark mark);
Cell sizeCell(std::string_view text, DecimalMark mark);

/// For typing, where either mark is welcome. `habit` settles "1,234" only for those who write decimal commas;
/// for others it stays invalid, since a wrong guess would be off by a factor of 1000.
Cell typedScoreCell(std::string_view text, DecimalMark habit);
Cell typedSizeCell(std::string_view text, DecimalMark habit);

/// The refusals of text that gave an invalid cell.
Diagnostic whyNotScore(std::string_view text, Place place = {});
Diagnostic whyNotSize(std::string_view text, Place place = {});

} // namespace ncv::inline study
