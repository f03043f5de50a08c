#include "core/learn/data/encoded_data.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/column_uses.h"
#include "core/study/cell.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t rowsBetweenCancellationChecks = 256;
constexpr std::size_t mostListedClasses = 5;
constexpr const char* missingValueSentence = "The value is missing.";

/// The values of a text column, coded in the order in which they come.
class Levels {
public:
    /// The levels in alphabetical order, and the place in that order of each code.
    struct Sorted {
        std::vector<std::string> labels;
        std::vector<std::size_t> rankOfCode;

        std::size_t rankOf(double code) const { return rankOfCode[static_cast<std::size_t>(code)]; }
    };

    /// A double, so that it can stand in a row among numbers.
    double codeOf(std::string_view text) {
        auto found = codes_.find(text);
        if (found == codes_.end()) {
            found = codes_.emplace(text, codes_.size()).first;
        }
        return static_cast<double>(found->second);
    }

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

/// Reads the rows with one value for each column, a code standing for text. Only then, when all categories are
/// known, does it widen each text column into 0/1 columns.
class Encoder {
public:
    Encoder(const DataFile& file, const EncodingOptions& options, ProblemType problem)
        : file_(file),
          columns_(file.columns()),
          options_(options),
          problem_(problem),
          uses_(assignColumnUses(file, options, problem)),
          levels_(columns_.size()),
          values_(columns_.size()) {
        data_.unusableCells.resize(columns_.size());
    }

    EncodedData run() {
        readRows();
        if (data_.y.empty()) {
            throw Refusal("no_rows", "No complete row is left.",
                          {"Leave out the columns that have many missing values."});
        }

        encodeTarget();
        encodeGroups();
        encodePredictors();
        return std::move(data_);
    }

private:
    void readRows() {
        const auto isPlain = [](const DataColumn& column) {
            return column.isNumeric && column.mark == DecimalMark::Point;
        };
        const bool allPlain = std::ranges::all_of(columns_, isPlain);
        data_.x.reserve(std::min(file_.rowEstimate() * uses_.predictors.size(), limits::dataCells));

        DataFile::Rows rows(file_);
        for (std::size_t count = 0;; ++count) {
            if (count % rowsBetweenCancellationChecks == 0) {
                refuseIfCancelled();
            }
            const bool readAsNumbers = allPlain && rows.nextAsNumbers(values_);
            if (!readAsNumbers && !readNextCompleteRow(rows)) {
                return;
            }
            keepRow();
        }
    }

    /// Drops incomplete rows on the way. False at the end of the table.
    bool readNextCompleteRow(DataFile::Rows& rows) {
        while (rows.next()) {
            refuseSurplusCells(rows);
            if (readCells(rows)) {
                // Coded only now, so that a dropped row adds no category.
                codeTextCells(rows.cells());
                return true;
            }
            refuseIfCancelled();
            ++data_.droppedRows;
        }
        return false;
    }

    void refuseSurplusCells(const DataFile::Rows& rows) const {
        const std::vector<std::string_view>& cells = rows.cells();
        for (std::size_t column = columns_.size(); column < cells.size(); ++column) {
            if (!cells[column].empty()) {
                throw Refusal("too_many_cells",
                              cat("The row has ", cells.size(), " cells, but the header has ", columns_.size(), "."),
                              {"Name every column, and put quotation marks around text that holds the separator."},
                              rows.place());
            }
        }
    }

    /// Reads the row's numbers into `values_`, and returns whether the row is complete.
    bool readCells(const DataFile::Rows& rows) {
        const std::vector<std::string_view>& cells = rows.cells();
        bool isComplete = true;
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (uses_.byColumn[column] == ColumnUse::Ignored) {
                continue;
            }
            const std::string_view text = column < cells.size() ? cells[column] : "";
            const std::optional<std::string> fault = readCell(column, text);
            if (!fault) {
                continue;
            }

            if (!options_.dropIncompleteRows) {
                throw Refusal(codes::invalidCell, *fault, remedyForCellIn(column), rows.place(column));
            }
            ++data_.unusableCells[column];
            isComplete = false;
        }
        return isComplete;
    }

