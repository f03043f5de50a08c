#include "core/import/predictions/prediction_mapping.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/names/prediction_names.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

constexpr std::size_t mostRowsAboveHeader = 20;
constexpr std::size_t fewestPredictedRows = 4;

bool isBlankRow(const Grid& grid, std::size_t row) {
    return std::ranges::all_of(indices(grid.width(row)),
                               [&](std::size_t column) { return grid.text(row, column).empty(); });
}

/// With a sure name for the truth, the other columns may be named after models alone.
bool isHeaderOfPredictions(const Grid& grid, std::size_t row) {
    TruthName truth = TruthName::None;
    bool namesOutput = false;
    bool namesMetric = false;
    bool namesFold = false;
    std::vector<std::string> names;
    for (std::size_t column = 0; column < grid.width(row); ++column) {
        const std::string_view name = names.emplace_back(grid.text(row, column));
        if (looksNumeric(name) && contains(name, '.') && !name.ends_with(".0")) {
            return false;
        }
        const std::optional<OutputName> output = outputNameOf(name);
        truth = std::max(truth, namesTidyPrediction(name) ? TruthName::Possible : truthNameOf(name));
        namesOutput =
            namesOutput || (output && output->kind != OutputName::Kind::Score && !namesOnlyMetric(output->model));
        namesMetric = namesMetric || (!output && !understand(name).metric.empty() && lowerCase(name) != "error");
        namesFold = namesFold || understand(name).topic == Topic::Fold;
    }

    if (namesTimesAndRisks(names)) {
        return true;
    }

    // A table of folds may have a column "target" too, but not this many rows for it.
    constexpr std::size_t mostRowsOfFolds = 50;
    const bool isLong = grid.rows() > mostRowsOfFolds;
    if (namesMetric && !(namesOutput && (isLong || (truth == TruthName::Compound && !namesFold)))) {
        return false;
    }
    if (truth <= TruthName::Compound) {
        return namesOutput && (isLong || (!namesFold && grid.width(row) > 1));
    }
    return grid.width(row) > 1 && (truth == TruthName::Sure || namesOutput || (namesFold && isLong));
}

bool repeatsHeader(const Grid& grid, std::size_t row, std::size_t header) {
    return std::ranges::none_of(indices(grid.width(header)), [&](std::size_t column) {
        return grid.text(row, column) != grid.text(header, column);
    });
}

Frame frameUnder(const std::shared_ptr<const Grid>& grid, std::size_t header) {
    Frame frame{.grid = grid, .hasHeader = true, .namesPredictions = true};

    // R's write.table() gives the rows' names no header.
    const std::size_t width = grid->width(header);
    const std::size_t shift = grid->width(header + 1) == width + 1 && !grid->text(header + 1, width).empty() ? 1 : 0;
    frame.names.resize(shift);
    for (std::size_t column = 0; column < width; ++column) {
        frame.names.emplace_back(grid->text(header, column));
        frame.headerCells.push_back({frame.names.back(), grid->origin(header, column)});
    }
    frame.columns = transformed(indices(frame.names.size()));

    for (std::size_t row = 0; row < grid->rows(); ++row) {
        if (isBlankRow(*grid, row) || repeatsHeader(*grid, row, header)) {
            continue;
        }
        if (row < header) {
            frame.dismissRow(row, OmissionReason::Remark, std::string(grid->text(row, 0)));
            continue;
        }
        if (!frame.defect && !grid->text(row, frame.names.size()).empty()) {
            frame.defect = Diagnostic::refusal(
                codes::damagedInput, cat("The row has ", grid->width(row), " cells, but the header has ", width, "."),
                {"Put quotation marks around text or numbers that hold the separator."}, grid->placeOfRow(row));
        }
        frame.rows.push_back(row);
    }
    return frame;
}

} // namespace

std::optional<Frame> predictionFrameOf(const std::shared_ptr<const Grid>& grid) {
    for (std::size_t row = 0; row < mostRowsAboveHeader && row + fewestPredictedRows < grid->rows(); ++row) {
        if (isHeaderOfPredictions(*grid, row)) {
            Frame frame = frameUnder(grid, row);
            const bool holdsPredictions =
                frame.rows.size() >= fewestPredictedRows && guessPredictionMapping(frame, {}).has_value();
            return holdsPredictions ? std::optional(std::move(frame)) : std::nullopt;
        }
    }
    return std::nullopt;
}

} // namespace ncv::inline import
