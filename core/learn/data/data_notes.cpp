#include "core/learn/data/data_notes.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <numeric>
#include <set>
#include <string>
#include <string_view>

namespace ncv {
namespace {

void noteOnCategories(std::vector<Diagnostic>& notes, const DataColumn& column, const EncodedData& data) {
    const std::string prefix = column.name + "=";
    std::map<std::string, std::string> bySpelling;
    std::size_t count = 0;
    std::string twins;
    for (const std::string& predictor : data.predictors) {
        if (predictor.starts_with(prefix)) {
            ++count;
            const std::string value = predictor.substr(prefix.size());
            if (const auto [other, isNew] = bySpelling.try_emplace(caseFolded(value), value); !isNew) {
                twins = cat(inQuotes(other->second), " and ", inQuotes(value));
            }
        }
    }
    if (!twins.empty()) {
        notes.push_back(Diagnostic::note(
            "similar_categories", cat("In ", inQuotes(column.name), ", ", twins, " count as different categories."),
            {"If they are one, spell them alike."}));
    }
    if (count > 15 && 5 * count > data.rows()) {
        notes.push_back(Diagnostic::note(
            "many_categories",
            cat(inQuotes(column.name), " is text, and became ", withThousands(count), " columns for ",
                counted(data.rows(), "row"), "."),
            {"If it holds dates or measurements, write them as numbers; otherwise consider leaving it out."}));
    }
}

/// "12 in "Smoker" and 5 in "CRP"".
std::string unusableCellsText(const DataFile& file, const EncodedData& data) {
    std::vector<std::size_t> columns(file.columns().size());
    std::iota(columns.begin(), columns.end(), 0);
    std::erase_if(columns, [&](std::size_t column) { return data.unusableCells[column] == 0; });
    std::ranges::stable_sort(columns, std::greater(), [&](std::size_t column) { return data.unusableCells[column]; });
    std::vector<std::string> parts;
    std::ranges::transform(columns, std::back_inserter(parts), [&](std::size_t column) {
        return cat(withThousands(data.unusableCells[column]), " in ", inQuotes(file.columns()[column].name));
    });
    return listInWords(parts, 5);
}

void noteOnTarget(std::vector<Diagnostic>& notes, const std::string& target, const EncodedData& data) {
    std::set<double> values;
    for (std::size_t row = 0; row < data.rows() && values.size() <= 5; ++row) {
        values.insert(data.y[row]);
    }
    if (data.classes.empty() && values.size() <= 5 &&
        std::ranges::all_of(values, [](double value) { return value == std::floor(value); })) {
        std::vector<std::string> texts;
        std::ranges::transform(values, std::back_inserter(texts), exactText);
        notes.push_back(Diagnostic::note(
            "few_target_values",
            cat(inQuotes(target), " has only the values ", listInWords(texts), ", and was treated as a quantity."),
            {"If they stand for classes, make two of them and use the logistic model."}));
    }
}

} // namespace

bool suggestsGroups(const DataColumn& column) {
    std::vector<Word> words = wordsOf(column.name);
    const bool endsInId = !words.empty() && isOneOf(words.back().text, "id|no|nr|number|code");
    const bool isUnit =
        !words.empty() && words.size() <= (endsInId ? 2U : 1U) &&
        isOneOf(words.front().text, "patient|subject|participant|person|animal|family|household|customer|user");
    return (isUnit || (endsInId && words.back().text == "id")) && !column.looksLikeIdentifier && column.distinct >= 5;
}

std::size_t likelyPositiveClass(const DataColumn& target) {
    const auto has = [](const std::string& label, std::string_view list) {
        return std::ranges::any_of(wordsOf(label), [&](const Word& word) { return isOneOf(word.text, list); });
    };
    const auto rank = [&](const std::string& label) {
        if (has(label,
                "no|non|not|none|control|controls|healthy|normal|negative|benign|alive|survived|absent|false|nein")) {
            return 0;
        }
        return has(label, "yes|case|cases|positive|malignant|dead|died|death|disease|event|present|true|ja") ? 2 : 1;
    };
    return rank(target.classes.front()) > rank(target.classes.back()) ? 0 : 1;
}

std::vector<Diagnostic> dataNotes(const DataFile& file, const EncodingOptions& options, const EncodedData& data,
                                  const std::vector<RowSet>& outerFolds) {
    std::vector<Diagnostic> notes;
    if (data.droppedRows > 0) {
        notes.push_back(Diagnostic::note(
            "rows_dropped", cat(withThousands(data.droppedRows), " of ", counted(data.rows() + data.droppedRows, "row"),
                                " had a missing or stray value and were dropped: ", unusableCellsText(file, data),
                                ". The estimate holds for complete rows only.")));
    }
    for (const DataColumn& column : file.columns()) {
        if (options.group.empty() && column.name != options.target && suggestsGroups(column)) {
            notes.push_back(Diagnostic::note(
                "possible_groups",
                cat("Rows share values of ", inQuotes(column.name), ", yet fall on both sides of the splits."),
                {"If the model is meant for new ones, the scores may be far too good: run again, grouped by that "
                 "column."}));
        }
        if (!column.isNumeric) {
            noteOnCategories(notes, column, data);
        }
    }
    noteOnTarget(notes, options.target, data);
    const auto oneClass = static_cast<std::size_t>(
        std::ranges::count_if(outerFolds, [&](const RowSet& rows) { return !hasBothClasses(data, rows); }));
    if (!data.classes.empty() && oneClass > 0) {
        notes.push_back(
            Diagnostic::note("one_class_folds",
                             cat("In ", withThousands(oneClass), " of ", counted(outerFolds.size(), "outer fold"),
                                 ", all held-out rows are of one class, so the score there says little."),
                             {"Use fewer folds."}));
    }
    return notes;
}

} // namespace ncv
