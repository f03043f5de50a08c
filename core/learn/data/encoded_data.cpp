#include "core/learn/data/encoded_data.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/study/cell.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

enum class Use { Ignored, Number, Category, Target, Group };

/// The values of a text column, coded in the order in which they come.
class Levels {
public:
    double codeOf(std::string_view text) {
        const auto found = codes_.find(text);
        return static_cast<double>(found != codes_.end() ? found->second
                                                         : codes_.emplace(text, codes_.size()).first->second);
    }

    struct Sorted {
        std::vector<std::string> labels;
        std::vector<std::size_t> rankOfCode;
    };
    Sorted sorted() const {
        Sorted result{.rankOfCode = std::vector<std::size_t>(codes_.size())};
        for (const auto& [label, code] : codes_) {
            result.rankOfCode[code] = result.labels.size();
            result.labels.push_back(label);
        }
        return result;
    }

private:
    std::map<std::string, std::size_t, std::less<>> codes_;
};

[[noreturn]] void refuseTooManyCells() {
    throw Refusal(
        codes::pastLimit,
        cat("Encoded, the table has more than ", withThousands(limits::dataCells), " cells, which is the limit."),
        {"Leave out columns, above all text columns with many values."});
}

class Encoder {
public:
    Encoder(const DataFile& file, const EncodingOptions& options, ProblemType problem)
        : file_(file),
          columns_(file.columns()),
          options_(options),
          problem_(problem),
          levels_(columns_.size()),
          values_(columns_.size()) {
        assignUses();
        data_.unusableCells.resize(columns_.size());
    }

    EncodedData run() {
        const bool allPlain = std::ranges::all_of(
            columns_, [](const DataColumn& c) { return c.isNumeric && c.mark == DecimalMark::Point; });
        data_.x.reserve(std::min(file_.rowEstimate() * sources_.size(), limits::dataCells));
        DataFile::Rows rows(file_);
        for (std::size_t count = 0;; ++count) {
            if (count % 256 == 0) {
                refuseIfCancelled();
            }
            if ((allPlain && rows.nextAsNumbers(values_)) || nextComplete(rows)) {
                keepRow();
            } else {
                break;
            }
        }
        if (data_.y.empty()) {
            throw Refusal("no_rows", "No complete row is left.",
                          {"Leave out the columns that have many missing values."});
        }
        encodeTarget();
        encodeGroups();
        expandCategories();
        return std::move(data_);
    }

private:
    void assignUses() {
        std::ranges::transform(columns_, std::back_inserter(uses_),
                               [](const DataColumn& c) { return c.isNumeric ? Use::Number : Use::Category; });
        for (const std::string& name : options_.ignored) {
            uses_[file_.columnNamed(name)] = Use::Ignored;
        }
        if (!options_.group.empty()) {
            uses_[*(group_ = file_.columnNamed(options_.group))] = Use::Group;
        }
        target_ = file_.columnNamed(options_.target);
        if (uses_[target_] == Use::Ignored || uses_[target_] == Use::Group) {
            throw Refusal(
                "unusable_target",
                cat(inQuotes(options_.target), " is the target, so it can be neither left out nor the group."),
                {"Choose another column for that."});
        }
        if (problem_ == ProblemType::Regression && !columns_[target_].isNumeric) {
            throw Refusal("unusable_target",
                          cat("The target ", inQuotes(options_.target), " holds text, so it cannot be regressed on."),
                          {"For two classes, use the logistic model."});
        }
        uses_[target_] = Use::Target;
        for (std::size_t index = 0; index < columns_.size(); ++index) {
            const DataColumn& column = columns_[index];
            const bool isPredictor = uses_[index] == Use::Number || uses_[index] == Use::Category;
            if (isPredictor && column.looksLikeIdentifier) {
                throw Refusal(
                    "identifier",
                    cat(inQuotes(column.name),
                        " looks like an identifier: every row has its own value, so a model can only memorise it."),
                    {"Leave it out.",
                     {{Setting::IgnoredColumn, column.name, cat("Leave out ", inQuotes(column.name))}}});
            }
            if (uses_[index] != Use::Ignored && !column.ambiguousNumber.empty()) {
                throw Refusal(Diagnostic::question("decimal_mark",
                                                   cat("In ", inQuotes(column.name), ", the comma of ",
                                                       inQuotes(column.ambiguousNumber),
                                                       " could be a decimal mark or group thousands."),
                                                   {.choices = decimalMarkChoices()}));
            }
            if (isPredictor) {
                sources_.push_back(index);
            }
        }
        if (sources_.empty()) {
            throw Refusal("no_predictors", "No column is left to predict from.", {"Leave fewer out."});
        }
    }

