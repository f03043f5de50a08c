#include "core/import/predictions/prediction_study.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/moments.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/names/prediction_names.h"
#include "core/import/predictions/column_contents.h"
#include "core/import/roles/mapping.h"
#include "core/study/cell.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"
#include "core/study/predictions/ranking.h"
#include "core/study/predictions/row_attribute.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace ncv::inline import {
namespace {

/// Reads the cells of one model's cases, which are in order.
class CaseReader {
public:
    CaseReader(const ModelCases& model, const TaskOfTables& task) : model_(model), task_(task) {
        for (std::uint32_t index = 0; index < task.classes.size(); ++index) {
            classIndex_[task.classes[index]] = index;
        }
    }

    PredictedRows rows(IdUse ids) const {
        PredictedRows rows{.task = task_.task, .classes = task_.classes, .folds = model_.folds};
        std::unordered_map<std::string, std::uint32_t> groups;
        const bool hasGroups = model_.cases.front().from->table.mapping.columnWith(Role::Group).has_value();
        for (const PredictedCase& predicted : model_.cases) {
            const std::size_t column = *predicted.from->table.mapping.columnWith(Role::Truth);
            rows.truth.push_back(rows.areClasses() ? classAt(predicted, column) : numberAt(predicted, column));
            if (task_.task == Task::Survival) {
                addEvent(rows, predicted, column);
            }
            rows.fold.push_back(predicted.fold);
            if (ids == IdUse::Rows) {
                rows.ids.emplace_back(predicted.text(Role::Row));
            }
            if (hasGroups || ids == IdUse::Groups) {
                const std::string_view group = predicted.text(hasGroups ? Role::Group : Role::Row);
                const auto [entry, isNew] = groups.try_emplace(spellingKey(group), groups.size());
                if (isNew) {
                    rows.groupNames.emplace_back(group);
                }
                rows.group.push_back(entry->second);
            }
        }
        rows.horizon = task_.task == Task::Survival ? medianOf(rows.truth) : 0;
        addSubgroups(rows);
        return rows;
    }

    Predictions predictions(Shared<PredictedRows> rows) {
        Predictions read{.rows = std::move(rows),
                         .output = task_.task == Task::Regression ? OutputKind::Values : OutputKind::Probabilities};
        for (const PredictedCase& predicted : model_.cases) {
            refuseIfCancelled();
            findColumns(*predicted.from);
            if (!read.rows->areClasses()) {
                read.values.push_back(numberAt(predicted, *predictedColumn_));
            } else if (task_.task == Task::Binary) {
                addOfTwoClasses(read, predicted);
            } else {
                addOfSeveralClasses(read, predicted);
            }
        }

        if (task_.task == Task::Survival &&
            std::ranges::any_of(read.values, [](double risk) { return risk < 0 || risk > 1; })) {
            read.output = OutputKind::Ranks;
        }
        if (read.values.empty()) {
            read.output = OutputKind::Labels;
        }
        const auto isWhole = [&](std::size_t size, std::size_t width) {
            return size == 0 || size == width * model_.cases.size();
        };
        if (!isWhole(read.labels.size(), 1) ||
            !isWhole(read.values.size(), task_.task == Task::Multiclass ? task_.classes.size() : 1)) {
            throw Refusal("mixed_outputs", "Some files of a model have probabilities, and others only labels.",
                          {"Give every file the same columns."});
        }
        return read;
    }

private:
    static std::string_view textAt(const PredictedCase& predicted, std::size_t column) {
        return predicted.from->table.frame.text(predicted.row, column);
    }
    static const ColumnMapping& mappingAt(const PredictedCase& predicted, std::size_t column) {
        return predicted.from->table.mapping.columns[column];
    }

    static double numberAt(const PredictedCase& predicted, std::size_t column) {
        const std::optional<double> number =
            scoreCell(textAt(predicted, column), mappingAt(predicted, column).mark).number();
        if (!number) {
            throw Refusal(codes::invalidCell, cat(inQuotes(textAt(predicted, column)), " is not a number."),
                          {"Correct it, or leave it empty."}, predicted.placeOf(column));
        }
        return *number;
    }

    static double probabilityAt(const PredictedCase& predicted, std::size_t column) {
        const double probability = numberAt(predicted, column);
        if (probability < 0 || probability > 1) {
            throw Refusal(codes::invalidCell, cat(inQuotes(textAt(predicted, column)), " is not a probability."),
                          {"Give a number from 0 to 1, or a percentage with its % sign. Call a column of decision "
                           "values \"score\"."},
                          predicted.placeOf(column));
        }
        return probability;
    }

