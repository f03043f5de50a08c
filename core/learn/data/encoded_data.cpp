#include "core/learn/data/encoded_data.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/learn/data/data_column.h"
#include "core/learn/data/row_groups.h"
#include "core/learn/data/time_order.h"
#include "core/study/plan/plan_options.h"
#include "core/study/predictions/event_class.h"

#include <cmath>
#include <iterator>
#include <limits>
#include <optional>
#include <utility>

namespace ncv::inline learn {
namespace {

constexpr std::size_t mostListedClasses = 5;

class Encoder {
public:
    Encoder(const DataFile& file, const ColumnUses& uses, const ColumnRoles& options)
        : file_(file), table_(file.table()), uses_(uses), options_(options), target_(file.columns()[uses.target]) {}

    EncodedData run(ProblemType problem) {
        chooseRows();
        if (uses_.time) {
            const std::vector<double> times = timesOf(file_, *uses_.time);
            std::ranges::stable_sort(data_.fileRows, {}, [&](std::uint32_t row) { return times[row]; });
            data_.times = transformed(data_.fileRows, [&](std::uint32_t row) { return times[row]; });
        }
        encodeTarget(problem);
        if (uses_.group) {
            groupRowsBy(file_, *uses_.group, data_);
        }
        encodePredictors();
        keepCopiesTogether();
        return std::move(data_);
    }

private:
    /// A model would recall a held-out row from its copy among the training rows.
    void keepCopiesTogether() {
        data_.copies = findCopies(file_, uses_, data_).value_or(std::vector<std::uint32_t>());
        if (!data_.copies.empty() && !uses_.group && !uses_.time && !options_.splitsCopies) {
            data_.groups = data_.copies;
            data_.groupNames.resize(data_.rows() - data_.copiedRows());
        }
    }

    /// Text among numbers names a group as well as they do.
    bool lacksValue(std::size_t row, std::size_t column) const {
        return std::isnan(table_.at(row, column)) && (column != uses_.group || file_.textAt(row, column).empty());
    }

    std::size_t countIncompleteRows() const {
        const std::vector<std::size_t> used = uses_.needed();
        std::size_t count = 0;
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            const auto isMissingThere = [&](std::size_t column) { return lacksValue(row, column); };
            count += std::ranges::any_of(used, isMissingThere) ? 1U : 0U;
        }
        return count;
    }

    [[noreturn]] void refuseCell(std::size_t row, std::size_t column) const {
        const std::string text = file_.textAt(row, column);
        const std::string drop = cat("Drop incomplete rows (", withThousands(table_.rows() - countIncompleteRows()),
                                     " of ", withThousands(table_.rows()), " stay)");
        Remedy remedy{"Correct it, or drop incomplete rows.", {planChoice("drop-missing", "", drop)}};
        if (!text.empty()) {
            remedy.choices.insert(remedy.choices.begin(),
                                  planChoice("missing", cat(file_.columns()[column].name, "=", text),
                                             cat(inQuotes(text), " means missing")));
        }
        if (contains(uses_.predictors, column)) {
            remedy.advice = "Correct it, empty the cell, leave the column out, or drop incomplete rows.";
            remedy.choices.push_back(choiceToLeaveOut(file_.columns()[column]));
        }
        throw Refusal(codes::invalidCell,
                      text.empty() ? "The value is missing."
                                   : cat(inQuotes(text), " is not a finite number, unlike the rest of the column."),
                      remedy, file_.placeOf(row, column));
    }

    /// A row without its target always goes, since there is nothing to learn from it or to score it by.
    void chooseRows() {
        if (target_.kind == ColumnKind::Empty) {
            refuseTarget("is empty in every row", "Choose another column.");
        }
        data_.unusableCells.resize(file_.columns().size());
        std::vector<bool> isDropped(table_.rows());
        for (const std::size_t index : uses_.needed()) {
            const DataColumn& column = file_.columns()[index];
            if (!options_.dropIncompleteRows && !column.strays.empty() && index != uses_.group) {
                refuseCell(column.strays.front().row, index);
            }
            const bool isNeeded = index == uses_.group || index == uses_.time;
            const bool dropsRows =
                options_.dropIncompleteRows || isNeeded || index == uses_.target || index == uses_.event;
            for (std::size_t row = 0; dropsRows && column.missing + column.strays.size() > 0 && row < table_.rows();
                 ++row) {
                if (!lacksValue(row, index)) {
                    continue;
                }
                if (isNeeded && !options_.dropIncompleteRows) {
                    refuseCell(row, index);
                }
                isDropped[row] = true;
                ++data_.unusableCells[index];
            }
        }

        for (std::uint32_t row = 0; row < table_.rows(); ++row) {
            if (!isDropped[row]) {
                data_.fileRows.push_back(row);
            }
        }
        data_.droppedRows = table_.rows() - data_.fileRows.size();
        if (data_.fileRows.empty()) {
            throw Refusal("no_rows", "No complete row is left.",
                          {"Leave out the columns that have many missing values."});
        }
    }

