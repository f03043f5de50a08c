#include "core/import/predictions/prediction_mapping.h"

#include "core/base/keywords.h"
#include "core/base/limits.h"
#include "core/base/moments.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/prediction_names.h"
#include "core/import/names/vocabulary.h"
#include "core/import/predictions/column_contents.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

namespace ncv::inline import {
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
        if (findTimesAndRisks()) {
            findKeys();
            mapping_.foldsAreNamed = has(Role::Fold);
            return std::move(mapping_);
        }
        if (!findTruth()) {
            const bool lacksTruth = !has(Role::Truth) && frame_.namesPredictions && !namesTimesAndRisks(frame_.names);
            return lacksTruth ? withoutTruth() : std::nullopt;
        }
        findKeys();
        findNamedOutputs();
        checkClassColumns();
        findSecondLabels();
        if (!hasOutput()) {
            findModelsByContent();
        }
        if (!hasOutput()) {
            return std::nullopt;
        }
        if (!std::ranges::any_of(options_.columns, isOutputRole, &ColumnChoice::role)) {
            joinLabelsToProbabilities();
            doubtUnnamedBesideNamed();
        }
        keepOneOutputOfEachModel();
        doubtOpenColumns();
        mapping_.foldsAreNamed = mapping_.columnWith(Role::Fold).has_value();
        return std::move(mapping_);
    }