    std::uint32_t classAt(const PredictedCase& predicted, std::size_t column) const {
        const auto found = classIndex_.find(classLabelOf(textAt(predicted, column), mappingAt(predicted, column).mark));
        if (found == classIndex_.end()) {
            throw Refusal(codes::invalidCell,
                          cat(inQuotes(textAt(predicted, column)), " is not one of the classes ",
                              listInWords(task_.classes), "."),
                          {"Spell each class as in the truth column."}, predicted.placeOf(column));
        }
        return found->second;
    }

    void addEvent(PredictedRows& rows, const PredictedCase& predicted, std::size_t timeColumn) const {
        if (rows.truth.back() < 0) {
            throw Refusal(codes::invalidCell, cat("The time ", textAt(predicted, timeColumn), " is negative."),
                          {"Correct it, or leave it empty."}, predicted.placeOf(timeColumn));
        }
        rows.events.push_back(
            static_cast<std::uint8_t>(classAt(predicted, *predicted.from->table.mapping.columnWith(Role::Event))));
    }

    /// Another file of the model may have such a column in another place.
    void addSubgroups(PredictedRows& rows) const {
        const Interpretation& first = model_.cases.front().from->table;
        for (std::size_t column = 0; column < first.mapping.columns.size(); ++column) {
            if (!first.mapping.columns[column].isSubgroup) {
                continue;
            }
            std::vector<std::string> cells;
            for (const PredictedCase& predicted : model_.cases) {
                const std::vector<std::string>& names = predicted.from->table.frame.names;
                const auto own =
                    static_cast<std::size_t>(std::ranges::find(names, first.frame.names[column]) - names.begin());
                cells.emplace_back(own < names.size() ? textAt(predicted, own) : "");
            }
            rows.attributes.push_back(
                attributeOf(first.frame.names[column], cells, first.mapping.columns[column].mark));
        }
    }

    void findColumns(const PredictionTable& from) {
        if (std::exchange(columnsFrom_, &from) == &from) {
            return;
        }
        predictedColumn_.reset();
        scoreColumn_.reset();
        classColumns_.assign(task_.classes.size(), std::nullopt);
        for (std::size_t column = 0; column < from.table.mapping.columns.size(); ++column) {
            const ColumnMapping& mapped = from.table.mapping.columns[column];
            if (mapped.model != model_.columnsName) {
                continue;
            }
            if (mapped.role == Role::Predicted) {
                predictedColumn_ = column;
            } else if (mapped.role == Role::Probability && mapped.className) {
                classColumns_[classIndex_.at(*mapped.className)] = column;
            } else if (mapped.role == Role::Probability) {
                scoreColumn_ = column;
            }
        }

        // Numbers that are no classes are scores, whatever their column is called.
        if (task_.task == Task::Binary && predictedColumn_ && !scoreColumn_) {
            ColumnLabels values;
            values.add(from.table.frame, *predictedColumn_, from.table.mapping.columns[*predictedColumn_].mark);
            if (values.areNumbers && !values.areWhole) {
                scoreColumn_ = std::exchange(predictedColumn_, std::nullopt);
            }
        }
        const std::optional<OutputName> name =
            scoreColumn_ ? outputNameOf(from.table.frame.names[*scoreColumn_]) : std::nullopt;
        mustBeProbability_ = name && name->kind == OutputName::Kind::Probability;
    }

    void addOfTwoClasses(Predictions& read, const PredictedCase& predicted) const {
        const std::optional<std::size_t> ofClass = classColumns_[1] ? classColumns_[1] : classColumns_[0];
        if (ofClass && namesDecision(predicted.from->table.frame.names[*ofClass])) {
            read.output = OutputKind::DecisionValues;
            read.values.push_back((classColumns_[1] ? 1 : -1) * numberAt(predicted, *ofClass));
        } else if (classColumns_[1]) {
            read.values.push_back(probabilityAt(predicted, *classColumns_[1]));
        } else if (classColumns_[0]) {
            read.values.push_back(1 - probabilityAt(predicted, *classColumns_[0]));
        } else if (scoreColumn_) {
            const double score = read.values.emplace_back(mustBeProbability_ ? probabilityAt(predicted, *scoreColumn_)
                                                                             : numberAt(predicted, *scoreColumn_));
            if (score < 0 || score > 1) {
                read.output = OutputKind::DecisionValues;
            }
        } else {
            read.labels.push_back(classAt(predicted, *predictedColumn_));
        }
    }