    std::vector<double> valuesOf(std::size_t column) const {
        return transformed(data_.fileRows, [&](std::uint32_t row) { return table_.at(row, column); });
    }

    /// Replaces each value by its rank among the column's distinct values, and returns their labels in order. A missing
    /// value ranks last.
    std::vector<std::string> replaceByRanks(std::size_t column, std::vector<double>& values) const {
        constexpr double last = std::numeric_limits<double>::infinity();
        std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, last);
        const std::vector<double> distinct = sortedDistinct(values);
        for (double& value : values) {
            value = static_cast<double>(std::ranges::lower_bound(distinct, value) - distinct.begin());
        }

        const DataColumn& of = file_.columns()[column];
        return transformed(distinct,
                           [&](double value) { return value == last ? std::string(missingLevel) : of.textOf(value); });
    }

    [[noreturn]] void refuseTarget(const std::string& fault, std::string advice) const {
        throw Refusal("unusable_target", cat("The target ", inQuotes(target_.name), " ", fault, "."),
                      {std::move(advice)});
    }

    /// Amounts such as "$10,030" or "12 kg" are text, and would each be a class.
    void refuseAmountsAsTarget() const {
        const auto isAmount = [](const std::string& level) {
            const auto digits = std::ranges::count_if(level, isDigit);
            return digits > 0 && digits >= std::ranges::count_if(level, isLetter);
        };
        const bool areMany =
            target_.levels.size() > limits::classes || 2 * target_.levels.size() > data_.fileRows.size();
        if (areMany && target_.kind != ColumnKind::Date && target_.levels.size() > 2 &&
            std::ranges::all_of(target_.levels, isAmount)) {
            refuseTarget(cat("holds text such as ", inQuotes(target_.levels.front()), ", not bare numbers"),
                         "To predict the amount, remove the currency sign or the unit from its cells.");
        }
    }

    void encodeTarget(ProblemType problem) {
        refuseAmountsAsTarget();
        data_.outcome.problem = problem;
        if (problem == ProblemType::Survival && (!target_.isNumeric || target_.kind == ColumnKind::Date)) {
            refuseTarget("does not hold numbers, so it is not a time to an event",
                         "Give the time from the start of follow-up, such as days.");
        }
        if (problem == ProblemType::Regression && !target_.isNumeric) {
            refuseTarget("holds text, so it cannot be regressed on",
                         "For classes, choose a model and metrics of classification, such as logistic and roc_auc.");
        }
        data_.y = valuesOf(uses_.target);
        if (std::ranges::count(data_.y, data_.y.front()) == std::ssize(data_.y)) {
            refuseTarget("is constant: it has one value in every row, so there is nothing to predict",
                         "Choose another column.");
        }

        if (problem == ProblemType::Survival) {
            encodeEvents();
            return;
        }
        if (problem == ProblemType::Classification) {
            data_.outcome.labels = replaceByRanks(uses_.target, data_.y);
        }
        const std::size_t classes = data_.outcome.labels.size();
        if (classes > limits::classes || (classes > 2 && 2 * classes > data_.rows())) {
            refuseTarget(cat("has ", withThousands(classes), " classes (",
                             listInWords(data_.outcome.labels, mostListedClasses), "), ",
                             classes > limits::classes ? cat("and the limit is ", withThousands(limits::classes))
                                                       : cat("too many for ", counted(data_.rows(), "row"))),
                         target_.isNumeric ? "Use a regression model."
                                           : "Merge them into fewer, or choose another column.");
        }
        if (options_.positiveClass) {
            choosePositiveClass(*options_.positiveClass);
        } else if (classes == 2) {
            choosePositiveClass(usualPositiveClass(data_.outcome.labels));
        }
    }

    /// Any value but the event's means censored.
    void encodeEvents() {
        refuseNegativeTimes(file_, uses_.target, data_.fileRows);
        const DataColumn& column = file_.columns()[*uses_.event];
        std::vector<double> ranks = valuesOf(*uses_.event);
        std::vector<std::string> labels = replaceByRanks(*uses_.event, ranks);
        if (labels.size() < 2 || (labels.size() > 2 && !options_.positiveClass)) {
            throw Refusal(
                "unusable_target",
                cat("The event column ", inQuotes(column.name), " has ", counted(labels.size(), "value"), "."),
                {"It needs one value for an event, and one for censoring."});
        }

        const auto event =
            findLabel(labels, options_.positiveClass ? *options_.positiveClass : usualPositiveClass(labels), column);
        for (const double rank : ranks) {
            data_.events.push_back(rank == static_cast<double>(event - labels.begin()) ? 1 : 0);
        }
        data_.outcome.labels = {"", *event};
        labels.erase(event);
        data_.outcome.labels.front() = join(labels, " or ");
    }

