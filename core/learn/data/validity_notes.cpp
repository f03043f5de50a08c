#include "core/learn/data/validity_notes.h"

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/data_file.h"
#include "core/learn/data/encoded_data.h"
#include "core/learn/data/missing_codes.h"
#include "core/learn/data/time_order.h"
#include "core/learn/splits/row_set.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

/// Evenly spread rows, which are enough to tell what holds for nearly all.
RowSet spreadRows(const EncodedData& data) {
    constexpr std::size_t mostRows = 1000;
    RowSet rows;
    const std::size_t count = std::min(data.rows(), mostRows);
    for (std::size_t index = 0; index < count; ++index) {
        rows.push_back(static_cast<std::uint32_t>(index * data.rows() / count));
    }
    return rows;
}

std::string_view bytesOf(std::span<const double> values) {
    return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// The chance that two rows are equal, if the columns were independent.
double chanceOfEqualRows(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    const RowSet rows = spreadRows(data);
    std::vector<std::size_t> columns = uses.predictors;
    columns.push_back(uses.target);
    double chance = 1;
    for (const std::size_t column : columns) {
        std::map<double, double> shares;
        for (const std::uint32_t row : rows) {
            const double value = file.table().at(data.fileRows[row], column);
            shares[std::isnan(value) ? std::numeric_limits<double>::infinity() : value] +=
                1 / static_cast<double>(rows.size());
        }
        chance *= std::accumulate(shares.begin(), shares.end(), 0.0,
                                  [](double sum, const auto& entry) { return sum + entry.second * entry.second; });
    }
    return chance;
}

/// Whether it holds names in words, and not just codes such as "P17".
bool namesCases(const DataColumn& column) {
    const auto hasWords = [](const std::string& level) { return contains(level, ' '); };
    return column.kind == ColumnKind::Identifier &&
           2 * std::ranges::count_if(column.levels, hasWords) > std::ssize(column.levels);
}

/// With a few columns of few values, different cases are equal by chance, and that does no harm.
std::optional<Diagnostic> duplicateRowsNote(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                            std::span<const RowSet> heldOut) {
    std::vector<std::size_t> foldOfRow(data.rows(), heldOut.size());
    for (std::size_t fold = 0; fold < heldOut.size(); ++fold) {
        for (const std::uint32_t row : heldOut[fold]) {
            foldOfRow[row] = fold;
        }
    }
    std::vector<std::pair<std::size_t, std::uint32_t>> hashes;
    for (std::uint32_t row = 0; row < data.rows(); ++row) {
        std::size_t hash = std::hash<std::string_view>()(bytesOf(data.row(row))) + std::hash<double>()(data.y[row]);
        // Rows with different names are different cases. A running number may have been given after the copying.
        for (const std::size_t column : uses.unsuitable) {
            if (!file.columns()[column].isNumeric && namesCases(file.columns()[column])) {
                hash += std::hash<double>()(file.table().at(data.fileRows[row], column));
            }
        }
        hashes.emplace_back(hash, row);
    }
    std::ranges::sort(hashes);

    std::size_t splitRows = 0;
    double equalPairs = 0;
    std::pair<std::uint32_t, std::uint32_t> example{UINT32_MAX, 0};
    for (auto first = hashes.begin(); first != hashes.end();) {
        const auto end =
            std::find_if(first, hashes.end(), [&](const auto& other) { return other.first != first->first; });
        const auto apart = std::find_if(
            first, end, [&](const auto& other) { return foldOfRow[other.second] != foldOfRow[first->second]; });
        const auto count = static_cast<std::size_t>(end - first);
        equalPairs += static_cast<double>(count * (count - 1)) / 2;
        if (apart != end) {
            splitRows += count;
            example = std::min(example, {first->second, apart->second});
        }
        first = end;
    }

    constexpr double leastShare = 0.02;
    constexpr double leastExcess = 10;
    const auto rows = static_cast<double>(data.rows());
    if (static_cast<double>(splitRows) < leastShare * rows ||
        equalPairs < leastExcess * rows * rows / 2 * chanceOfEqualRows(file, uses, data)) {
        return std::nullopt;
    }
    const auto lineOf = [&](std::uint32_t row) { return file.table().lines[data.fileRows[row]]; };
    return Diagnostic::note("duplicate_rows",
                            cat(withThousands(splitRows), " of ", counted(data.rows(), "row"),
                                " have an exact copy on the other side of a split, such as rows ",
                                lineOf(example.first), " and ", lineOf(example.second),
                                ". A model can recall them, so the scores may be far too good."),
                            {"If they are one case, or copies made to balance the classes, keep one of each."});
}

/// How much more alike the targets of neighbouring rows are than those of any two: 0 for not at all, and 1 for equal.
/// A table that is just sorted by its target gives 0, since that is no sign of time.
double likenessOfNeighbours(const EncodedData& data, const RowSet& order) {
    const auto distance = [&](std::uint32_t a, std::uint32_t b) {
        const double difference = data.y[a] - data.y[b];
        return data.classes.empty() ? difference * difference : static_cast<double>(difference != 0);
    };
    double near = 0;
    std::size_t rises = 0;
    std::size_t falls = 0;
    for (std::size_t index = 1; index < order.size(); ++index) {
        near += distance(order[index - 1], order[index]);
        rises += data.y[order[index]] > data.y[order[index - 1]] ? 1U : 0U;
        falls += data.y[order[index]] < data.y[order[index - 1]] ? 1U : 0U;
    }
    if (rises == 0 || falls == 0 || rises + falls < 2 * data.classes.size()) {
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

/// Then neighbours are alike through a predictor that the model has, as the iris species is.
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

std::optional<Diagnostic> equalTimesNote(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                         std::span<const RowSet> heldOut) {
    if (!uses.time) {
        return std::nullopt;
    }
    const std::vector<double> times = timesOf(file, *uses.time);
    const auto folds = std::ranges::count_if(heldOut, [&](const RowSet& rows) {
        return times[data.fileRows[rows.front()]] == times[data.fileRows[rows.front() - 1]];
    });
    if (folds == 0) {
        return std::nullopt;
    }
    return Diagnostic::note("equal_times_split",
                            cat("In ", folds, " of ", counted(heldOut.size(), "outer fold"),
                                ", the last training rows have the same time as the first held-out ones."),
                            {"If rows of one time are alike, keep them together as groups instead."});
}

std::optional<Diagnostic> orderInTimeNote(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    constexpr std::size_t fewestRows = 30;
    if (uses.group || uses.time || data.rows() < fewestRows) {
        return std::nullopt;
    }
    const double enough = std::max(0.5, 4 / std::sqrt(static_cast<double>(data.rows())));
    const auto noteOn = [](const std::string& neighbours) {
        return Diagnostic::note(
            "ordered_in_time",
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
    if (data.classes.empty()) {
        return std::nullopt;
    }
    const std::vector<std::size_t> sizes = classSizes(data, allRows(data));
    const auto rarest = std::ranges::min_element(sizes);
    if (*rarest >= enoughEvents || *rarest >= fewestPerPredictor * data.predictors.size()) {
        return std::nullopt;
    }
    return Diagnostic::note("few_events",
                            cat("Class ", inQuotes(data.classes[rarest - sizes.begin()]), " has ",
                                counted(*rarest, "row"), " for ", counted(data.predictors.size(), "predictor"),
                                ". With so few, both the model and its estimate depend much on chance."),
                            {"Go by the interval, and choose fewer predictors without looking at the target."});
}

/// Each row's value in one column, with its target, sorted by the value. A missing one comes last.
using ValuesAndTargets = std::vector<std::pair<double, double>>;

/// Whether the class follows from the value: from its category, or from a range for each class.
bool tellsClasses(const ValuesAndTargets& rows, const DataColumn& column, const EncodedData& data) {
    constexpr std::size_t fewestRowsPerCategory = 5;
    std::vector<std::size_t> sizes(data.classes.size());
    std::size_t changes = 0;
    for (std::size_t index = 0; index < rows.size(); ++index) {
        ++sizes[static_cast<std::size_t>(rows[index].second)];
        if (index > 0 && rows[index].second != rows[index - 1].second) {
            if (rows[index].first == rows[index - 1].first) {
                return false;
            }
            ++changes;
        }
    }
    // Among thousands of predictors, one may set a handful of rows apart by chance.
    const auto largest = static_cast<double>(std::ranges::max(sizes));
    const auto count = static_cast<double>(rows.size());
    const double chance = std::pow(1 - largest / count, count - largest) * static_cast<double>(data.predictors.size());
    constexpr double mostChance = 1e-3;
    return chance < mostChance && (column.isNumeric ? changes < data.classes.size()
                                                    : fewestRowsPerCategory * column.levels.size() <= rows.size());
}

/// Whether the value and the target are almost perfectly correlated.
bool tellsValue(const ValuesAndTargets& rows) {
    constexpr double leastSquaredCorrelation = 0.99;
    constexpr std::size_t fewestRows = 20;
    const auto count = static_cast<double>(rows.size());
    std::pair<double, double> mean;
    for (const auto& [x, y] : rows) {
        mean = {mean.first + x / count, mean.second + y / count};
    }
    double xx = 0;
    double xy = 0;
    double yy = 0;
    for (const auto& [x, y] : rows) {
        xx += (x - mean.first) * (x - mean.first);
        xy += (x - mean.first) * (y - mean.second);
        yy += (y - mean.second) * (y - mean.second);
    }
    return rows.size() >= fewestRows && xx > 0 && (xy / xx) * (xy / yy) > leastSquaredCorrelation;
}

std::optional<Diagnostic> giveawayNote(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    const RowSet some = spreadRows(data);
    std::vector<std::string> names;
    Remedy remedy{"If it is known only with or after the outcome, leave it out."};
    for (const std::size_t index : uses.predictors) {
        const DataColumn& column = file.columns()[index];
        ValuesAndTargets rows;
        for (const std::uint32_t row : some) {
            const double value = file.table().at(data.fileRows[row], index);
            if (!std::isnan(value) || !data.classes.empty()) {
                rows.emplace_back(std::isnan(value) ? std::numeric_limits<double>::infinity() : value, data.y[row]);
            }
        }
        if (!data.classes.empty()) {
            std::ranges::sort(rows);
        }
        if ((column.isNumeric && tellsValue(rows)) || (!data.classes.empty() && tellsClasses(rows, column, data))) {
            names.push_back(inQuotes(column.name));
            remedy.choices.push_back(choiceToLeaveOut(column));
        }
    }
    if (names.empty()) {
        return std::nullopt;
    }
    return Diagnostic::note("target_given_away",
                            cat(listInWords(names), names.size() > 1 ? " each tell" : " tells",
                                " the target almost without error, with no other predictor."),
                            remedy);
}

} // namespace

std::vector<Diagnostic> validityNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data,
                                      std::span<const RowSet> heldOut) {
    std::vector<Diagnostic> notes;
    for (const auto& note : {giveawayNote(file, uses, data), duplicateRowsNote(file, uses, data, heldOut),
                             orderInTimeNote(file, uses, data), equalTimesNote(file, uses, data, heldOut),
                             missingCodeNote(file, uses), fewEventsNote(data)}) {
        if (note) {
            notes.push_back(*note);
        }
    }
    return notes;
}

} // namespace ncv