    void addOfSeveralClasses(Predictions& read, const PredictedCase& predicted) const {
        const auto missing = std::ranges::find(classColumns_, std::optional<std::size_t>());
        if (missing == classColumns_.end()) {
            for (const std::optional<std::size_t>& column : classColumns_) {
                read.values.push_back(probabilityAt(predicted, *column));
            }
        }
        if (predictedColumn_) {
            read.labels.push_back(classAt(predicted, *predictedColumn_));
        } else if (missing != classColumns_.end()) {
            throw Refusal("class_without_column",
                          cat("No column has the probability of class ",
                              inQuotes(task_.classes[missing - classColumns_.begin()]), "."),
                          {"Give a column for each class, named after it, or one of predicted labels. If this is not a "
                           "real class, correct the truth column."},
                          {predicted.from->source});
        }
    }

    const ModelCases& model_;
    const TaskOfTables& task_;
    std::unordered_map<std::string, std::uint32_t> classIndex_;

    // The model's columns in the table that was last met.
    const PredictionTable* columnsFrom_ = nullptr;
    std::optional<std::size_t> predictedColumn_;
    std::optional<std::size_t> scoreColumn_;
    std::vector<std::optional<std::size_t>> classColumns_;
    bool mustBeProbability_ = false;
};

/// The same case must have the same truth for both models. `rows` are those of `model`.
void requireSameTruths(const ModelCases& first, const PredictedRows& firstRows, const ModelCases& model,
                       const PredictedRows& rows) {
    std::unordered_map<std::string_view, std::size_t> rowOfId;
    for (std::size_t row = 0; row < firstRows.ids.size(); ++row) {
        rowOfId.try_emplace(firstRows.ids[row], row);
    }
    const bool pairsByOrder = rows.ids.empty() && rowOfId.empty() && rows.fold == firstRows.fold;

    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto byId = rows.ids.empty() ? rowOfId.end() : rowOfId.find(rows.ids[row]);
        if (!pairsByOrder && byId == rowOfId.end()) {
            continue;
        }
        const std::size_t partner = pairsByOrder ? row : byId->second;

        // One file may have fewer digits than another.
        constexpr double rounding = 1e-6;
        if (std::abs(rows.truth[row] - firstRows.truth[partner]) > rounding * std::abs(rows.truth[row])) {
            const PredictedCase& here = model.cases[row];
            const PredictedCase& there = first.cases[partner];
            throw Refusal(
                "truths_disagree",
                cat("The truth is ", inQuotes(here.text(Role::Truth)), " for ", model.name, ", but ",
                    inQuotes(there.text(Role::Truth)), " for ", first.name, " (", positionText(there.place()), ")."),
                {pairsByOrder ? "Give the rows of each fold in the same order, or add a column that identifies them."
                              : "Correct the truth, or the row's identifier."},
                here.place());
        }
    }
}

/// How scores whose column names no class go with the truth.
enum class Agreement { Clear, Unclear, Reversed, NotInDoubt };

Agreement agreementOf(const Predictions& predictions, const ModelCases& cases) {
    const auto namesClass = [](const ColumnMapping& mapped) { return mapped.className.has_value(); };
    if (predictions.task() != Task::Binary || !predictions.hasScores() ||
        std::ranges::any_of(cases.cases.front().from->table.mapping.columns, namesClass)) {
        return Agreement::NotInDoubt;
    }
    const Ranking ranking = rankingOf(predictions, predictions.rows->byRepeat().front());
    if (!ranking.hasBothClasses()) {
        return Agreement::NotInDoubt;
    }

    // Three standard errors of the AUC of guessing.
    const double rows = ranking.positives() + ranking.negatives();
    const double margin = 3 * std::sqrt((rows + 1) / (12 * ranking.positives() * ranking.negatives()));
    constexpr double chance = 0.5;
    if (ranking.areaUnderRoc() > chance + margin) {
        return Agreement::Clear;
    }
    const bool isReversed = ranking.areaUnderRoc() < chance - margin && !predictions.rows->hasOneClassPerFold();
    return isReversed ? Agreement::Reversed : Agreement::Unclear;
}