    /// Refuses a name that is none of them.
    static std::vector<std::string>::const_iterator findLabel(const std::vector<std::string>& labels,
                                                              const std::string& wanted, const DataColumn& column) {
        // A numeric column keeps "1.0" as "1".
        const std::optional<double> number = column.isNumeric ? parseNumber(wanted, column.mark) : std::nullopt;
        const std::string label = number ? exactText(*number) : wanted;
        auto found = std::ranges::find(labels, label);
        found = found == labels.end() ? std::ranges::find(labels, spellingKey(label), spellingKey) : found;
        if (found == labels.end()) {
            const std::vector<std::string> names = transformed(labels, inQuotes);
            throw Refusal(codes::unknownName,
                          cat("The target ", inQuotes(column.name), " has no class ", inQuotes(wanted), "."),
                          {cat("Choose ", join(names, " or "), " as the positive one.")});
        }
        return found;
    }

    void choosePositiveClass(const std::string& wanted) {
        if (data_.outcome.labels.size() != 2) {
            throw Refusal("no_classes", "Only a target with two classes has a positive one.", {"Name none."});
        }
        if (findLabel(data_.outcome.labels, wanted, target_) == data_.outcome.labels.begin()) {
            std::swap(data_.outcome.labels.front(), data_.outcome.labels.back());
            for (double& y : data_.y) {
                y = 1 - y;
            }
        }
    }

    void encodePredictors() {
        std::vector<std::pair<std::size_t, std::size_t>> numbers; // Each column of the file, and its predictor.
        std::vector<std::pair<std::size_t, std::vector<double>>>
            categories; // The first predictor, and each row's rank.
        for (const std::size_t index : uses_.predictors) {
            const DataColumn& column = file_.columns()[index];
            const std::size_t missing = column.missing > 0 ? countMissing(index) : 0;
            (column.isNumeric ? data_.missingNumbers : data_.missingCategories) += missing;
            ColumnCoding& coding = data_.codings.emplace_back(ColumnCoding{column.name});
            if (column.isNumeric) {
                numbers.emplace_back(index, data_.predictors.size());
                coding.type = column.kind == ColumnKind::Date ? ColumnType::Date : ColumnType::Number;
            } else {
                coding.type = ColumnType::Category;
                coding.levels =
                    replaceByRanks(index, categories.emplace_back(data_.predictors.size(), valuesOf(index)).second);
            }
            append(data_.predictors, predictorsOf(coding));
            data_.columnOf.resize(data_.predictors.size(), static_cast<std::uint32_t>(data_.codings.size() - 1));
        }

        const std::size_t width = data_.predictors.size();
        if (data_.rows() * width > limits::dataCells) {
            throw Refusal(Diagnostic::pastLimit("Encoded, the table has", limits::dataCells, "cells",
                                                "Leave out columns, above all text columns with many values."));
        }
        data_.x.resize(data_.rows() * width);
        for (std::size_t row = 0; row < data_.rows(); ++row) {
            double* values = &data_.x[row * width];
            const std::size_t fileRow = data_.fileRows[row];
            for (const auto& [column, predictor] : numbers) {
                values[predictor] = table_.at(fileRow, column);
            }
            for (const auto& [first, ranks] : categories) {
                values[first + static_cast<std::size_t>(ranks[row])] = 1;
            }
        }
    }

    std::size_t countMissing(std::size_t column) const {
        return static_cast<std::size_t>(std::ranges::count_if(
            data_.fileRows, [&](std::uint32_t row) { return std::isnan(table_.at(row, column)); }));
    }

    const DataFile& file_;
    const DataTable& table_;
    const ColumnUses& uses_;
    const ColumnRoles& options_;
    const DataColumn& target_;
    EncodedData data_;
};

} // namespace

std::vector<std::string> predictorsOf(const ColumnCoding& coding) {
    if (coding.type != ColumnType::Category) {
        return {coding.name};
    }
    return transformed(coding.levels, [&](const std::string& level) { return cat(coding.name, "=", level); });
}

void refuseNegativeTimes(const DataFile& file, std::size_t column, std::span<const std::uint32_t> rows) {
    const auto negative =
        std::ranges::find_if(rows, [&](std::uint32_t row) { return file.table().at(row, column) < 0; });
    if (negative != rows.end()) {
        throw Refusal(codes::invalidCell, cat("The time ", file.textAt(*negative, column), " is negative."),
                      {"Correct it, or empty the cell to leave the row out."}, file.placeOf(*negative, column));
    }
}

EncodedData withPredictors(const EncodedData& data, const std::vector<std::size_t>& kept) {
    EncodedData narrower{.y = data.y, .events = data.events, .outcome = data.outcome};
    for (const std::size_t predictor : kept) {
        narrower.predictors.push_back(data.predictors[predictor]);
        narrower.columnOf.push_back(data.columnOf[predictor]);
    }
    narrower.x.reserve(data.rows() * kept.size());
    for (std::size_t row = 0; row < data.rows(); ++row) {
        for (const std::size_t predictor : kept) {
            narrower.missingNumbers += std::isnan(narrower.x.emplace_back(data.row(row)[predictor])) ? 1U : 0U;
        }
    }
    return narrower;
}

EncodedData encode(const DataFile& file, const ColumnUses& uses, const ColumnRoles& roles, ProblemType problem) {
    return Encoder(file, uses, roles).run(problem);
}

} // namespace ncv::inline learn