    /// Stores a number in `values_`, and only checks text. Returns why the cell cannot be used, if it cannot.
    std::optional<std::string> readCell(std::size_t column, std::string_view text) {
        if (!columns_[column].isNumeric) {
            if (isMissingCategory(text)) {
                return missingValueSentence;
            }
            return std::nullopt;
        }

        const Cell cell = scoreCell(text, columns_[column].mark);
        values_[column] = cell.number().value_or(0);
        if (cell.isInvalid()) {
            return cat(inQuotes(text), " is not a finite number, unlike the rest of the column.");
        }
        if (cell.isEmpty()) {
            return missingValueSentence;
        }
        return std::nullopt;
    }

    Remedy remedyForCellIn(std::size_t column) const {
        Remedy remedy{"Correct it, leave the column out, or drop incomplete rows.",
                      {{.setting = Setting::DropIncompleteRows, .label = "Drop incomplete rows"}}};
        if (isPredictor(uses_.byColumn[column])) {
            remedy.choices.push_back(choiceToLeaveOut(columns_[column]));
        }
        return remedy;
    }

    void codeTextCells(const std::vector<std::string_view>& cells) {
        for (std::size_t column = 0; column < columns_.size(); ++column) {
            if (uses_.byColumn[column] != ColumnUse::Ignored && !columns_[column].isNumeric) {
                values_[column] = levels_[column].codeOf(cells[column]);
            }
        }
    }

    /// Appends `values_` to the data.
    void keepRow() {
        const std::size_t start = data_.x.size();
        const std::size_t width = uses_.predictors.size();
        if (start + width > limits::dataCells) {
            refuseTooManyCells();
        }

        data_.x.resize(start + width);
        for (std::size_t index = 0; index < width; ++index) {
            data_.x[start + index] = values_[uses_.predictors[index]];
        }
        data_.y.push_back(values_[uses_.target]);
        if (uses_.group) {
            groupValues_.push_back(values_[*uses_.group]);
        }
    }

    /// Replaces each value by its rank among the column's distinct values, and returns their labels in order.
    std::vector<std::string> replaceByRanks(std::size_t column, std::vector<double>& values) const {
        if (!columns_[column].isNumeric) {
            Levels::Sorted levels = levels_[column].sorted();
            for (double& value : values) {
                value = static_cast<double>(levels.rankOf(value));
            }
            return std::move(levels.labels);
        }

        std::vector<double> distinct = values;
        std::ranges::sort(distinct);
        distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
        for (double& value : values) {
            value = static_cast<double>(std::ranges::lower_bound(distinct, value) - distinct.begin());
        }

        std::vector<std::string> labels;
        std::ranges::transform(distinct, std::back_inserter(labels), exactText);
        return labels;
    }

    void encodeTarget() {
        const bool isConstant = std::ranges::count(data_.y, data_.y.front()) == std::ssize(data_.y);
        if (isConstant) {
            throw Refusal("unusable_target",
                          cat("The target ", inQuotes(options_.target),
                              " is constant: it has one value in every row, so there is nothing to predict."),
                          {"Choose another column."});
        }

        if (problem_ == ProblemType::Classification) {
            data_.classes = replaceByRanks(uses_.target, data_.y);
        }
        if (data_.classes.size() > 2) {
            refuseTooManyClasses();
        }
        if (options_.positiveClass) {
            choosePositiveClass(*options_.positiveClass);
        }
    }

    [[noreturn]] void refuseTooManyClasses() const {
        const char* advice = "Merge them into two.";
        if (columns_[uses_.target].isNumeric) {
            advice = "Merge them into two, or use a regression model.";
        }
        throw Refusal("unusable_target",
                      cat("The target ", inQuotes(options_.target), " has ", withThousands(data_.classes.size()),
                          " classes (", listInWords(data_.classes, mostListedClasses),
                          "), and only two are supported."),
                      {advice});
    }

