#include "core/report/writers/csv_writer.h"

#include "core/report/review/cases.h"
#include "core/report/review/final_model.h"
#include "core/report/review/importance.h"
#include "core/report/writers/csv_rows.h"

#include <algorithm>
#include <functional>
#include <optional>

namespace ncv::inline report {
namespace {

/// A set with too few rows for figures has one line, with its counts.
template <typename... Labels>
void addFigures(CsvRows& csv, const Study& study, const EvaluationSet& set, double level, const Labels&... labels) {
    if (set.models.empty()) {
        csv.add(labels..., set.rows, set.events, "", "", "", "", "", "");
    }
    for (const PooledModel& model : set.models) {
        for (const PooledFigure& figure : model.figures) {
            csv.add(labels..., set.rows, set.events, modelName(study, model.model), keyword(figure.measure),
                    figure.value, figure.interval, level);
        }
    }
}

void addSubgroups(CsvRows& csv, const Study& study, const std::vector<Subgroups>& columns, double level,
                  const std::string& table) {
    for (const Subgroups& column : columns) {
        for (const EvaluationSet& set : column.levels) {
            addFigures(csv, study, set, level, table, column.name, set.name);
        }
    }
}

struct NewColumn {
    std::string name;
    std::function<void(CsvRows&, RowIndex)> write;
};

void addColumnsOf(const Model& model, double threshold, std::vector<NewColumn>& columns) {
    const Predictions& own = *model.predictions;
    const std::vector<std::string>& classes = own.rows->classes;
    const auto writeClass = [&own, &classes, threshold](CsvRows& csv, RowIndex row) {
        csv.extendRow(classes[own.predictedClass(row, threshold)]);
    };
    if (own.task() != Task::Multiclass) {
        columns.push_back({model.name, [&own](CsvRows& csv, RowIndex row) { csv.extendRow(own.riskOf(row)); }});
        if (!own.labels.empty()) {
            columns.push_back({cat(model.name, ": class"), writeClass});
        }
        return;
    }
    columns.push_back({model.name, writeClass});
    for (std::size_t which = 0; own.hasScores() && which < classes.size(); ++which) {
        columns.push_back({cat(model.name, ": ", classes[which]),
                           [&own, which](CsvRows& csv, RowIndex row) { csv.extendRow(own.scoreOf(row, which)); }});
    }
}

} // namespace

std::string finalModelCsv(const Study& study, const Analysis& /*analysis*/) {
    CsvRows csv("model,class,term,coefficient");
    for (const Model& model : study.models) {
        for (const LinearTerms& terms :
             hasEquation(model) ? std::span(model.fitting->finalModel.terms) : std::span<const LinearTerms>()) {
            csv.add(model.name, terms.className, "(intercept)", terms.intercept);
            for (const Coefficient& term : terms.coefficients) {
                csv.add(model.name, terms.className, term.column, term.value);
            }
        }
    }
    return csv.take();
}

std::string importanceCsv(const Study& study, const Analysis& /*analysis*/) {
    CsvRows csv("model,metric,column,mean,sd,selected,same_sign");
    for (const Model& model : study.models) {
        for (const Importance& own :
             model.fitting ? std::span(model.fitting->importance) : std::span<const Importance>()) {
            const ImportanceFigures figures(own);
            csv.add(model.name, study.run->metric, own.column, own.meanDrop(), figures.sd, figures.selected,
                    figures.sameSign);
        }
    }
    return csv.take();
}

std::string subgroupsCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("validation,column,subgroup,rows,events,model,measure,value,low,high,level");
    addSubgroups(csv, study, analysis.pooled.subgroups, analysis.confidence.level, "");
    for (const ValidationAnalysis& validation : analysis.pooled.validations) {
        addSubgroups(csv, study, validation.subgroups, analysis.confidence.level, validation.all.name);
    }
    return csv.take();
}

std::string validationCsv(const Study& study, const Analysis& analysis) {
    CsvRows csv("validation,rows,events,model,measure,value,low,high,level");
    for (const ValidationAnalysis& validation : analysis.pooled.validations) {
        addFigures(csv, study, validation.all, analysis.confidence.level, validation.all.name);
    }
    return csv.take();
}

std::string casesCsv(const Study& study, const Analysis& /*analysis*/) {
    CsvRows csv("column,level,group,count,q1,median,q3,missing");
    for (const CaseLine& line : study.run->cases) {
        for (std::size_t entry = 0; entry < line.entries.size(); ++entry) {
            const CaseLine::Entry& own = line.entries[entry];
            const auto quartile = [&](std::size_t index) {
                return own.quartiles.empty() ? std::nullopt : std::optional(own.quartiles[index]);
            };
            csv.add(line.column, line.level, caseGroupName(*study.run, entry), own.count, quartile(0), quartile(1),
                    quartile(2), entry == 0 ? std::optional(line.missing) : std::nullopt);
        }
    }
    return csv.take();
}

std::string newRowsCsv(const Study& study, std::span<const Model> models) {
    const PredictedRows& rows = *models.front().predictions->rows;
    std::vector<NewColumn> columns{
        {"row", [&](CsvRows& csv, RowIndex row) { csv.extendRow(rows.ids.empty() ? cat(row + 1) : rows.ids[row]); }}};
    for (const Model& model : models) {
        addColumnsOf(model, study.settings.thresholdInUse(), columns);
    }

    CsvRows csv;
    std::ranges::for_each(columns, [&](const NewColumn& column) { csv.extendRow(column.name); });
    csv.endRow();
    for (RowIndex row = 0; row < rows.fold.size(); ++row) {
        std::ranges::for_each(columns, [&](const NewColumn& column) { column.write(csv, row); });
        csv.endRow();
    }
    return csv.take();
}

} // namespace ncv::inline report
