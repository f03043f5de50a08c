#include "core/learn/data/column_uses.h"

#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"

#include <string>

namespace ncv {
namespace {

void checkTarget(const DataColumn& target, ColumnUse use, const EncodingOptions& options, ProblemType problem) {
    if (use == ColumnUse::Ignored || use == ColumnUse::Group) {
        throw Refusal("unusable_target",
                      cat(inQuotes(options.target), " is the target, so it can be neither left out nor the group."),
                      {"Choose another column for that."});
    }
    if (problem == ProblemType::Regression && !target.isNumeric) {
        throw Refusal("unusable_target",
                      cat("The target ", inQuotes(options.target), " holds text, so it cannot be regressed on."),
                      {"For two classes, use the logistic model."});
    }
}

void checkColumn(const DataColumn& column, ColumnUse use) {
    if (isPredictor(use) && column.looksLikeIdentifier) {
        throw Refusal("identifier",
                      cat(inQuotes(column.name),
                          " looks like an identifier: every row has its own value, so a model can only memorise it."),
                      {"Leave it out.", {choiceToLeaveOut(column)}});
    }
    if (use != ColumnUse::Ignored && !column.ambiguousNumber.empty()) {
        const std::string sentence =
            cat("In ", inQuotes(column.name), ", the comma of ", inQuotes(column.ambiguousNumber),
                " could be a decimal mark or group thousands.");
        throw Refusal(Diagnostic::question("decimal_mark", sentence, {.choices = decimalMarkChoices()}));
    }
}

} // namespace

ColumnUses assignColumnUses(const DataFile& file, const EncodingOptions& options, ProblemType problem) {
    const std::vector<DataColumn>& columns = file.columns();
    ColumnUses uses;
    for (const DataColumn& column : columns) {
        uses.byColumn.push_back(column.isNumeric ? ColumnUse::Number : ColumnUse::Category);
    }
    for (const std::string& name : options.ignored) {
        uses.byColumn[file.columnNamed(name)] = ColumnUse::Ignored;
    }
    if (!options.group.empty()) {
        uses.group = file.columnNamed(options.group);
        uses.byColumn[*uses.group] = ColumnUse::Group;
    }

    uses.target = file.columnNamed(options.target);
    checkTarget(columns[uses.target], uses.byColumn[uses.target], options, problem);
    uses.byColumn[uses.target] = ColumnUse::Target;

    for (std::size_t index = 0; index < columns.size(); ++index) {
        checkColumn(columns[index], uses.byColumn[index]);
        if (isPredictor(uses.byColumn[index])) {
            uses.predictors.push_back(index);
        }
    }
    if (uses.predictors.empty()) {
        throw Refusal("no_predictors", "No column is left to predict from.", {"Leave fewer out."});
    }
    return uses;
}

Choice choiceToLeaveOut(const DataColumn& column) {
    return {.setting = Setting::IgnoredColumn, .value = column.name, .label = cat("Leave out ", inQuotes(column.name))};
}

} // namespace ncv