    /// The label under which a class is kept: "1" for the "1.0" of a numeric target.
    std::string classLabelFor(const std::string& text) const {
        const DataColumn& target = columns_[uses_.target];
        if (!target.isNumeric) {
            return text;
        }
        const std::optional<double> number = parseNumber(text, target.mark);
        return number ? exactText(*number) : text;
    }

    void choosePositiveClass(const std::string& wanted) {
        if (problem_ == ProblemType::Regression) {
            throw Refusal("no_classes", "A regression has no positive class.",
                          {"Name none, or use the logistic model."});
        }

        const std::string label = classLabelFor(wanted);
        if (label == data_.classes.front()) {
            std::swap(data_.classes.front(), data_.classes.back());
            for (double& y : data_.y) {
                y = 1 - y;
            }
        } else if (label != data_.classes.back()) {
            throw Refusal(codes::unknownName,
                          cat("The target ", inQuotes(options_.target), " has no class ", inQuotes(wanted), "."),
                          {cat("Choose ", inQuotes(data_.classes.front()), " or ", inQuotes(data_.classes.back()),
                               " as the positive one.")});
        }
    }

    void encodeGroups() {
        if (!uses_.group) {
            return;
        }
        replaceByRanks(*uses_.group, groupValues_);
        for (const double rank : groupValues_) {
            data_.groups.push_back(static_cast<std::uint32_t>(rank));
        }
    }

    /// Where a predicting column of the file goes in the encoded data.
    struct EncodedColumn {
        std::size_t firstPredictor = 0;
        bool isNumber = false;
        Levels::Sorted levels; ///< Empty for a number.
    };

    /// Names the predictors, and widens the rows if there are text columns.
    void encodePredictors() {
        std::vector<EncodedColumn> encoded;
        for (const std::size_t column : uses_.predictors) {
            encoded.push_back({.firstPredictor = data_.predictors.size(),
                               .isNumber = uses_.byColumn[column] == ColumnUse::Number,
                               .levels = levels_[column].sorted()});
            if (encoded.back().isNumber) {
                data_.predictors.push_back(columns_[column].name);
            }
            for (const std::string& label : encoded.back().levels.labels) {
                data_.predictors.push_back(cat(columns_[column].name, "=", label));
            }
        }

        data_.hasCategories = !std::ranges::all_of(encoded, &EncodedColumn::isNumber);
        if (data_.hasCategories) {
            expandCategories(encoded);
        }
    }

    /// Replaces each category's code by a 1 in the column of that category.
    void expandCategories(const std::vector<EncodedColumn>& encoded) {
        const std::size_t width = data_.predictors.size();
        if (data_.rows() * width > limits::dataCells) {
            refuseTooManyCells();
        }

        std::vector<double> expanded(data_.rows() * width);
        for (std::size_t row = 0; row < data_.rows(); ++row) {
            for (std::size_t index = 0; index < encoded.size(); ++index) {
                const EncodedColumn& column = encoded[index];
                const double value = data_.x[row * encoded.size() + index];
                const std::size_t start = row * width + column.firstPredictor;
                if (column.isNumber) {
                    expanded[start] = value;
                } else {
                    expanded[start + column.levels.rankOf(value)] = 1;
                }
            }
        }
        data_.x = std::move(expanded);
    }

    const DataFile& file_;
    const std::vector<DataColumn>& columns_;
    const EncodingOptions& options_;
    ProblemType problem_;
    ColumnUses uses_;
    std::vector<Levels> levels_; ///< For each column of the file.
    std::vector<double> values_; ///< The current row, with codes for text.
    std::vector<double> groupValues_;
    EncodedData data_;
};

} // namespace

EncodedData encode(const DataFile& file, const EncodingOptions& options, ProblemType problem) {
    return Encoder(file, options, problem).run();
}

} // namespace ncv
