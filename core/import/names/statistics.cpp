#include "core/import/names/statistics.h"

#include "core/base/moments.h"
#include "core/base/numbers.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace ncv::inline import {
namespace {

struct StatisticEntry {
    Statistic statistic;
    std::string_view spellings;
};

constexpr auto statisticWords = std::to_array<StatisticEntry>({
    {Statistic::Mean, "mean|means|average|avg|μ|ø|mittelwert|mittel|durchschnitt|moyenne|media|promedio|média|total|"
                      "gesamt|overall|all|pooled|aggregate|summary|oof|平均|平均值|均值|평균"},
    {Statistic::Median, "median"},
    {Statistic::Se, "se|sem|stderr|error|err"},
    {Statistic::Sd, "sd|std|stdev|stddev|deviation|σ|standardabweichung|标准差|標準差|標準偏差|표준편차"},
    {Statistic::Variance, "variance|var"},
    {Statistic::Min, "min|minimum"},
    {Statistic::Max, "max|maximum"},
    {Statistic::Sum, "sum|total|summe|gesamt|overall|all"},
    {Statistic::Count, "count"},
});

/// The power of ten of the last digit of a number that parseNumber() takes.
int lastDigitOf(std::string_view text, DecimalMark mark) {
    int power = text.ends_with('%') ? -2 : 0;
    if (const std::size_t exponent = text.find_first_of("eE"); exponent != std::string_view::npos) {
        constexpr double largestPower = 300;
        power += static_cast<int>(
            std::clamp(parseNumber(text.substr(exponent + 1), mark).value_or(0), -largestPower, largestPower));
        text = text.substr(0, exponent);
    }
    const std::size_t point = text.find(mark == DecimalMark::Comma ? ',' : '.');
    if (point != std::string_view::npos) {
        power -= static_cast<int>(std::ranges::count_if(text.substr(point), isDigit));
    }
    return power;
}

} // namespace

std::vector<Statistic> statisticsNamed(std::string_view label) {
    std::vector<Statistic> named;
    // In "Mean ± SD" the cells start with the mean, so only the first such word counts.
    for (const Word& word : wordsOf(label)) {
        for (const StatisticEntry& entry : statisticWords) {
            if (isOneOf(word.text, entry.spellings)) {
                named.push_back(entry.statistic);
            }
        }
        if (!named.empty()) {
            return named;
        }
    }
    return {Statistic::Other};
}

bool namesExactFigure(std::string_view label) {
    const std::vector<Word> words = wordsOf(label);
    const Statistic statistic = statisticsNamed(label).front();
    return (statistic == Statistic::Mean || statistic == Statistic::Sd) &&
           hasAnyWord(words, "mean|means|average|avg|sd|std|stdev|stddev|mittelwert|durchschnitt|moyenne|promedio") &&
           !hasAnyWord(words, "weighted|macro|micro|error|err");
}

std::optional<PrintedNumber> PrintedNumber::read(std::string_view text) {
    for (const std::string_view beforeSpread : {"±", "+/-", "+-", " ("}) {
        text = trim(text.substr(0, text.find(beforeSpread)));
    }
    const DecimalMark mark = decimalMarkOf(text, DecimalMark::Point);
    const auto value = parseNumber(text, mark);
    if (!value || !std::isfinite(*value)) {
        return std::nullopt;
    }
    return PrintedNumber{*value, std::pow(10.0, lastDigitOf(text, mark))};
}

bool PrintedNumber::shows(double figure, double slack) const {
    constexpr double arithmeticError = 1e-9; // Relative. The source's program added in another order.
    return std::abs(figure - value) <= unit / 2 + slack + arithmeticError * std::abs(value);
}

std::array<PrintedNumber, 3> onEachScale(PrintedNumber number) {
    constexpr double percent = 100;
    return {number, {number.value / percent, number.unit / percent}, {number.value * percent, number.unit * percent}};
}

void NumberSample::add(PrintedNumber number, double weight) {
    // Programs drop closing zeros, so the longest number tells how all were rounded.
    finestUnit_ = values_.empty() ? number.unit : std::min(finestUnit_, number.unit);
    values_.push_back(number.value);
    weightedSum_ += weight * number.value;
    totalWeight_ += weight;
}

std::vector<double> NumberSample::figures(Statistic statistic) const {
    if (values_.size() < 2) {
        return {};
    }
    const auto n = static_cast<double>(values_.size());
    const double sum = sumOf(values_);
    const double mean = sum / n;
    const double squares = squaredDeviations(values_);

    switch (statistic) {
    case Statistic::Mean:
        return {mean, weightedSum_ / totalWeight_};
    case Statistic::Median:
        return {medianOf(values_)};
    case Statistic::Sd:
        return {std::sqrt(squares / (n - 1)), std::sqrt(squares / n)};
    case Statistic::Se:
        return {std::sqrt(squares / (n - 1) / n), std::sqrt(squares / n / n)};
    case Statistic::Variance:
        return {squares / (n - 1), squares / n};
    case Statistic::Min:
        return {std::ranges::min(values_)};
    case Statistic::Max:
        return {std::ranges::max(values_)};
    case Statistic::Sum:
        return {sum};
    case Statistic::Count:
        return {n};
    case Statistic::Other:
        break;
    }
    return {};
}

bool NumberSample::isSummedUpBy(PrintedNumber number, Statistic statistic) const {
    const double off = statistic == Statistic::Sum ? slack() * static_cast<double>(size()) : slack();
    return std::ranges::any_of(figures(statistic), [&](double figure) { return number.shows(figure, off); });
}

} // namespace ncv::inline import
