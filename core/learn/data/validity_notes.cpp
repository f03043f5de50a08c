#include "core/learn/data/data_notes.h"

#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/time_order.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>

namespace ncv::inline learn {
namespace {

/// Names the first row that is a copy, and the row that it copies.
std::string exampleOfCopy(const DataFile& file, const EncodedData& data) {
    // Cases are numbered as they first come, so up to the first copy each row has its own index.
    std::uint32_t copy = 0;
    while (data.copies[copy] == copy) {
        ++copy;
    }
    const auto lineOf = [&](std::uint32_t row) { return file.table().lines[data.fileRows[row]]; };
    return cat("as row ", lineOf(copy), " is of row ", lineOf(data.copies[copy]));
}

std::optional<Diagnostic> duplicateRowsNote(const DataFile& file, const EncodedData& data,
                                            std::span<const RowSet> heldOut) {
    if (data.copies.empty()) {
        return std::nullopt;
    }
    const std::string finding = cat(withThousands(data.copiedRows()), " of ", counted(data.rows(), "row"),
                                    " are exact copies of others, ", exampleOfCopy(file, data), ". ");
    if (data.copiesAreGroups()) {
        return Diagnostic::note({"duplicate_rows", "Some rows are copies of others"},
                                cat(finding, "Each was kept in the same fold as its original."));
    }

    std::map<std::uint32_t, const RowSet*> foldOfCase;
    for (const RowSet& fold : heldOut) {
        for (const std::uint32_t row : fold) {
            if (foldOfCase.try_emplace(data.copies[row], &fold).first->second != &fold) {
                return Diagnostic::note(
                    {"duplicate_rows", "Some rows are copies of others"},
                    cat(finding, "Some fall into other folds than their originals, so the scores may be far too good."),
                    {"If they are one case, keep one of each."});
            }
        }
    }
    return std::nullopt;
}

/// How much more alike the targets of neighbouring rows are than those of any two: 0 for not at all, and 1 for equal.
/// A table that is just sorted by its target gives 0, since that is no sign of time.
double likenessOfNeighbours(const EncodedData& data, const RowSet& order) {
    const auto distance = [&](std::uint32_t a, std::uint32_t b) {
        const double difference = data.y[a] - data.y[b];
        return !data.outcome.isClasses() ? difference * difference : static_cast<double>(difference != 0);
    };
    double near = 0;
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t index = 1; index < order.size(); ++index) {
        near += distance(order[index - 1], order[index]);
        rises += data.y[order[index]] > data.y[order[index - 1]] ? 1U : 0U;
        falls += data.y[order[index]] < data.y[order[index - 1]] ? 1U : 0U;
    }
    if (rises == 0 || falls == 0 || rises + falls < 2 * data.outcome.classes()) {
        return 0;
    }

    const RowSet some = spreadRows(data);
    constexpr std::size_t stride = 7; // Saves time, and pairs every row with enough others.
    double far = 0;
    double pairs = 0;
    for (std::size_t a = 0; a < some.size(); ++a) {
        for (std::size_t b = a + 1; b < some.size(); b += stride, ++pairs) {
            far += distance(some[a], some[b]);
        }
    }
    return far > 0 ? 1 - near / static_cast<double>(order.size() - 1) / (far / pairs) : 0;
}

/// Whether the rows are sorted by that category. Neighbours are then alike through a predictor that the model has, as
/// the iris species is.
bool isSortedByCategory(const DataFile& file, const EncodedData& data, std::size_t index) {
    constexpr std::size_t mostCategories = 10;
    const DataColumn& column = file.columns()[index];
    if (column.kind != ColumnKind::Category || column.levels.size() < 2 || column.levels.size() > mostCategories) {
        return false;
    }
    std::size_t runs = 1;
    for (std::size_t row = 1; row < data.rows(); ++row) {
        runs += file.table().at(data.fileRows[row], index) != file.table().at(data.fileRows[row - 1], index) ? 1U : 0U;
    }
    return runs == column.levels.size();
}

std::optional<Diagnostic> orderInTimeNote(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    constexpr std::size_t fewestRows = 30;
    if (!data.groups.empty() || uses.time || data.rows() < fewestRows) {
        return std::nullopt;
    }
    const double enough = std::max(0.5, 4 / std::sqrt(static_cast<double>(data.rows())));
    const auto noteOn = [](const std::string& neighbours) {
        return Diagnostic::note(
            {"ordered_in_time", "The rows may be in order of time"},
            cat(neighbours, " are alike in their target, as in a series in time or place. Shuffled folds then test on "
                            "the neighbours of training rows, which flatters."),
            {"If the model is meant for later or other rows, split by time, or keep neighbours together as groups."});
    };

    for (std::size_t column = 0; column < file.columns().size(); ++column) {
        if (file.columns()[column].kind != ColumnKind::Date || file.columns()[column].missing > 0) {
            continue;
        }
        const auto times = attempt([&] { return timesOf(file, column); });
        if (!times) {
            continue;
        }
        RowSet order = allRows(data);
        std::ranges::stable_sort(order, {}, [&](std::uint32_t row) { return (*times)[data.fileRows[row]]; });
        if (likenessOfNeighbours(data, order) > enough) {
            return noteOn(cat("Rows that are close in ", inQuotes(file.columns()[column].name)));
        }
    }
    const bool isSorted = std::ranges::any_of(
        uses.predictors, [&](std::size_t column) { return isSortedByCategory(file, data, column); });
    if (!isSorted && likenessOfNeighbours(data, allRows(data)) > enough) {
        return noteOn("Neighbouring rows");
    }
    return std::nullopt;
}

std::optional<Diagnostic> fewEventsNote(const EncodedData& data) {
    constexpr std::size_t fewestPerPredictor = 5;
    constexpr std::size_t enoughEvents = 100;
    if (!data.outcome.hasLabels()) {
        return std::nullopt;
    }
    const std::vector<std::size_t> sizes = classSizes(data, allRows(data));
    const auto rarest = data.outcome.isTimes() ? sizes.begin() + 1 : std::ranges::min_element(sizes);
    if (*rarest >= enoughEvents || *rarest >= fewestPerPredictor * data.predictors.size()) {
        return std::nullopt;
    }
    return Diagnostic::note({"few_events", "Few events for so many predictors"},
                            cat("Class ", inQuotes(data.outcome.labels[rarest - sizes.begin()]), " has ",
                                counted(*rarest, "row"), " for ", counted(data.predictors.size(), "predictor"),
                                ". With so few, both the model and its estimate depend much on chance."),
                            {"Go by the interval, and choose fewer predictors without looking at the target."});
}

} // namespace

std::vector<Diagnostic> validityNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                      std::span<const RowSet> heldOut) {
    std::vector<Diagnostic> notes;
    appendIfAny(notes, duplicateRowsNote(file, data, heldOut));
    appendIfAny(notes, orderInTimeNote(file, uses, data));
    appendIfAny(notes, fewEventsNote(data));
    return notes;
}

} // namespace ncv::inline learn
