#include "core/learn/data/new_rows.h"

#include "core/base/codes.h"
#include "core/base/moments.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/column_names.h"
#include "core/learn/data/column_uses.h"
#include "core/learn/data/doubts.h"
#include "core/learn/data/row_groups.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/row_attribute.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <ranges>
#include <utility>

namespace ncv::inline learn {
namespace {

/// The index of that level, under its own spelling or another. Their number if there is none.
std::size_t placeAmong(const std::vector<std::string>& levels, const std::string& level) {
    auto found = std::ranges::find(levels, level);
    found = found == levels.end() ? std::ranges::find(levels, categoryKey(level), categoryKey) : found;
    return static_cast<std::size_t>(found - levels.begin());
}

/// The plan's meanings for the columns that this table has, with each predictor of the type that it had in the run.
ColumnMeanings meaningsFor(const DataFile& file, const Plan& plan, const std::vector<ColumnCoding>& codings) {
    ColumnMeanings meanings{.missingCodes = plan.meanings.missingCodes,
                            .detectionLimit = plan.meanings.detectionLimit,
                            .merges = plan.meanings.merges};
    for (auto* byColumn : {&meanings.missingCodes, &meanings.merges}) {
        std::erase_if(*byColumn, [&](const auto& entry) { return !file.findColumn(entry.first); });
    }
    for (const ColumnCoding& coding : codings) {
        const std::optional<std::size_t> column = file.findColumn(coding.name);
        if (column && (coding.type != ColumnType::Number || !file.columns()[*column].isNumeric)) {
            meanings.types[coding.name] = coding.type;
        }
    }
    return meanings;
}

/// The words of `name` that `other` has too, or starts alike, as "Readmitted" and "Readmission" do.
std::ptrdiff_t likenessOf(const std::string& name, const std::string& other) {
    constexpr std::size_t stemLength = 5;
    const auto stemOf = [](const Word& word) { return word.text.substr(0, stemLength); };
    const std::vector<Word> others = wordsOf(other);
    return std::ranges::count_if(wordsOf(name),
                                 [&](const Word& word) { return contains(others, stemOf(word), stemOf); });
}

/// Whether the column has a category that the run knew, or numbers of about the size of the run's.
bool holdsValuesLike(const ColumnCoding& like, const DataFile& file, std::size_t index) {
    constexpr double farInSds = 4;
    std::vector<double> values;
    for (std::size_t row = 0; row < file.table().rows(); ++row) {
        if (!like.levels.empty() && placeAmong(like.levels, file.textAt(row, index)) < like.levels.size()) {
            return true;
        }
        if (!std::isnan(file.table().at(row, index))) {
            values.push_back(file.table().at(row, index));
        }
    }
    if (!like.levels.empty() || values.empty() || file.columns()[index].kind == ColumnKind::Identifier) {
        return false;
    }
    return like.type == ColumnType::Date ||
           (file.columns()[index].isNumeric &&
            (like.spread == 0 || std::abs(medianOf(values) - like.median) < farInSds * like.spread));
}

void refuseStrays(const DataFile& file, std::size_t index) {
    const DataColumn& column = file.columns()[index];
    requireSettledMark(column);
    if (column.strays.empty()) {
        return;
    }
    const StrayCell& stray = column.strays.front();
    const Choice choice =
        beyondLimitIn(stray.text, column.mark)
            ? planChoice("detection-limit", "half", "Use half the limit")
            : planChoice("missing", cat(column.name, "=", stray.text), cat(inQuotes(stray.text), " means missing"));
    throw Refusal(codes::invalidCell, cat(inQuotes(stray.text), " is not a number, which the model needs there."),
                  {"Correct it, or empty the cell.", {choice}}, file.placeOf(stray.row, index));
}

} // namespace

NewRows::NewRows(DataFile file, const Plan& plan, std::vector<ColumnCoding> codings) : file_(std::move(file)) {
    const std::vector<DataColumn> written = file_.columns();
    file_ = std::move(file_).withMeanings({.otherNames = plan.meanings.otherNames});
    file_ = std::move(file_).withMeanings(meaningsFor(file_, plan, codings));
    for (std::size_t index = 0; index < written.size(); ++index) {
        const DataColumn& column = file_.columns()[index];
        if (column.name != written[index].name) {
            matches_.push_back(cat(inQuotes(written[index].name), " for ", inQuotes(column.name)));
        }
        const auto isIt = [&](const std::string& name) { return caseFolded(name) == caseFolded(column.name); };
        if (std::ranges::none_of(codings, isIt, &ColumnCoding::name) && !isIt(plan.roles.target) &&
            !isIt(plan.roles.event)) {
            spareColumns_.push_back(index);
        }
    }
    for (ColumnCoding& coding : codings) {
        const std::size_t column = requiredColumn(coding);
        if (coding.type == ColumnType::Category) {
            addCategories(coding, column);
            continue;
        }
        refuseStrays(file_, column);
        checkNumbers(coding, column, plan);
        missingNumbers_ += file_.columns()[column].missing;
        origins_[std::move(coding.name)] = {column, coding.median};
    }
}

std::size_t NewRows::requiredColumn(const ColumnCoding& like) const {
    const std::string& name = like.name;
    const std::optional<std::size_t> column = file_.findColumn(name);
    if (!column) {
        constexpr std::size_t mostOffered = 4;
        std::vector<std::string> spare;
        for (const std::size_t index : spareColumns_) {
            if (holdsValuesLike(like, file_, index) || likenessOf(name, file_.columns()[index].name) > 0) {
                spare.push_back(file_.columns()[index].name);
            }
        }
        std::ranges::stable_sort(spare, std::greater(),
                                 [&](const std::string& other) { return likenessOf(name, other); });
        Remedy remedy{"Give it that name in this table, or run without it."};
        for (const std::string& other : spare | std::views::take(mostOffered)) {
            remedy.choices.push_back(planChoice("match", cat(name, "=", other), cat("It is ", inQuotes(other))));
        }
        throw Refusal(codes::unknownName, cat("The column ", inQuotes(name), " is missing, and the models need it."),
                      std::move(remedy));
    }
    return *column;
}

void NewRows::checkNumbers(const ColumnCoding& coding, std::size_t column, const Plan& plan) {
    constexpr double farInSds = 4;
    constexpr double codeInSds = 8;
    std::size_t far = 0;
    for (std::size_t row = 0; coding.spread > 0 && row < file_.table().rows(); ++row) {
        const double value = file_.table().at(row, column);
        const double distance = std::abs(value - coding.median) / coding.spread;
        far += distance > farInSds ? 1U : 0U;
        if (distance > codeInSds && isMissingCode(value) && !plan.meanings.types.contains(coding.name)) {
            throw Refusal(Diagnostic::question(
                "missing_value_code",
                cat(exactText(value), " lies far from the values that the models were fitted on."),
                {"If it means missing, empty those cells.",
                 {planChoice("missing", cat(coding.name, "=", exactText(value)), "It means missing"),
                  planChoice("type", cat(coding.name, "=number"), "It is a value")}},
                file_.placeOf(row, column)));
        }
    }
    if (2 * far > file_.table().rows()) {
        shifted_.push_back(inQuotes(coding.name));
    }
}

void NewRows::addCategories(const ColumnCoding& coding, std::size_t column) {
    std::vector<std::string> own = file_.columns()[column].levels;
    own.emplace_back(missingLevel);
    std::vector<std::size_t> rows(own.size());
    for (std::size_t row = 0; row < file_.table().rows(); ++row) {
        const double level = file_.table().at(row, column);
        ++rows[std::isnan(level) ? own.size() - 1 : static_cast<std::size_t>(level)];
    }

    const std::vector<std::string> predictors = predictorsOf(coding);
    for (const std::string& predictor : predictors) {
        origins_[predictor] = {.column = column, .isLevel = std::vector<bool>(own.size())};
    }
    for (std::size_t level = 0; level < own.size(); ++level) {
        if (const std::size_t known = placeAmong(coding.levels, own[level]); known < predictors.size()) {
            (*origins_[predictors[known]].isLevel)[level] = true;
        } else if (rows[level] > 0) {
            unseen_.push_back(
                cat(inQuotes(own[level]), " in ", inQuotes(coding.name), " (", counted(rows[level], "row"), ")"));
        }
    }
}

std::vector<double> NewRows::valuesOf(std::span<const std::uint32_t> rows,
                                      const std::vector<std::string>& predictors) const {
    std::vector<const Origin*> origins;
    for (const std::string& predictor : predictors) {
        const auto found = origins_.find(predictor);
        if (found == origins_.end()) {
            throw Refusal(codes::damagedInput, cat("The study does not say how ", inQuotes(predictor), " was coded."),
                          {"Run its plan again."});
        }
        origins.push_back(&found->second);
    }

    std::vector<double> values;
    values.reserve(rows.size() * origins.size());
    for (const std::uint32_t row : rows) {
        for (const Origin* origin : origins) {
            const double value = file_.table().at(row, origin->column);
            if (origin->isLevel) {
                values.push_back(
                    (std::isnan(value) ? origin->isLevel->back() : (*origin->isLevel)[static_cast<std::size_t>(value)])
                        ? 1
                        : 0);
            } else {
                values.push_back(std::isnan(value) ? origin->median : value);
            }
        }
    }
    return values;
}

PredictedRows NewRows::evaluationSet(const Plan& plan, const Outcome& outcome,
                                     std::vector<std::uint32_t>& fileRows) const {
    const std::size_t target = requiredColumn(
        {.name = plan.roles.target, .levels = outcome.isClasses() ? outcome.labels : std::vector<std::string>()});
    const std::size_t labelled =
        outcome.isTimes() ? requiredColumn({.name = plan.roles.event, .levels = outcome.labels}) : target;
    if (!outcome.isClasses() && !file_.columns()[target].isNumeric) {
        throw Refusal(
            "unusable_target",
            cat("The target ", inQuotes(plan.roles.target), " holds text here, and numbers in the run’s own table."),
            {"Write it alike in both."});
    }
    refuseStrays(file_, target);

    PredictedRows rows{.task = outcome.task(),
                       .folds = {FoldLabel()},
                       .heldOut = HeldOut::External,
                       .name = std::filesystem::path(file_.name()).filename().string()};
    rows.classes = outcome.isNumbers() ? std::vector<std::string>() : outcome.labels;
    for (std::uint32_t row = 0; row < file_.table().rows(); ++row) {
        const std::string label = file_.textAt(row, labelled);
        if (label.empty() || std::isnan(file_.table().at(row, target))) {
            continue;
        }
        const std::size_t known = placeAmong(outcome.labels, label);
        const bool isOtherCensoring =
            outcome.isTimes() && contains(outcome.labels.front(), " or ") && contains(outcome.labels.front(), label);
        if (outcome.hasLabels() && known == outcome.labels.size() && !isOtherCensoring) {
            throw Refusal(
                codes::invalidCell,
                cat(inQuotes(label), " is not among the run’s outcomes, which are ", listInWords(outcome.labels), "."),
                {"Write them alike in both tables."}, file_.placeOf(row, labelled));
        }
        fileRows.push_back(row);
        rows.truth.push_back(outcome.isClasses() ? static_cast<double>(known) : file_.table().at(row, target));
        if (outcome.isTimes()) {
            rows.events.push_back(known == 1 ? 1 : 0);
        }
    }
    if (fileRows.size() < 2) {
        throw Refusal("no_rows", "Fewer than two rows have an outcome.",
                      {"To get predictions without one, predict new rows instead."});
    }
    if (outcome.isTimes()) {
        refuseNegativeTimes(file_, target, fileRows);
    }

    rows.fold.resize(rows.size());
    if (const auto group = plan.roles.group.empty() ? std::nullopt : file_.findColumn(plan.roles.group)) {
        EncodedData grouped{.fileRows = fileRows};
        groupRowsBy(file_, *group, grouped);
        // A few new sites say little of how sites differ, so the figures are for those sites, and their rows are the
        // units.
        constexpr std::size_t fewestGroups = 10;
        rows.group =
            grouped.groupNames.size() >= fewestGroups ? std::move(grouped.groups) : std::vector<std::uint32_t>();
    }
    labelRows(rows, file_, plan.roles, fileRows);
    return rows;
}

std::vector<Diagnostic> NewRows::notes() const {
    const std::string name = std::filesystem::path(file_.name()).filename().string();
    std::vector<Diagnostic> notes;
    if (!matches_.empty()) {
        notes.push_back(Diagnostic::note({"columns_matched", "Some columns have other names there"},
                                         cat(name, " has ", listInWords(matches_, matches_.size()), ".")));
    }
    if (!unseen_.empty()) {
        constexpr std::size_t mostNamed = 10;
        notes.push_back(
            Diagnostic::note({"unseen_categories", "Some categories are new to the models"},
                             cat(name, " has categories that the models never saw: ", listInWords(unseen_, mostNamed),
                                 ". Their predictions use no effect of that column.")));
    }
    if (!shifted_.empty()) {
        notes.push_back(Diagnostic::note({"values_shifted", "Some values lie far from the run’s"},
                                         cat("In ", name, ", most values of ", listInWords(shifted_),
                                             " lie far from those that the models were fitted on."),
                                         {"Check that both tables use the same units."}));
    }
    if (missingNumbers_ > 0) {
        notes.push_back(Diagnostic::note({"values_imputed", "Missing values were filled in"},
                                         cat("In ", name, ", ", counted(missingNumbers_, "missing number"),
                                             " took the median of the run’s own table.")));
    }
    return notes;
}

void labelRows(PredictedRows& rows, const DataFile& file, const ColumnRoles& roles,
               std::span<const std::uint32_t> fileRows) {
    const std::optional<std::size_t> id = roles.id.empty() ? std::nullopt : file.findColumn(roles.id);
    const std::vector<std::string> ids = id ? file.spelledCells(*id) : std::vector<std::string>();
    for (const std::uint32_t row : fileRows) {
        rows.ids.push_back(id ? ids[row] : cat(row + 1));
    }

    for (const std::string& name : roles.subgroups) {
        if (const std::optional<std::size_t> column = file.findColumn(name)) {
            const std::vector<std::string> cells =
                transformed(fileRows, [&](std::uint32_t row) { return file.textAt(row, *column); });
            rows.attributes.push_back(attributeOf(name, cells));
        }
    }
}

} // namespace ncv::inline learn
