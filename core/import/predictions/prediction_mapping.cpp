#include "core/import/predictions/prediction_mapping.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/predictions/class_labels.h"
#include "core/import/predictions/prediction_names.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv {
namespace {

constexpr std::size_t sampledRows = 500;

/// Gives the columns their roles: first the user's, then by name, then by what they hold.
class PredictionMapper {
public:
    PredictionMapper(const Frame& frame, const ReadOptions& options)
        : frame_(frame), options_(options), mark_(markOfTable(frame, options)), isSettled_(frame.names.size()) {
        mapping_.columns.assign(frame.names.size(), {.mark = mark_, .whyIgnored = OmissionReason::NotAScore});
        mapping_.scoresAreNamed = true;
    }

    std::optional<Mapping> run() {
        takeChoices();
        if (!findTruth()) {
            return std::nullopt;
        }
        findKeys();
        findNamedOutputs();
        if (!hasOutput()) {
            findModelsByContent();
        }
        if (!hasOutput()) {
            return std::nullopt;
        }
        keepOneOutputOfEachModel();
        mapping_.foldsAreNamed = mapping_.columnWith(Role::Fold).has_value();
        return std::move(mapping_);
    }

private:
    const std::string& name(std::size_t column) const { return frame_.names[column]; }
    bool has(Role role) const { return mapping_.columnWith(role).has_value(); }
    bool hasOutput() const { return has(Role::Predicted) || has(Role::Probability); }

    std::vector<std::size_t> openColumns() const {
        std::vector<std::size_t> open;
        for (std::size_t column = 0; column < isSettled_.size(); ++column) {
            if (!isSettled_[column]) {
                open.push_back(column);
            }
        }
        return open;
    }

    void settle(std::size_t column, Role role) {
        mapping_.columns[column].role = role;
        isSettled_[column] = true;
    }

    /// The first open column that suits gets the role, unless another has it.
    template <typename Suits>
    void offer(Role role, Suits suits) {
        for (const std::size_t column : openColumns()) {
            if (!has(role) && suits(column)) {
                settle(column, role);
            }
        }
    }

    std::size_t columnNamed(const std::string& wanted) const {
        for (std::size_t column = 0; column < frame_.names.size(); ++column) {
            if (!wanted.starts_with('#') && caseFolded(name(column)) == caseFolded(wanted)) {
                return column;
            }
        }
        const std::optional<double> number =
            parseNumber(wanted.starts_with('#') ? wanted.substr(1) : wanted, DecimalMark::Point);
        if (!number || *number < 1 || *number > static_cast<double>(frame_.names.size())) {
            throw Refusal(codes::unknownName, cat("There is no column ", inQuotes(wanted), "."),
                          {cat("Choose among ", listInWords(frame_.names), ".")});
        }
        return static_cast<std::size_t>(*number) - 1;
    }

    void takeChoices() {
        for (const ColumnChoice& choice : options_.columns) {
            const std::size_t column = columnNamed(choice.column);
            const bool suitsPredictions = isOfPredictions(choice.role) || choice.role == Role::Model ||
                                          choice.role == Role::Fold || choice.role == Role::Repeat ||
                                          choice.role == Role::Part;
            settle(column, suitsPredictions ? choice.role : Role::Ignore);
            mapping_.columns[column].whyIgnored = OmissionReason::UsersChoice;
        }
    }

    /// The one column of a table from tidymodels that is not tidymodels' own, nor a hyperparameter.
    void findTidyTruth() {
        std::vector<std::size_t> others = openColumns();
        std::erase_if(others, [&](std::size_t column) {
            return name(column).empty() || name(column).starts_with('.') || namesCandidate(name(column)) ||
                   isOneOf(name(column), "id|id2|wflow_id|preproc|model");
        });
        if (others.size() == 1 && std::ranges::any_of(frame_.names, namesTidyPrediction)) {
            offer(Role::Truth, [&](std::size_t column) { return column == others.front(); });
        }
    }

    bool findTruth() {
        offer(Role::Truth, [&](std::size_t column) { return truthNameOf(name(column)) == TruthName::Sure; });
        offer(Role::Truth, [&](std::size_t column) { return truthNameOf(name(column)) == TruthName::Possible; });
        findTidyTruth();
        const std::optional<std::size_t> column = mapping_.columnWith(Role::Truth);
        if (column) {
            truth_.add(frame_, *column, mark_);
        }
        return truth_.labels.size() > 1 || (column && truthNameOf(name(*column)) == TruthName::Sure);
    }

