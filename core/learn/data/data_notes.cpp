#include "core/learn/data/data_notes.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/column_names.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/doubts.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <string>

namespace ncv::inline learn {
namespace {

// A text column has too many categories if it has more than this many, and too few rows for each.
constexpr std::size_t manyCategories = 15;
constexpr std::size_t fewestRowsPerCategory = 5;
/// A target with no more whole values than this may stand for classes.
constexpr std::size_t fewTargetValues = 5;
constexpr std::size_t mostColumnsInNote = 5;

/// The values that the text column was encoded with.
std::vector<std::string> categoriesOf(const DataColumn& column, const EncodedData& data) {
    const auto coding = std::ranges::find(data.codings, column.name, &ColumnCoding::name);
    return coding == data.codings.end() ? std::vector<std::string>() : coding->levels;
}

/// Names the last two categories that differ only in a closing full stop. Empty if none do.
std::string similarCategoriesText(const std::vector<std::string>& categories) {
    std::map<std::string, std::string> bySpelling;
    std::string text;
    for (const std::string& category : categories) {
        const auto [earlier, isNew] = bySpelling.try_emplace(
            spellingKey(category.ends_with('.') ? category.substr(0, category.size() - 1) : category), category);
        if (!isNew && category.ends_with('.') != earlier->second.ends_with('.')) {
            text = cat(inQuotes(earlier->second), " and ", inQuotes(category));
        }
    }
    return text;
}

void noteOnCategories(std::vector<Diagnostic>& notes, const DataColumn& column,
                      const std::vector<std::string>& categories, std::size_t rows) {

    if (const std::string similar = similarCategoriesText(categories); !similar.empty()) {
        notes.push_back(
            Diagnostic::note({"similar_categories", "Some categories look alike"},
                             cat("In ", inQuotes(column.name), ", ", similar, " count as different categories."),
                             {"If they are one, spell them alike."}));
    }

    const std::size_t count = categories.size();
    if (count > manyCategories && fewestRowsPerCategory * count > rows) {
        notes.push_back(Diagnostic::note(
            {"many_categories", "A column has many categories"},
            cat(inQuotes(column.name), " is text, and became ", withThousands(count), " columns for ",
                counted(rows, "row"), "."),
            {"If it holds dates or measurements, write them as numbers; otherwise consider leaving it out."}));
    }
}

/// The worst column first: 12 in "Smoker" and 5 in "CRP".
template <typename Columns, typename CountIn>
std::string countsByColumn(const DataFile& file, const Columns& among, CountIn countIn) {
    std::vector<std::size_t> columns = filtered(among, [&](std::size_t column) { return countIn(column) > 0; });
    std::ranges::stable_sort(columns, std::greater(), countIn);
    const auto textOf = [&](std::size_t column) {
        return cat(withThousands(countIn(column)), " in ", inQuotes(file.columns()[column].name));
    };
    return listInWords(transformed(columns, textOf), mostColumnsInNote);
}

void noteOnDroppedRows(std::vector<Diagnostic>& notes, const DataFile& file, const EncodedData& data) {
    if (data.droppedRows == 0) {
        return;
    }
    const std::string cells = countsByColumn(file, indices(file.columns().size()),
                                             [&](std::size_t column) { return data.unusableCells[column]; });
    notes.push_back(
        Diagnostic::note({"rows_dropped", "Incomplete rows were dropped"},
                         cat(withThousands(data.droppedRows), " of ", counted(data.rows() + data.droppedRows, "row"),
                             " had a missing or stray value and were dropped: ", cells,
                             ". The estimate holds only for rows like those that are left.")));
}

Diagnostic possibleGroupsNote(const DataColumn& column) {
    return Diagnostic::note(
        {"possible_groups", "Rows may belong together"},
        cat("Rows share values of ", inQuotes(column.name), ", yet fall on both sides of the splits."),
        {"If the model is meant for new ones, the scores may be far too good: run again, grouped by that column."});
}

void noteOnRegressionTarget(std::vector<Diagnostic>& notes, const std::string& target, const EncodedData& data) {
    std::set<double> values;
    for (const double value : data.y) {
        values.insert(value);
        if (values.size() > fewTargetValues || value != std::floor(value)) {
            return;
        }
    }

    const std::vector<std::string> texts = transformed(values, exactText);
    notes.push_back(Diagnostic::note(
        {"few_target_values", "The target has few values"},
        cat(inQuotes(target), " has only the values ", listInWords(texts), ", and was treated as a quantity."),
        {"If they stand for classes, make the task a classification."}));
}

void noteOnMissingValues(std::vector<Diagnostic>& notes, const DataFile& file, const ColumnUses& uses,
                         const EncodedData& data) {
    if (data.missingNumbers + data.missingCategories == 0) {
        return;
    }
    const auto missingIn = [&](std::size_t column) { return file.columns()[column].missing; };
    std::string sentence = cat("Values are missing: ", countsByColumn(file, uses.predictors, missingIn), ".");
    if (data.missingNumbers > 0) {
        sentence += " Each fit filled in numbers with the median of its own training rows.";
    }
    if (data.missingCategories > 0) {
        sentence += " Missing text is a category of its own.";
    }
    notes.push_back(Diagnostic::note({"values_imputed", "Missing values were filled in"}, sentence));
}

/// The names of groups may be those of people, so they are only counted.
Diagnostic respellingNote(const DataColumn& column, bool namesGroups) {
    std::vector<std::string> pairs;
    for (const auto& [rare, usual] : column.respelled) {
        pairs.push_back(cat(inQuotes(rare), " as ", inQuotes(usual)));
    }
    const std::string cases = namesGroups ? cat(", in ", counted(pairs.size(), "case")) : cat(": ", listInWords(pairs));
    return Diagnostic::note(
        {"categories_joined", "Spellings of one category were joined"},
        cat("In ", inQuotes(column.name), ", different spellings of a value were read as one", cases, "."));
}

} // namespace

std::size_t likelyTarget(const DataFile& file) {
    const std::vector<DataColumn>& columns = file.columns();
    std::size_t last = columns.size() - 1;
    std::optional<std::size_t> event;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        if (isOneOf(lowerCase(columns[index].name),
                    "target|outcome|label|class|y|response|diagnosis|survived|species")) {
            return index;
        }
        event = columns[index].distinct == 2 && namesEvent(columns[index].name) ? std::optional(index) : event;
        // A column with many gaps is more likely one of remarks.
        const bool isMostlyFilled = 4 * columns[index].missing < file.table().rows();
        if (isMostlyFilled && !whyUnsuitable(columns[index])) {
            last = index;
        }
    }
    return event.value_or(last);
}

std::vector<Diagnostic> dataNotes(const DataFile& file, const ColumnUses& uses, const EncodedData& data) {
    std::vector<Diagnostic> notes = file.notes();
    if (!uses.unsuitable.empty()) {
        notes.push_back(noteOnUnsuitable(file, uses));
    }
    noteOnDroppedRows(notes, file, data);
    noteOnMissingValues(notes, file, uses, data);

    for (std::size_t index = 0; index < file.columns().size(); ++index) {
        const DataColumn& column = file.columns()[index];
        if (!uses.group && index != uses.target && !uses.time && suggestsGroups(file, index)) {
            notes.push_back(possibleGroupsNote(column));
        }
        const bool isUsed =
            index == uses.target || index == uses.group || std::ranges::binary_search(uses.predictors, index);
        if (isUsed && !column.respelled.empty()) {
            notes.push_back(respellingNote(column, index == uses.group));
        }
        if (!column.isNumeric) {
            noteOnCategories(notes, column, index == uses.target ? data.outcome.labels : categoriesOf(column, data),
                             data.rows());
        }
    }
    if (data.outcome.isNumbers()) {
        noteOnRegressionTarget(notes, file.columns()[uses.target].name, data);
    }
    return notes;
}

} // namespace ncv::inline learn