Diagnostic questionOnPositiveClass(const Predictions& predictions, const ModelCases& cases, Agreement agreement) {
    const std::string finding = agreement == Agreement::Reversed
                                    ? cat("Read as scores for ", inQuotes(predictions.rows->classes.back()),
                                          ", the values do far worse than chance.")
                                    : "The name of the score column does not mention a class.";
    std::vector<Choice> choices;
    for (const std::string& name : predictions.rows->classes) {
        choices.push_back({Setting::PositiveClass, name, cat("Higher scores mean ", inQuotes(name))});
    }
    return Diagnostic::question("which_class", cat(finding, " Which class do higher scores point to?"),
                                {.choices = std::move(choices)}, {cases.cases.front().from->source});
}

void noteOnCandidates(const PredictionTable& from, std::vector<Diagnostic>& notes) {
    const std::vector<std::size_t> columns = from.table.mapping.columnsWith(Role::Model);
    if (std::ranges::any_of(columns,
                            [&](std::size_t column) { return namesCandidate(from.table.frame.names[column]); })) {
        notes.push_back(
            Diagnostic::note("candidates_as_models",
                             "The models are the candidates of a search, so the best one's figures are optimistic."));
    }
}

/// The time that the names of the risks give. They must agree.
std::optional<double> namedHorizon(const std::vector<PredictionTable>& tables) {
    std::optional<double> horizon;
    for (const PredictionTable& read : tables) {
        for (const std::size_t column : read.table.mapping.columnsWith(Role::Predicted)) {
            const std::optional<double> own = splitHorizon(read.table.frame.names[column]).first;
            if (own && horizon && own != horizon) {
                throw Refusal("several_horizons", "The risks are for different times.",
                              {"Give those of one time only."});
            }
            horizon = own ? own : horizon;
        }
    }
    return horizon;
}

} // namespace

PredictionStudy studyOfTables(const std::vector<PredictionTable>& tables, const ReadOptions& options) {
    PredictionStudy read;
    const TaskOfTables task = taskOf(tables, options, read.notes, read.questions);
    std::vector<ModelCases> cases = casesByModel(tables, read.notes);
    noteOnCandidates(tables.front(), read.notes);

    ScoreDoubts doubts;
    bool labelsSettleClass = false;
    std::vector<Model> models;
    for (ModelCases& ofModel : cases) {
        const IdUse ids = putInOrder(ofModel, read.notes);
        CaseReader reader(ofModel, task);
        Shared rows(reader.rows(ids));
        if (!models.empty() && rows == models.front().predictions->rows) {
            rows = models.front().predictions->rows;
        } else if (!models.empty()) {
            requireSameTruths(cases.front(), *models.front().predictions->rows, ofModel, *rows);
        }
        Predictions predictions = reader.predictions(rows);
        if (predictions.task() == Task::Binary && predictions.hasScores()) {
            requireKnownCut(predictions, ofModel);
            labelsSettleClass = reconcileWithLabels(predictions, ofModel, options.hasOwnThreshold, doubts);
        }
        models.push_back({.name = ofModel.name, .predictions = Shared(std::move(predictions))});
    }

    const Agreement agreement = agreementOf(*models.front().predictions, cases.front());
    const bool isInDoubt = agreement == Agreement::Unclear && task.positiveIsLesser && !labelsSettleClass;
    if (agreement == Agreement::Reversed && task.positiveIsLesser && !labelsSettleClass) {
        for (Model& model : models) {
            Predictions turned = *model.predictions;
            turnRound(turned);
            model.predictions = Shared(std::move(turned));
        }
        doubts.notes.push_back(
            Diagnostic::note("scores_turned_round", cat("Higher scores point to ", inQuotes(task.classes.front()),
                                                        ", the label that sorts last. They were reversed, since ",
                                                        inQuotes(task.classes.back()), " is the positive class.")));
    } else if (agreement == Agreement::Reversed && options.positiveClass) {
        doubts.notes.push_back(
            Diagnostic::note("worse_than_chance",
                             cat("Higher scores were taken to mean the positive class, ",
                                 inQuotes(*options.positiveClass), ", but they do far worse than chance."),
                             {"If they mean the other class, name their column after it, as in prob_yes."}));
    } else if (agreement == Agreement::Reversed || isInDoubt) {
        doubts.questions.push_back(questionOnPositiveClass(*models.front().predictions, cases.front(), agreement));
    }
    append(read.notes, std::move(doubts.notes));
    append(read.questions, std::move(doubts.questions));
    read.study = studyOfPredictions(std::move(models));
    if (const std::optional<double> horizon = task.task == Task::Survival ? namedHorizon(tables) : std::nullopt) {
        read.study = orRefuse(withHorizon(std::move(read.study), *horizon));
    }
    return read;
}

} // namespace ncv::inline import