    bool holdsFoldLabels(std::size_t column) const {
        const std::string_view first = frame_.text(0, column);
        return !first.empty() && isLetter(first.front()) && foldMentionedIn(first) && !namesRepeat(first);
    }

    bool holdsParts(std::size_t column) const {
        ColumnLabels values;
        values.add(frame_, column, mark_);
        return !values.labels.empty() && std::ranges::all_of(values.labels, [](const std::string& label) {
            return partNamed(label).has_value();
        });
    }

    void findKeys() {
        const auto isAbout = [&](Topic topic) {
            return [this, topic](std::size_t column) {
                return understand(name(column)).topic == topic && !outputNameOf(name(column));
            };
        };
        offer(Role::Part, [&](std::size_t column) { return partNamed(frame_.text(0, column)) && holdsParts(column); });
        offer(Role::Repeat, [&](std::size_t column) { return namesRepeat(frame_.text(0, column)); });
        offer(Role::Repeat, isAbout(Topic::Repeat));
        offer(Role::Repeat, [&](std::size_t column) { return namesSetOfFolds(name(column)); });
        offer(Role::Fold, isAbout(Topic::Fold));
        offer(Role::Fold, [&](std::size_t column) {
            return holdsFoldLabels(column) || isOneOf(lowerCase(name(column)), "resample|iteration|iter|cv");
        });
        offer(Role::Model, isAbout(Topic::Model));
        offer(Role::DataSet, [&](std::size_t column) {
            return isOneOf(lowerCase(name(column)), "dataset|data_set|data set|task|task_id");
        });
        offer(Role::Group, [&](std::size_t column) { return namesGroup(name(column)); });
        offer(Role::Row, [&](std::size_t column) { return idNameOf(name(column)) == IdName::Row; });
        offer(has(Role::Row) ? Role::Group : Role::Row,
              [&](std::size_t column) { return idNameOf(name(column)) == IdName::Unit; });
    }

    /// For "cancer", "prob.cancer" or ".pred_cancer": the class, and the model that the rest of the name gives.
    std::optional<std::pair<std::string, std::string>> classNamedBy(std::size_t column) const {
        const std::string& whole = name(column);
        if (truth_.labels.size() > limits::classes || !contentOf(frame_, column).isNumeric()) {
            return std::nullopt;
        }
        for (std::size_t start = 0; start < whole.size(); ++start) {
            const std::string label = classLabelOf(std::string_view(whole).substr(start), mark_);
            const std::string prefix = whole.substr(0, start);
            const bool startsWord = start == 0 || !isLetter(prefix.back()) || !isLetter(whole[start]);
            if (!truth_.labels.contains(label) || !startsWord || (start > 0 && isDigit(prefix.back()))) {
                continue;
            }
            if (prefix.empty() || isOneOf(lowerCase(prefix), "x|p|p_|class|class_|class ")) {
                return std::pair(label, std::string());
            }
            if (const std::optional<OutputName> output = outputNameOf(prefix)) {
                return std::pair(label, output->model);
            }
        }
        return std::nullopt;
    }

    /// Whether the column's first values are all within 0 and 1.
    bool holdsShares(std::size_t column) const {
        std::size_t numbers = 0;
        const std::size_t rows = std::min(frame_.rows.size(), sampledRows);
        for (std::size_t row = 0; row < rows; ++row) {
            if (const std::optional<double> value = parseNumber(frame_.text(row, column), mark_)) {
                if (*value < 0 || *value > 1) {
                    return false;
                }
                ++numbers;
            }
        }
        return 2 * numbers > rows;
    }

    void findNamedOutputs() {
        const bool userChoseOutputs = hasOutput();
        for (std::size_t column = 0; column < frame_.names.size(); ++column) {
            ColumnMapping& mapped = mapping_.columns[column];
            const bool isChosen = isOutputRole(mapped.role);
            if (isSettled_[column] && !isChosen) {
                continue;
            }
            const bool holdsDecisions = truth_.labels.size() == 2 && namesDecision(name(column));
            const bool mayBeOfClass = mapped.role != Role::Predicted && (holdsDecisions || holdsShares(column));
            if (const auto named = mayBeOfClass ? classNamedBy(column) : std::nullopt) {
                std::tie(mapped.className, mapped.model) = *named;
                settle(column, Role::Probability);
            } else if (const std::optional<OutputName> output = outputNameOf(name(column)); output && isChosen) {
                mapped.model = output->model;
            } else if (isChosen) {
                mapped.model = name(column);
            } else if (output && !userChoseOutputs && isOutputOfTask(*output)) {
                mapped.model = output->model;
                settle(column, output->kind == OutputName::Kind::Prediction ? Role::Predicted : Role::Probability);
            }
        }
    }

