#pragma once

#include "core/read/layout/frame.h"

namespace ncv {

/// The tables in a grid, in order. Tables that differ only in a heading, such as a model's name, become one.
std::vector<Frame> findFrames(const std::shared_ptr<const Grid>& grid);

/// Joins tables with the same columns into one whose first column, "model", holds each one's title.
std::vector<Frame> stackedByTitle(std::vector<Frame> frames);

constexpr std::string_view meansOnlyMessage =
    "The input holds summaries, such as a mean and an SD for each model, but not the score of each outer fold. "
    "Intervals and tests need the per-fold scores: save those instead.";

/// What to tell a user whose print lacks rows.
std::string cutRowsMessage(std::string_view place);
Note hiddenColumnsNote();

} // namespace ncv
