#include "core/learn/data/column_uses.h"

#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/plan/plan_options.h"

#include <iterator>
#include <ranges>
#include <utility>

namespace ncv::inline learn {
namespace {

/// Each category becomes a predictor, and a fit takes time with their square or cube.
constexpr std::size_t mostCategories = 1000;

/// Refuses a name that no column has, and asks whether the table is on its side if a row has it.
std::size_t targetColumnOf(const DataFile& file, const Plan& plan) {
    if (plan.roles.target.empty()) {
        throw Refusal("unusable_target", "No column is chosen to be predicted.", {"Choose the target."});
    }
    const std::vector<std::string>& labels = file.columns().front().levels;
    const bool namesRow = !file.findColumn(plan.roles.target) && !plan.reading.isTransposed &&
                          contains(labels, lowerCase(plan.roles.target), lowerCase);
    if (namesRow) {
        throw Refusal(Diagnostic::question(
            "cases_in_columns",
            cat(inQuotes(plan.roles.target), " is the name of a row, so the cases seem to be in columns."),
            {.choices = {planChoice("transpose", "", "Swap rows and columns")}}));
    }
    return file.columnNamed(plan.roles.target);
}

/// The columns that a model without a list of its own is given. It notes the others among the unsuitable ones.
std::vector<std::size_t> usualPredictors(const DataFile& file, const std::set<std::size_t>& taken, ColumnUses& uses) {
    std::vector<std::size_t> usual;
    for (std::size_t index = 0; index < file.columns().size(); ++index) {
        const DataColumn& column = file.columns()[index];
        const bool isKept = uses.chosen.contains(index) && column.kind != ColumnKind::Empty;
        if (!taken.contains(index)) {
            (!isKept && whyUnsuitable(column) ? uses.unsuitable : usual).push_back(index);
        }
    }
    return usual;
}

/// A wildcard takes only usual predictors. A column that is named whole may be any but the outcome's.
std::vector<std::size_t> listedPredictors(const DataFile& file, const PlannedModel& model,
                                          const std::vector<std::size_t>& usual, ColumnUses& uses) {
    std::set<std::size_t> own;
    for (const std::string& entry : model.predictors) {
        if (const std::optional<std::size_t> column = file.findColumn(entry)) {
            own.insert(*column);
            uses.chosen.insert(*column);
        } else {
            std::ranges::set_intersection(file.columnsNamed({entry}), usual, std::inserter(own, own.end()));
        }
    }
    if (own.contains(uses.target) || (uses.event && own.contains(*uses.event)) || own.empty()) {
        throw Refusal("no_predictors",
                      cat(inQuotes(model.name),
                          own.empty() ? " has no column to predict from." : " has the outcome among its predictors."),
                      {"Choose other predictors for it."});
    }
    return {own.begin(), own.end()};
}

[[noreturn]] void refuseNoPredictors(const DataFile& file, const ColumnUses& uses) {
    if (uses.unsuitable.empty()) {
        throw Refusal("no_predictors", "No column is left to predict from.", {"Leave fewer out."});
    }
    const Diagnostic note = noteOnUnsuitable(file, uses);
    throw Refusal("no_predictors", cat("No column is left to predict from. ", note.sentence), note.remedy);
}

} // namespace

std::vector<std::size_t> ColumnUses::needed() const {
    std::vector<std::size_t> columns = predictors;
    for (const std::optional<std::size_t> column : {std::optional(target), event, group, time}) {
        if (column) {
            appendOnce(columns, *column);
        }
    }
    return columns;
}

void requireSettledMark(const DataColumn& column) {
    if (column.isNumeric && !column.ambiguousNumber.empty()) {
        const std::string sentence =
            cat("In ", inQuotes(column.name), ", the comma of ", inQuotes(column.ambiguousNumber),
                " could be a decimal mark or group thousands.");
        throw Refusal(Diagnostic::question("decimal_mark", sentence, {.choices = decimalMarkChoices()}));
    }
}

std::optional<std::string> whyUnsuitable(const DataColumn& column) {
    switch (column.kind) {
    case ColumnKind::Identifier:
        return "an identifier";
    case ColumnKind::FreeText:
        return "free text";
    case ColumnKind::Date:
        return column.isNumeric ? std::nullopt : std::optional("dates"); // Those counted in days were asked for.
    case ColumnKind::Empty:
        return "empty";
    default:
        break;
    }
    if (column.levels.size() > mostCategories) {
        return counted(column.levels.size(), "distinct value");
    }
    return std::nullopt;
}

Plan withColumnsSpelledOut(Plan plan, const DataFile& file) {
    const auto nameOf = [&](std::size_t column) { return file.columns()[column].name; };
    const auto namesIn = [&](const std::vector<std::string>& lists) {
        return transformed(file.columnsNamed(lists), nameOf);
    };

    ColumnRoles& roles = plan.roles;
    roles.target = nameOf(targetColumnOf(file, plan));
    for (std::string* name : {&roles.event, &roles.group, &roles.time, &roles.id}) {
        *name = name->empty() ? "" : nameOf(file.columnNamed(*name));
    }
    for (std::vector<std::string>* list : {&roles.ignored, &roles.kept, &roles.subgroups, &roles.reversed}) {
        *list = namesIn(*list);
    }
    for (const auto& [names, type] : std::exchange(plan.meanings.types, {})) {
        std::ranges::for_each(namesIn({names}),
                              [&, stated = type](const std::string& name) { plan.meanings.types[name] = stated; });
    }
    for (const auto& [names, codes] : std::exchange(plan.meanings.missingCodes, {})) {
        for (const std::string& name : namesIn({names})) {
            plan.meanings.missingCodes[name].insert(codes.begin(), codes.end());
        }
    }

    for (PlannedModel& model : plan.models) {
        for (const std::string& list : std::exchange(model.predictors, {})) {
            for (const std::string_view entry :
                 file.findColumn(list) || model.isScore() ? std::vector<std::string_view>{list} : split(list, ',')) {
                const bool isWildcard = contains(entry, '*') && !file.findColumn(entry) && !model.isScore();
                model.predictors.push_back(isWildcard ? std::string(trim(entry)) : nameOf(file.columnNamed(entry)));
            }
        }
    }
    return plan;
}

ColumnUses assignColumnUses(const DataFile& file, const Plan& plan) {
    const ColumnRoles& roles = plan.roles;
    const auto named = [&](const std::string& name) {
        return name.empty() ? std::nullopt : std::optional(file.columnNamed(name));
    };
    const std::set<std::size_t> subgroups = file.columnsNamed(roles.subgroups);
    ColumnUses uses{.chosen = file.columnsNamed(roles.kept),
                    .target = targetColumnOf(file, plan),
                    .event = named(roles.event),
                    .group = named(roles.group),
                    .time = named(roles.time),
                    .id = named(roles.id),
                    .subgroups = {subgroups.begin(), subgroups.end()}};

    std::set<std::size_t> taken = file.columnsNamed(roles.ignored);
    for (const std::optional<std::size_t> column : {uses.group, uses.time, uses.id}) {
        taken.insert(column.value_or(file.columns().size()));
    }
    for (const PlannedModel& model : plan.models | std::views::filter(&PlannedModel::isScore)) {
        taken.insert(file.columnNamed(model.predictors.front()));
    }
    for (const std::optional<std::size_t> column : {std::optional(uses.target), uses.event}) {
        if (column && !taken.insert(*column).second) {
            throw Refusal("unusable_target",
                          cat(inQuotes(file.columns()[*column].name),
                              " is the target, so it cannot be left out or have another role."),
                          {"Choose another column for that."});
        }
    }

    const std::vector<std::size_t> usual = usualPredictors(file, taken, uses);
    std::set<std::size_t> all;
    bool hasUsual = false;
    for (const PlannedModel& model : plan.models) {
        // The baseline looks at no column, and so must not bring in those that the others do without.
        const bool takesUsual = model.predictors.empty() && (model.learner != "baseline" || plan.models.size() == 1);
        if (takesUsual && usual.empty()) {
            refuseNoPredictors(file, uses);
        }
        hasUsual = hasUsual || takesUsual;
        const std::vector<std::size_t>& own =
            uses.ofModels.emplace_back(takesUsual                 ? usual
                                       : model.predictors.empty() ? std::vector<std::size_t>()
                                                                  : listedPredictors(file, model, usual, uses));
        all.insert(own.begin(), own.end());
    }
    uses.predictors.assign(all.begin(), all.end());
    std::erase_if(uses.unsuitable, [&](std::size_t column) { return !hasUsual || all.contains(column); });
    for (const std::size_t column : uses.needed()) {
        requireSettledMark(file.columns()[column]);
    }
    return uses;
}

std::size_t countPredictors(const DataFile& file, const std::vector<std::size_t>& columns) {
    return sumOf(columns,
                 [&](std::size_t column) { return std::max<std::size_t>(file.columns()[column].levels.size(), 1); });
}

Choice choiceToLeaveOut(const DataColumn& column) {
    return planChoice("ignore", column.name, cat("Leave out ", inQuotes(column.name)));
}

Diagnostic noteOnUnsuitable(const DataFile& file, const ColumnUses& uses) {
    constexpr std::size_t mostNamed = 12;
    std::vector<std::string> names;
    Remedy remedy;
    for (const std::size_t index : uses.unsuitable) {
        const DataColumn& column = file.columns()[index];
        names.push_back(cat(inQuotes(column.name), " (", *whyUnsuitable(column), ")"));
        if (column.kind != ColumnKind::Empty && remedy.choices.size() < mostNamed) {
            remedy.choices.push_back(
                planChoice("keep", column.name, cat("Predict from ", inQuotes(column.name), " too")));
        }
    }
    return Diagnostic::note({"columns_left_out", "Some columns were left out"},
                            cat("Left out of the predictors: ", listInWords(names, mostNamed), "."), std::move(remedy));
}

} // namespace ncv::inline learn