private:
    const std::string& name(std::size_t column) const { return frame_.names[column]; }
    bool has(Role role) const { return mapping_.columnWith(role).has_value(); }
    bool hasOutput() const { return has(Role::Predicted) || has(Role::Probability); }

    Choice choice(Role role, std::size_t column, std::string_view meaning) const {
        return choiceOf(role, cat(inQuotes(frame_.label(column)), " ", meaning), frame_.referenceTo(column));
    }

    void doubt(std::string code, std::size_t column, std::string_view finding, std::vector<Choice> choices) {
        if (!contains(mapping_.questions, code, &Diagnostic::code)) {
            mapping_.questions.push_back(
                Diagnostic::question(std::move(code), cat(inQuotes(frame_.label(column)), " ", finding),
                                     {.choices = std::move(choices)}, frame_.placeOfColumn(column)));
        }
    }

    static Choice namingTheTruth() {
        return {Setting::ColumnRole, std::string(keyword(Role::Truth)), "That column holds the truth", "",
                /*needsInput=*/true};
    }

    /// Absent if the table may as well be one of folds.
    std::optional<Mapping> withoutTruth() {
        constexpr std::size_t mostRowsOfFolds = 50;
        const auto namesMetric = [](const std::string& any) { return namesOnlyMetric(any); };
        if (std::ranges::none_of(frame_.names, [](const std::string& any) { return outputNameOf(any).has_value(); }) ||
            std::ranges::any_of(frame_.names, namesMetric) || frame_.rows.size() < mostRowsOfFolds) {
            return std::nullopt;
        }
        mapping_.obstacle = Diagnostic::refusal(
            "no_truth", "The table has predictions, but no column with the truth was found.",
            {"Add each row’s true value, or say which column has it.", {namingTheTruth(), namingTheOuterColumn()}});
        return std::move(mapping_);
    }

    std::vector<std::size_t> openColumns() const {
        return filtered(indices(isSettled_.size()), [&](std::size_t column) { return !isSettled_[column]; });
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

    void takeChoices() {
        for (const ColumnChoice& choice : options_.columns) {
            const std::size_t column = frame_.columnNamed(choice.column);
            settle(column, choice.role);
            mapping_.columns[column].whyIgnored = OmissionReason::UsersChoice;
        }
    }

    /// "risk", "risk_score" or "risk_cox": the model that the rest of the name gives.
    std::optional<std::string> modelOfRisk(std::size_t column) const {
        std::vector<std::string> rest;
        const std::string own = splitHorizon(name(column)).second;
        for (const Word& word : wordsOf(own)) {
            if (!isOneOf(word.text, "risk|score|pred|predicted")) {
                rest.push_back(own.substr(word.begin, word.end - word.begin));
            }
        }
        return namesRiskColumn(name(column)) && contentOf(frame_, column).isNumeric() ? std::optional(join(rest, " "))
                                                                                      : std::nullopt;
    }

    /// A time, an event and risks. Beside other measurements, they are more likely columns of a data table.
    bool findTimesAndRisks() {
        const std::vector<std::size_t> open = openColumns();
        const auto nameOf = [this](std::size_t column) { return name(column); };
        const auto time = std::ranges::find_if(open, namesTimeColumn, nameOf);
        const auto event = std::ranges::find_if(open, namesEventColumn, nameOf);
        const auto risks = filtered(open, [&](std::size_t column) { return modelOfRisk(column).has_value(); });
        const auto isMeasurement = [&](std::size_t column) {
            return contentOf(frame_, column).hasFractions() && !modelOfRisk(column) &&
                   (time == open.end() || column != *time) && !isSubgroup(column);
        };
        const bool isNamed = time != open.end() && event != open.end() && !choosesPredictions(options_) &&
                             !choosesFoldScores(options_) && std::ranges::none_of(open, isMeasurement);
        if ((risks.empty() && !hasOutput()) ||
            !(isNamed || (has(Role::Event) && (has(Role::Truth) || time != open.end())))) {
            return false;
        }

        offer(Role::Truth, [&](std::size_t column) { return column == *time; });
        offer(Role::Event, [&](std::size_t column) { return column == *event; });
        for (const std::size_t column : hasOutput() ? std::vector<std::size_t>() : risks) {
            settle(column, Role::Predicted);
        }
        for (std::size_t column = 0; column < mapping_.columns.size(); ++column) {
            if (ColumnMapping& mapped = mapping_.columns[column]; isOutputRole(mapped.role)) {
                mapped.role = Role::Predicted;
                mapped.model = modelOfRisk(column).value_or(name(column));
            }
        }
        return true;
    }

    bool isSubgroup(std::size_t column) const {
        return std::ranges::any_of(options_.subgroups,
                                   [&](const std::string& wanted) { return frame_.columnNamed(wanted) == column; });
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
        // Beside "target", "label" is what was predicted.
        const auto isPossible = [&](std::size_t column) { return truthNameOf(name(column)) == TruthName::Possible; };
        offer(Role::Truth,
              [&](std::size_t column) { return isPossible(column) && lowerCase(name(column)) != "label"; });
        offer(Role::Truth, isPossible);
        findTidyTruth();
        if (const auto guess = has(Role::Truth) ? std::nullopt : likeliestTruth(frame_, openColumns(), mark_)) {
            settle(*guess, Role::Truth);
            doubt("which_truth", *guess, "was taken for the truth.",
                  {choice(Role::Truth, *guess, "is the truth"), namingTheTruth()});
        }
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
            return isOneOf(lowerCase(name(column)), "dataset|data_set|data set|task|task_id|endpoint|benchmark");
        });
        offer(Role::Group, [&](std::size_t column) { return namesGroup(name(column)); });
        offer(Role::Row, [&](std::size_t column) { return idNameOf(name(column)) == IdName::Row; });
        offer(has(Role::Row) ? Role::Group : Role::Row,
              [&](std::size_t column) { return idNameOf(name(column)) == IdName::Unit; });
        for (const std::size_t column : openColumns()) {
            if (isSubgroup(column)) {
                settle(column, Role::Subgroup);
            }
        }
        for (std::size_t column = 0; column < mapping_.columns.size(); ++column) {
            mapping_.columns[column].isSubgroup = isSubgroup(column) || mapping_.columns[column].role == Role::Subgroup;
        }
    }

    /// R writes "light rust" as "light.rust" in a column's name.
    std::string classSpelled(std::string_view text) const {
        const std::string label = classLabelOf(text, mark_);
        const auto plain = [](std::string name) {
            std::ranges::replace_if(name, [](char c) { return contains(" _-/", c); }, '.');
            return name;
        };
        const auto found = std::ranges::find(truth_.labels, plain(label), plain);
        return truth_.labels.contains(label) || found == truth_.labels.end() ? label : *found;
    }

    /// For "cancer", "prob.cancer" or ".pred_cancer": the class, and the model that the rest of the name gives.
    std::optional<std::pair<std::string, std::string>> classNamedBy(std::size_t column) const {
        const std::string& whole = name(column);
        if (truth_.labels.size() > limits::classes || !contentOf(frame_, column).isNumeric()) {
            return std::nullopt;
        }
        for (std::size_t start = 0; start < whole.size(); ++start) {
            const std::string label = classSpelled(std::string_view(whole).substr(start));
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
            } else if (output && !userChoseOutputs && isOutputOfTask(*output, column) && !isOfOtherTruth(*output)) {
                // In "predicted_week" beside "week", the word names what is predicted.
                const bool namesTruth =
                    contains(caseFolded(name(*mapping_.columnWith(Role::Truth))), caseFolded(output->model));
                mapped.model = namesTruth && output->model.size() > 2 ? "" : output->model;
                settle(column, output->kind == OutputName::Kind::Prediction ? Role::Predicted : Role::Probability);
            }
        }
    }

    /// Further columns with the start that those of the classes share: "prob_rowan" beside "prob_alder".
    std::map<std::size_t, std::string> classesWithoutRows(const std::vector<std::size_t>& columns) const {
        const std::string& first = name(columns.front());
        const std::size_t length =
            first.size() - std::min(first.size(), mapping_.columns[columns.front()].className->size());
        std::map<std::size_t, std::string> more;
        for (std::size_t column = 0; column < frame_.names.size(); ++column) {
            if (!mapping_.columns[column].className && name(column).size() > length &&
                name(column).starts_with(first.substr(0, length)) &&
                (!isSettled_[column] || isOutputRole(mapping_.columns[column].role)) &&
                contentOf(frame_, column).hasFractions() && holdsShares(column)) {
                more[column] = classLabelOf(name(column).substr(length), mark_);
            }
        }
        return more;
    }

    /// Columns are classes only if they sum to 1.
    void checkClassColumns() {
        std::map<std::string, std::vector<std::size_t>> ofModel;
        for (const std::size_t column : mapping_.columnsWith(Role::Probability)) {
            if (mapping_.columns[column].className && !namesDecision(name(column))) {
                ofModel[mapping_.columns[column].model].push_back(column);
            }
        }
        for (const auto& [model, columns] : ofModel) {
            if (columns.size() < std::max<std::size_t>(truth_.labels.size(), 2) || sumToOne(frame_, columns, mark_)) {
                continue;
            }
            const std::map<std::size_t, std::string> more = classesWithoutRows(columns);
            std::vector<std::size_t> all = columns;
            append(all, more | std::views::keys);
            if (sumToOne(frame_, all, mark_)) {
                for (const auto& [column, className] : more) {
                    mapping_.columns[column] = mapping_.columns[columns.front()];
                    mapping_.columns[column].className = className;
                    isSettled_[column] = true;
                }
                continue;
            }

            const bool areModels = truth_.labels.size() == 2 && !model.empty();
            for (const std::size_t column : areModels ? columns : std::vector<std::size_t>()) {
                mapping_.columns[column].model = outputNameOf(name(column))->model;
                mapping_.columns[column].className.reset();
            }
            doubt("not_one_in_sum", columns.front(),
                  areModels ? "and the columns like it do not sum to 1, so they were read as models."
                            : "and the columns like it were read as the classes’ probabilities, but do not sum to 1.",
                  {});
        }
    }

    /// A second column that is named as a truth may be, and has its classes, holds the predicted labels.
    void findSecondLabels() {
        for (const std::size_t column : openColumns()) {
            if (truthNameOf(name(column)) == TruthName::Possible && !has(Role::Predicted) &&
                holdsTruthsLabels(column) && skillOf(frame_, column, *mapping_.columnWith(Role::Truth), mark_) < 1 &&
                !choosesPredictions(options_)) {
                settle(column, Role::Predicted);
                doubt("which_truth", *mapping_.columnWith(Role::Truth),
                      cat("was taken for the truth, and ", inQuotes(name(column)), " for the prediction."),
                      {namingTheTruth()});
            }
        }
    }

    /// A column that was left out may be another model's, or may part the rows into tasks that must not be pooled.
    void doubtOpenColumns() {
        constexpr std::size_t mostParts = 50;
        constexpr double leastSkill = 0.1;
        const std::size_t truth = *mapping_.columnWith(Role::Truth);
        const bool userChoseOutputs = std::ranges::any_of(options_.columns, isOutputRole, &ColumnChoice::role);
        const auto ids = mapping_.columnWith(Role::Row);
        for (const std::size_t column : openColumns()) {
            const ColumnContent content = contentOf(frame_, column);
            const bool isOnScale = truth_.labels.size() == 2 && content.hasFractions() ? holdsShares(column) : true;
            const Choice leaveOut = choice(Role::Ignore, column, "is not a prediction");
            const double skill = userChoseOutputs || !isOnScale || outputNameOf(name(column))
                                     ? 0
                                     : skillOf(frame_, column, truth, mark_);
            if (skill > leastSkill && skill < 1) {
                const Role role =
                    truth_.labels.size() == 2 && content.hasFractions() ? Role::Probability : Role::Predicted;
                doubt("predictions_too", column,
                      "was left out, but agrees with the truth well enough to be a prediction.",
                      {leaveOut, choice(role, column, "holds predictions")});
            } else if (ids && content.isText() && splitsRecurringRows(column, *ids) &&
                       textsOf(frame_, column).size() <= mostParts) {
                doubt("splitting_column", column,
                      "was left out, but a case has a prediction for each value in it, so it may name models or data "
                      "sets.",
                      {leaveOut, choice(Role::Model, column, "names models to compare")});
            }
        }
    }

    /// Whether the first row's case comes again for the same model, with another value in that column.
    bool splitsRecurringRows(std::size_t column, std::size_t ids) const {
        const std::size_t models = mapping_.columnWith(Role::Model).value_or(ids);
        const auto isAsInFirst = [&](std::size_t row, std::size_t which) {
            return frame_.text(row, which) == frame_.text(0, which);
        };
        return std::ranges::any_of(std::views::iota(std::size_t{1}, frame_.rows.size()), [&](std::size_t row) {
            return isAsInFirst(row, ids) && isAsInFirst(row, models) && !isAsInFirst(row, column);
        });
    }

    /// "pred_grade" beside "true_grade", where the truth is "day".
    bool isOfOtherTruth(const OutputName& output) const {
        const std::string& truth = name(*mapping_.columnWith(Role::Truth));
        return !output.model.empty() && !hasAnyWord(truth, lowerCase(output.model)) &&
               std::ranges::any_of(frame_.names, [&](const std::string& other) {
                   return truthNameOf(other) == TruthName::Compound && hasAnyWord(other, lowerCase(output.model));
               });
    }

    /// One score or probability cannot speak for three classes, nor for a value: it is the model's confidence.
    bool isOutputOfTask(const OutputName& output, std::size_t column) const {
        const bool namesMetric =
            !understand(output.model).metric.empty() &&
            (namesOnlyMetric(output.model) || skillOf(frame_, column, *mapping_.columnWith(Role::Truth), mark_) <= 0);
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
        constexpr double worstErrorRatio = 2; // An R² of -1.
        return !truths.empty() && squaredErrors < worstErrorRatio * squaredDeviations(truths);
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
        for (const Role role : {Role::Predicted, Role::Probability}) {
            if (const auto first = mapping_.columnWith(role); first && others > 0) {
                doubt("columns_as_models", *first, "was read as a model’s predictions, judging only by its values.",
                      {choice(role, *first, "is the only model")});
            }
        }
    }

    /// The columns of that role whose model has none of the other role.
    std::vector<std::size_t> loneOutputs(Role role, Role other) const {
        std::vector<std::size_t> columns = mapping_.columnsWith(role);
        std::erase_if(columns, [&](std::size_t column) {
            return std::ranges::any_of(mapping_.columns, [&](const ColumnMapping& any) {
                return any.role == other && any.model == mapping_.columns[column].model;
            });
        });
        return columns;
    }

    /// In "knn_pred" beside "knn_flood_probability", the odd word more likely names a class than a second model.
    void joinLabelsToProbabilities() {
        const std::vector<std::size_t> scores = loneOutputs(Role::Probability, Role::Predicted);
        for (const std::size_t labels : loneOutputs(Role::Predicted, Role::Probability)) {
            const std::string& model = mapping_.columns[labels].model;
            const auto isItsOwn = [&](std::size_t column) {
                return std::ranges::all_of(wordsOf(model), [&](const Word& word) {
                    return hasAnyWord(mapping_.columns[column].model, word.text);
                });
            };
            if (std::ranges::count_if(scores, isItsOwn) == 1) {
                const std::size_t own = *std::ranges::find_if(scores, isItsOwn);
                mapping_.columns[own].model = model;
                doubt("unlike_siblings", own, cat("and ", inQuotes(name(labels)), " were read as one model’s."), {});
            }
        }
    }

    void doubtUnnamedBesideNamed() {
        const auto firstThatIs = [&](bool isNamed) {
            return indexWhere(mapping_.columns, [&](const ColumnMapping& any) {
                return isOutputRole(any.role) && any.model.empty() != isNamed;
            });
        };
        const std::optional<std::size_t> named = firstThatIs(true);
        const std::optional<std::size_t> unnamed = firstThatIs(false);
        if (named && unnamed) {
            doubt("unlike_siblings", *named,
                  cat("and ", inQuotes(name(*unnamed)), " were read as two models, though only one has a name."),
                  {choice(Role::Ignore, *unnamed, "is not a prediction"),
                   choice(Role::Ignore, *named, "is not a prediction")});
        }
    }

    /// A model's labels follow from its probability of two classes, and a second probability from the first.
    void keepOneOutputOfEachModel() {
        const auto withProbability = setOf(mapping_.columnsWith(Role::Probability),
                                           [&](std::size_t column) { return mapping_.columns[column].model; });
        std::set<std::tuple<std::string, Role, std::optional<std::string>>> seen;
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
    return contains(options.columns, Role::Outer, &ColumnChoice::role);
}

} // namespace ncv::inline import
