#pragma once

#include "core/base/place.h"
#include "core/import/names/statistics.h"
#include "core/import/read_options.h"
#include "core/study/study.h"

#include <array>
#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline import {

/// What the scores of a study are like, to judge the numbers that stood beside them in the source.
class ScoreProfile {
public:
    explicit ScoreProfile(const Study& study);

    /// isSummary(), isSpread() and isScore() allow for a number that is written as a percentage, or without its sign.
    /// Rounded scores leave a figure open by some slack, of which only `mostSlack` counts.
    bool isSummary(PrintedNumber number, double mostSlack = 1) const;
    bool isSpread(PrintedNumber number) const;
    bool isScore(PrintedNumber number) const;
    /// Whether the number could be one more of the outer scores, by its size and its digits.
    bool resemblesScores(PrintedNumber number) const;

    /// Whether the number's digits are so fine beside the scores' range that it would not equal their mean by chance.
    bool resolvesScores(PrintedNumber number) const;
    /// Whether some outer scores are written without fractions, so that a whole number could be one.
    bool hasWholeScores() const;

private:
    /// A figure's magnitude, and how far the rounding of the scores may have moved it.
    struct Figure {
        double magnitude = 0;
        double slack = 0;
    };
    /// Figures in ascending order.
    struct Figures {
        std::vector<Figure> all;
        double widestSlack = 0;

        void add(double figure, double slack);
        bool has(PrintedNumber number, double mostSlack) const;
    };
    struct Range {
        double low = 0;
        double high = 0;
        double unit = 1;
    };

    bool isNearScores(PrintedNumber number) const;
    /// Whether the figures have the number, on whichever scale it is written.
    bool isAmong(const Figures& figures, PrintedNumber number, double mostSlack) const;
    void addSummaries(const NumberSample& sample);
    void addOuterScores(const NumberSample& sample);

    Figures summaries_;
    Figures spreads_;
    Figures scores_;
    std::vector<Range> ranges_;
};

/// One column of a series, weighted by the sizes of the folds. With `repeat`, only the folds of that repeat.
NumberSample sampleOf(const Model& model, std::size_t metric, Field field, const std::string* repeat = nullptr);

/// What people multiply an SD or an SE by for a margin: 1.96, or 2 for short.
inline constexpr std::array marginFactors{1.0, 1.96, 2.0};

} // namespace ncv::inline import