    /// Why the cell cannot be used, if it cannot.
    std::optional<std::string> take(std::size_t column, std::string_view text) {
        if (!columns_[column].isNumeric) {
            // "none" is a usual category, as of a treatment.
            return isMissing(text) && !isOneOf(lowerCase(text), "none|nil") ? std::optional("The value is missing.")
                                                                            : std::nullopt;
        }
        const Cell cell = scoreCell(text, columns_[column].mark);
        values_[column] = cell.number().value_or(0);
        if (cell.isInvalid()) {
            return cat(inQuotes(text), " is not a finite number, unlike the rest of the column.");
        }
        return cell.isEmpty() ? std::optional("The value is missing.") : std::nullopt;
    }

    bool readRow(const DataFile::Rows& rows) {
        const std::vector<std::string_view>& cells = rows.cells();
        if (cells.size() > columns_.size() &&
            std::any_of(cells.begin() + std::ssize(columns_), cells.end(), [](auto cell) { return !cell.empty(); })) {
            throw Refusal("too_many_cells",
                          cat("The row has ", cells.size(), " cells, but the header has ", columns_.size(), "."),
                          {"Name every column, and put quotation marks around text that holds the separator."},
                          rows.place());
        }
        bool complete = true;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            const auto why =
                uses_[column] == Use::Ignored ? std::nullopt : take(column, column < cells.size() ? cells[column] : "");
            if (why && !options_.dropIncompleteRows) {
                const std::string& name = columns_[column].name;
                Remedy remedy{"Correct it, leave the column out, or drop incomplete rows.",
                              {{.setting = Setting::DropIncompleteRows, .label = "Drop incomplete rows"}}};
                if (uses_[column] == Use::Number || uses_[column] == Use::Category) {
                    remedy.choices.push_back({Setting::IgnoredColumn, name, cat("Leave out ", inQuotes(name))});
                }
                throw Refusal(codes::invalidCell, *why, std::move(remedy), rows.place(column));
            }
            data_.unusableCells[column] += why ? 1U : 0U;
            complete = complete && !why;
        }
        if (!complete) {
            return false;
        }
        // Only now, so that a dropped row adds no category.
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (uses_[column] != Use::Ignored && !columns_[column].isNumeric) {
                values_[column] = levels_[column].codeOf(cells[column]);
            }
        }
        return true;
    }

    bool nextComplete(DataFile::Rows& rows) {
        for (; rows.next(); ++data_.droppedRows) {
            if (readRow(rows)) {
                return true;
            }
            refuseIfCancelled();
        }
        return false;
    }

    void keepRow() {
        const std::size_t start = data_.x.size();
        if (start + sources_.size() > limits::dataCells) {
            refuseTooManyCells();
        }
        data_.x.resize(start + sources_.size());
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            data_.x[start + index] = values_[sources_[index]];
        }
        data_.y.push_back(values_[target_]);
        if (group_) {
            groupValues_.push_back(values_[*group_]);
        }
    }

    /// Replaces each value by its rank among the column's distinct values, and returns those in order.
    std::vector<std::string> rank(std::size_t column, std::vector<double>& values) const {
        if (!columns_[column].isNumeric) {
            Levels::Sorted levels = levels_[column].sorted();
            std::ranges::for_each(values, [&](double& value) {
                value = static_cast<double>(levels.rankOfCode[static_cast<std::size_t>(value)]);
            });
            return std::move(levels.labels);
        }
        std::vector<double> distinct = values;
        std::ranges::sort(distinct);
        distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
        std::ranges::for_each(values, [&](double& value) {
            value = static_cast<double>(std::ranges::lower_bound(distinct, value) - distinct.begin());
        });
        std::vector<std::string> labels;
        std::ranges::transform(distinct, std::back_inserter(labels), exactText);
        return labels;
    }

    void encodeTarget() {
        if (std::ranges::count(data_.y, data_.y.front()) == std::ssize(data_.y)) {
            throw Refusal("unusable_target",
                          cat("The target ", inQuotes(options_.target),
                              " is constant: it has one value in every row, so there is nothing to predict."),
                          {"Choose another column."});
        }
        if (problem_ == ProblemType::Classification) {
            data_.classes = rank(target_, data_.y);
        }
        if (data_.classes.size() > 2) {
            const char* advice = columns_[target_].isNumeric ? "Merge them into two, or use a regression model."
                                                             : "Merge them into two.";
            throw Refusal("unusable_target",
                          cat("The target ", inQuotes(options_.target), " has ", withThousands(data_.classes.size()),
                              " classes (", listInWords(data_.classes, 5), "), and only two are supported."),
                          {advice});
        }
        if (options_.positiveClass) {
            choosePositiveClass(*options_.positiveClass);
        }
    }

    void choosePositiveClass(const std::string& wanted) {
        if (problem_ == ProblemType::Regression) {
            throw Refusal("no_classes", "A regression has no positive class.",
                          {"Name none, or use the logistic model."});
        }
        const auto number = columns_[target_].isNumeric ? parseNumber(wanted, columns_[target_].mark) : std::nullopt;
        const std::string label = number ? exactText(*number) : wanted;
        if (label == data_.classes.front()) {
            std::swap(data_.classes.front(), data_.classes.back());
            std::ranges::for_each(data_.y, [](double& y) { y = 1 - y; });
        } else if (label != data_.classes.back()) {
            throw Refusal(codes::unknownName,
                          cat("The target ", inQuotes(options_.target), " has no class ", inQuotes(wanted), "."),
                          {cat("Choose ", inQuotes(data_.classes.front()), " or ", inQuotes(data_.classes.back()),
                               " as the positive one.")});
        }
    }

    void encodeGroups() {
        if (group_) {
            rank(*group_, groupValues_);
            std::ranges::transform(groupValues_, std::back_inserter(data_.groups),
                                   [](double group) { return static_cast<std::uint32_t>(group); });
        }
    }

    void expandCategories() {
        std::vector<std::size_t> starts;
        std::vector<Levels::Sorted> levels;
        for (const std::size_t column : sources_) {
            starts.push_back(data_.predictors.size());
            for (const std::string& label : levels.emplace_back(levels_[column].sorted()).labels) {
                data_.predictors.push_back(cat(columns_[column].name, "=", label));
            }
            if (uses_[column] == Use::Number) {
                data_.predictors.push_back(columns_[column].name);
            }
        }
        data_.hasCategories = std::ranges::count(uses_, Use::Category) > 0;
        if (!data_.hasCategories) {
            return;
        }
        if (data_.rows() * data_.predictors.size() > limits::dataCells) {
            refuseTooManyCells();
        }
        std::vector<double> wide(data_.rows() * data_.predictors.size());
        for (std::size_t cell = 0; cell < data_.x.size(); ++cell) {
            const std::size_t source = cell % sources_.size();
            const std::size_t start = cell / sources_.size() * data_.predictors.size() + starts[source];
            const bool isNumber = uses_[sources_[source]] == Use::Number;
            wide[start + (isNumber ? 0 : levels[source].rankOfCode[static_cast<std::size_t>(data_.x[cell])])] =
                isNumber ? data_.x[cell] : 1;
        }
        data_.x = std::move(wide);
    }

    const DataFile& file_;
    const std::vector<DataColumn>& columns_;
    const EncodingOptions& options_;
    ProblemType problem_;
    std::vector<Use> uses_;
    std::vector<std::size_t> sources_; ///< The columns that predict.
    std::size_t target_ = 0;
    std::optional<std::size_t> group_;
    std::vector<Levels> levels_;
    std::vector<double> values_; ///< The current row, with codes for text.
    std::vector<double> groupValues_;
    EncodedData data_;
};

} // namespace

EncodedData encode(const DataFile& file, const EncodingOptions& options, ProblemType problem) {
    return Encoder(file, options, problem).run();
}

} // namespace ncv
