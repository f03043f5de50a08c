#include "core/learn/param_grid.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace ncv::inline learn {
namespace {

Diagnostic malformedGrid(std::string_view text) {
    return Diagnostic::refusal(
        "malformed_grid", cat("The grid ", inQuotes(text), " is not valid."),
        {"Give values of at least 0, such as 0.01,0.1,1, or powers of ten, such as log:-3:3:13."});
}

Diagnostic gridTooLong() {
    return Diagnostic::pastLimit("The grid has", limits::gridValues, "values", "A few dozen are enough.");
}

/// Absent unless every part is a finite number. A comma within a part is a decimal mark.
std::optional<std::vector<double>> parseFiniteNumbers(const std::vector<std::string_view>& parts) {
    std::vector<double> values;
    for (const std::string_view part : parts) {
        const std::optional<double> value =
            parseNumber(part, contains(part, ',') ? DecimalMark::Comma : DecimalMark::Point);
        if (!value || !std::isfinite(*value)) {
            return std::nullopt;
        }
        values.push_back(*value);
    }
    return values;
}

/// As NumPy's, it ends at exactly `last`.
std::vector<double> linspace(double first, double last, std::size_t count) {
    std::vector<double> values{first};
    const double step = (last - first) / static_cast<double>(std::max<std::size_t>(count - 1, 1));
    for (std::size_t index = 1; index < count; ++index) {
        values.push_back(index + 1 == count ? last : first + static_cast<double>(index) * step);
    }
    return values;
}

/// Reads "KIND:FIRST:LAST:COUNT".
Result<std::vector<double>> parseRange(std::string_view text) {
    const std::string_view kind = text.substr(0, text.find(':'));
    const auto numbers = parseFiniteNumbers(split(text.substr(kind.size() + 1), ':'));
    if (!isOneOf(kind, "log|geom|lin") || !numbers || numbers->size() != 3) {
        return malformedGrid(text);
    }
    const double count = (*numbers)[2];
    if (count < 1 || count != std::floor(count)) {
        return malformedGrid(text);
    }
    if (count > limits::gridValues) {
        return gridTooLong();
    }

    const auto position = [&](double end) { return kind == "geom" ? std::log10(end) : end; };
    std::vector<double> values =
        linspace(position((*numbers)[0]), position((*numbers)[1]), static_cast<std::size_t>(count));
    for (double& value : values) {
        value = kind == "lin" ? value : std::pow(10.0, value);
    }
    if (kind == "geom") {
        values.back() = (*numbers)[1];
        values.front() = (*numbers)[0];
    }
    return values;
}

/// Reads values between commas, or between semicolons if there are any.
Result<std::vector<double>> parseListedGrid(std::string_view text) {
    const auto values = parseFiniteNumbers(split(text, contains(text, ';') ? ';' : ','));
    if (!values) {
        return malformedGrid(text);
    }
    if (values->size() > limits::gridValues) {
        return gridTooLong();
    }
    return *values;
}

} // namespace

std::string GridRange::text() const {
    if (steps == 1) {
        return exactText(from);
    }
    const auto isPowerOfTen = [](double value) {
        constexpr double roundingError = 1e-12;
        return value > 0 && std::abs(std::log10(value) - std::round(std::log10(value))) < roundingError;
    };
    if (spacing == Spacing::Logarithmic && isPowerOfTen(from) && isPowerOfTen(to)) {
        return cat("log:", std::lround(std::log10(from)), ":", std::lround(std::log10(to)), ":", steps);
    }
    return cat(spacing == Spacing::Linear ? "lin:" : "geom:", exactText(from), ":", exactText(to), ":", steps);
}

Result<std::vector<double>> parseGrid(std::string_view text) {
    text = trim(text);
    auto grid = contains(text, ':') ? parseRange(text) : parseListedGrid(text);
    const Hyperparameter any;
    if (grid && !std::ranges::all_of(
                    *grid, [&](double value) { return value == 0 || (value >= any.least && value <= any.most); })) {
        return malformedGrid(text);
    }
    return grid;
}

Result<std::vector<double>> parseGrid(std::string_view text, const Hyperparameter& parameter,
                                      std::string_view learner) {
    Result<std::vector<double>> grid = parseGrid(text);
    if (!grid) {
        return grid;
    }
    if (parameter.isWhole && contains(text, ':')) {
        std::ranges::transform(*grid, grid->begin(), [](double value) { return std::round(value); });
        grid->erase(std::ranges::unique(*grid).begin(), grid->end());
    }

    for (const double value : *grid) {
        const bool isInRange =
            (value >= parameter.least && value <= parameter.most) || (value == 0 && parameter.takesZero);
        if (isInRange && (!parameter.isWhole || value == std::floor(value))) {
            continue;
        }
        std::string advice =
            cat("Give ", parameter.isWhole ? "whole numbers" : "values", " from ",
                exactText(parameter.takesZero ? 0 : parameter.least), " to ", exactText(parameter.most), ".");
        if (value == 0 && !parameter.isWhole) {
            advice =
                "Use a small value instead, such as 0.0001. With decimal commas, put semicolons between the values.";
        }
        return Diagnostic::refusal(
            "malformed_grid", cat(learner, " cannot take ", exactText(value), " for ", parameter.name, "."), {advice});
    }
    return grid;
}

std::string parameterText(double value) {
    constexpr int digits = 6;
    return settingText(value, digits);
}

std::vector<Candidate> candidatesOf(const std::vector<TunedParameter>& parameters) {
    std::vector<Candidate> candidates(1);
    for (const TunedParameter& parameter : parameters) {
        for (const Candidate& shorter : std::exchange(candidates, {})) {
            for (const double value : parameter.values) {
                candidates.emplace_back(shorter)[parameter.name] = value;
            }
        }
    }
    return candidates;
}

std::vector<std::vector<std::size_t>> pathsAlong(std::span<const Candidate> candidates, const std::string& parameter) {
    std::map<Candidate, std::vector<std::size_t>> byOthers;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        Candidate others = candidates[index];
        others.erase(parameter);
        byOthers[others].push_back(index);
    }
    std::vector<std::vector<std::size_t>> paths;
    for (auto& [others, path] : byOthers) {
        std::ranges::stable_sort(path, {}, [&](std::size_t index) { return candidates[index].at(parameter); });
        paths.push_back(std::move(path));
    }
    return paths;
}

} // namespace ncv::inline learn
