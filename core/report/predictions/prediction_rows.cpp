#include "core/report/predictions/prediction_rows.h"

#include "core/base/text.h"

#include <algorithm>
#include <tuple>

namespace ncv::inline report {

PredictionColumns::PredictionColumns(const Study& study) {
    for (const Model& model : study.models) {
        if (!model.predictions) {
            continue;
        }
        const PredictedRows& rows = *model.predictions->rows;
        for (const auto& [kind, name, isNeeded] : {std::tuple{Kind::Model, "model", !model.name.empty()},
                                                   {Kind::Repeat, "repeat", !rows.folds.front().repeat.empty()},
                                                   {Kind::Fold, "fold", rows.hasFolds()},
                                                   {Kind::Row, "row", !rows.ids.empty()},
                                                   {Kind::Group, "group", !rows.group.empty()},
                                                   {Kind::Truth, rows.task == Task::Survival ? "time" : "y_true", true},
                                                   {Kind::Event, "event", rows.task == Task::Survival}}) {
            if (isNeeded) {
                add(kind, name);
            }
        }
        if (rows.task == Task::Survival) {
            add(Kind::Risk, cat("risk_by_", exactText(rows.horizon)));
        }
        for (const RowAttribute& attribute : rows.attributes) {
            add(Kind::Subgroup, attribute.name);
        }
        if (rows.task != Task::Survival) {
            addOutputs(*model.predictions);
        }
    }
    std::ranges::stable_sort(columns_, {}, &Column::kind);
}

void PredictionColumns::add(Kind kind, const std::string& name, std::size_t classIndex) {
    appendOnce(columns_, {kind, classIndex, name}, &Column::name);
}

void PredictionColumns::addOutputs(const Predictions& predictions) {
    const std::vector<std::string>& classes = predictions.rows->classes;
    if (predictions.output == OutputKind::Values || !predictions.labels.empty()) {
        add(Kind::Predicted, "y_pred");
    }
    if (predictions.output == OutputKind::Values || !predictions.hasScores()) {
        return;
    }
    // Of two classes only the positive one has a column, whose name says which that is.
    const bool isProbability = predictions.output == OutputKind::Probabilities;
    for (std::size_t index = predictions.task() == Task::Binary ? 1 : 0; index < classes.size(); ++index) {
        add(isProbability ? Kind::Probability : Kind::Decision,
            cat(isProbability ? "prob_" : "decision_", classes[index]), index);
    }
}

PredictionColumns::Value PredictionColumns::valueOf(const Study& study, std::size_t model, RowIndex row,
                                                    const Column& column) {
    const Predictions& predictions = *study.models[model].predictions;
    const PredictedRows& rows = *predictions.rows;
    const bool isRegression = !rows.areClasses();
    switch (column.kind) {
    case Kind::Model:
        return modelName(study, model);
    case Kind::Repeat:
        return rows.folds[rows.fold[row]].repeat;
    case Kind::Fold:
        return rows.folds[rows.fold[row]].fold;
    case Kind::Row:
        return rows.ids.empty() ? std::string() : rows.ids[row];
    case Kind::Group:
        if (rows.group.empty()) {
            return std::string();
        }
        return rows.groupNames.empty() ? cat(rows.group[row] + 1) : rows.groupNames[rows.group[row]];
    case Kind::Subgroup: {
        const auto own = std::ranges::find(rows.attributes, column.name, &RowAttribute::name);
        return own == rows.attributes.end() ? std::string() : own->levels[own->ofRow[row]];
    }
    case Kind::Event:
        return rows.events.empty() ? Value() : Value(rows.hasEvent(row) ? 1.0 : 0.0);
    case Kind::Risk:
        return rows.events.empty() ? Value() : Value(predictions.riskOf(row));
    case Kind::Truth:
        return isRegression ? Value(rows.truth[row]) : Value(rows.classes[rows.classAt(row)]);
    case Kind::Predicted:
        if (isRegression) {
            return predictions.values[row];
        }
        return predictions.callsClasses()
                   ? rows.classes[predictions.predictedClass(row, study.settings.thresholdInUse())]
                   : std::string();
    default:
        break;
    }
    const bool isOwnKind = predictions.hasScores() &&
                           (column.kind == Kind::Probability) == (predictions.output == OutputKind::Probabilities);
    const bool hasIt = isOwnKind && column.classIndex < rows.classes.size() &&
                       column.name.ends_with(cat("_", rows.classes[column.classIndex]));
    return hasIt ? Value(predictions.scoreOf(row, column.classIndex)) : Value();
}

Table predictionRowsTable(const Study& study) {
    constexpr std::size_t mostRows = 2000;
    constexpr int digits = 6;
    const PredictionColumns layout(study);
    Table table{.caption = "The prediction for each held-out row."};
    for (const PredictionColumns::Column& column : layout.columns()) {
        table.columns.push_back(
            {column.name, column.kind < PredictionColumns::Kind::Truth ? Align::Left : Align::Right});
    }

    std::size_t total = 0;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        const std::size_t rows = study.models[model].predictions ? study.models[model].predictions->rows->size() : 0;
        total += rows;
        for (RowIndex row = 0; row < rows && table.rows.size() < mostRows; ++row) {
            Table::Row& cells = table.rows.emplace_back();
            for (const PredictionColumns::Column& column : layout.columns()) {
                const PredictionColumns::Value value = PredictionColumns::valueOf(study, model, row, column);
                const double* number = std::get_if<double>(&value);
                cells.push_back(number != nullptr ? roundedText(*number, digits) : std::get<std::string>(value));
            }
        }
    }
    if (total > mostRows) {
        table.footnote =
            cat("The first ", withThousands(mostRows), " of ", counted(total, "row"), ". As CSV the table has all.");
    }
    return table;
}

} // namespace ncv::inline report