    /// One score or probability cannot speak for three classes, nor for a value: it is the model's confidence.
    bool isOutputOfTask(const OutputName& output) const {
        const bool namesMetric = !understand(output.model).metric.empty();
        return !namesMetric && (output.kind == OutputName::Kind::Prediction || truth_.labels.size() <= 2);
    }

    /// Whether the column is nearer to the truth than a value of another kind would be.
    bool followsTruth(std::size_t column) const {
        const std::size_t truthColumn = *mapping_.columnWith(Role::Truth);
        std::vector<double> truths;
        double squaredErrors = 0;
        for (std::size_t row = 0; row < std::min(frame_.rows.size(), sampledRows); ++row) {
            const std::optional<double> truth = parseNumber(frame_.text(row, truthColumn), mark_);
            const std::optional<double> value = parseNumber(frame_.text(row, column), mark_);
            if (truth && value) {
                truths.push_back(*truth);
                squaredErrors += std::pow(*truth - *value, 2);
            }
        }
        if (truths.empty()) {
            return false;
        }
        const double mean = std::accumulate(truths.begin(), truths.end(), 0.0) / static_cast<double>(truths.size());
        const auto addSquare = [&](double sum, double truth) { return sum + std::pow(truth - mean, 2); };
        constexpr double worstErrorRatio = 2; // An R² of -1.
        return squaredErrors < worstErrorRatio * std::accumulate(truths.begin(), truths.end(), 0.0, addSquare);
    }

    bool holdsTruthsLabels(std::size_t column) const {
        ColumnLabels values;
        values.add(frame_, column, mark_);
        return !values.labels.empty() && truth_.labels.size() <= limits::classes &&
               std::ranges::includes(truth_.labels, values.labels);
    }

    /// Columns that are named after their models alone.
    void findModelsByContent() {
        const bool isRegression = truth_.areNumbers && truth_.labels.size() > 2;
        std::size_t others = 0;
        for (const std::size_t column : openColumns()) {
            if (name(column).empty()) {
                continue;
            }
            if (truth_.labels.size() <= 2 && contentOf(frame_, column).hasFractions() && holdsShares(column)) {
                settle(column, Role::Probability);
            } else if (holdsTruthsLabels(column) || (isRegression && followsTruth(column))) {
                settle(column, Role::Predicted);
            } else {
                others += contentOf(frame_, column).isNumeric() ? 1U : 0U;
                continue;
            }
            mapping_.columns[column].model = name(column);
        }

        // Beside a "target" and other numbers, they are more likely the predictors of a data table.
        const bool isSure =
            choosesPredictions(options_) || truthNameOf(name(*mapping_.columnWith(Role::Truth))) == TruthName::Sure;
        for (ColumnMapping& mapped : mapping_.columns) {
            if (isOutputRole(mapped.role) && !isSure && (others > 0 || isRegression)) {
                mapped.role = Role::Ignore;
            }
        }
    }

    /// A model's labels follow from its probability of two classes, and a second probability from the first.
    void keepOneOutputOfEachModel() {
        std::set<std::string> withProbability;
        std::set<std::tuple<std::string, Role, std::optional<std::string>>> seen;
        for (const ColumnMapping& mapped : mapping_.columns) {
            if (mapped.role == Role::Probability) {
                withProbability.insert(mapped.model);
            }
        }
        for (ColumnMapping& mapped : mapping_.columns) {
            const bool isImplied =
                mapped.role == Role::Predicted && truth_.labels.size() <= 2 && withProbability.contains(mapped.model);
            if (isOutputRole(mapped.role) &&
                (isImplied || !seen.emplace(mapped.model, mapped.role, mapped.className).second)) {
                mapped.role = Role::Ignore;
                mapped.whyIgnored = OmissionReason::Repetition;
            }
        }
    }

    const Frame& frame_;
    const ReadOptions& options_;
    DecimalMark mark_;
    std::vector<bool> isSettled_;
    Mapping mapping_;
    ColumnLabels truth_;
};

} // namespace

std::optional<Mapping> guessPredictionMapping(const Frame& frame, const ReadOptions& options) {
    return frame.rows.empty() ? std::nullopt : PredictionMapper(frame, options).run();
}

bool choosesPredictions(const ReadOptions& options) {
    return std::ranges::any_of(options.columns, isOfPredictions, &ColumnChoice::role);
}

bool choosesFoldScores(const ReadOptions& options) {
    return std::ranges::count(options.columns, Role::Outer, &ColumnChoice::role) > 0;
}

} // namespace ncv
