#include "core/import/import_summary.h"

#include "core/base/keywords.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/read_options.h"
#include "core/study/data_sets.h"
#include "core/study/fold_labels.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/predictions/predictions.h"

#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

void addOnce(std::vector<std::string>& list, std::string item) {
    constexpr std::size_t mostItems = 1000; // The line names only a few, and the search is linear.
    if (list.size() < mostItems) {
        appendOnce(list, std::move(item));
    }
}

} // namespace

std::string sizeText(const Study& study) {
    const Shape shape = shapeOf(study.models.front().folds);
    std::vector<std::string> parts{counted(shape.folds, "fold")};
    if (shape.repeats > 1) {
        parts.front().insert(0, cat(counted(shape.repeats, "repeat"), " of "));
    }

    const Shared<Predictions>& predictions = study.models.front().predictions;
    if (predictions) {
        const std::string rows = counted(predictions->rows->byRepeat().front().size(), "predicted row");
        parts.front() = hasFoldScores(study) ? cat(rows, " in ", parts.front()) : rows;
    }

    const auto addIfSeveral = [&](std::size_t count, std::string_view noun) {
        if (count > 1) {
            parts.push_back(counted(count, noun));
        }
    };
    addIfSeveral(study.dataSets.size(), "data set");
    addIfSeveral(setOf(study.models, &Model::name).size(), "model");
    addIfSeveral(predictions ? 0 : study.metrics.size(), "metric");
    if (hasOnlyMeans(study)) {
        return cat("the means of ", listInWords({parts.begin() + 2, parts.end()}), " on ", parts[1]);
    }
    return join(parts, ", ");
}

std::string outlineOf(const Study& study) {
    constexpr std::size_t mostLines = 8;
    constexpr int digits = 4;
    std::vector<std::string> lines;
    for (std::size_t model = 0; model < study.models.size(); ++model) {
        // Predictions have every metric, and the first tells whether they were understood.
        for (std::size_t metric = 0; metric < (study.models[model].predictions ? 1 : study.metrics.size()); ++metric) {
            std::size_t count = 0;
            double sum = 0;
            for (const Scores& row : study.models[model].series[metric].rows) {
                count += row.outer.number() ? 1U : 0U;
                sum += row.outer.number().value_or(0);
            }
            if (count > 0) {
                lines.push_back(cat("  ", modelName(study, model), ", ", plainMetricName(study.metrics[metric].name),
                                    ": ", counted(count, "score"), ", mean ",
                                    roundedText(sum / static_cast<double>(count), digits)));
            }
        }
    }
    if (lines.size() > mostLines + 1) {
        lines[mostLines] = cat("  and ", withThousands(lines.size() - mostLines), " more");
        lines.resize(mostLines + 1);
    }
    return join(lines, "\n");
}

void ImportSummary::addEncoding(const std::string& encoding) {
    if (!encoding.empty() && encoding != "UTF-8") {
        addOnce(converted_, cat("text in ", encoding));
    }
}

void ImportSummary::addTable(const Interpretation& table) {
    for (std::size_t column = 0; column < table.frame.names.size(); ++column) {
        if (isScore(table.mapping.columns[column].role)) {
            addScoreColumn(table, column);
        }
    }
    if (table.orientation == Orientation::FoldsAcross && table.frame.names.size() > 2) {
        addOnce(converted_, "folds running across");
    }
}

void ImportSummary::addScoreColumn(const Interpretation& table, std::size_t column) {
    const Frame& frame = table.frame;
    const ColumnMapping& mapped = table.mapping.columns[column];
    const std::string name = frame.names[column].empty() ? "" : frame.label(column);
    const bool isOneMetricOfSeveral = name == mapped.metric && table.mapping.columnsWith(Role::Outer).size() > 1;
    const bool roleIsPlain = name.empty() || contains(lowerCase(name), keyword(mapped.role)) || isOneMetricOfSeveral;
    if (table.mapping.scoresAreNamed && !roleIsPlain) {
        addOnce(roles_, cat(inQuotes(name), " as ", keyword(mapped.role)));
    }

    if (mapped.mark == DecimalMark::Comma) {
        addOnce(converted_, "decimal commas");
    }
    if (contains(frame.text(0, column), '%')) {
        addOnce(converted_, "percentages");
    }
    if (mapped.negate) {
        addOnce(converted_, cat("the sign of ", inQuotes(name)));
    }
}

std::string ImportSummary::text(const Study& study) const {
    constexpr std::size_t mostRoles = 4;
    std::string line = cat("Read ", sizeText(study));
    if (!roles_.empty()) {
        line += cat(", with ", listInWords(roles_, mostRoles));
    }
    line += '.';
    if (const Shared<Predictions>& predictions = study.models.front().predictions;
        predictions && predictions->task() == Task::Binary) {
        line += cat(" The positive class is ", inQuotes(predictions->rows->classes.back()), ".");
    }

    std::vector<std::string> ignored;
    for (const Omission& omission : study.reading.leftOut) {
        if (!omission.text.empty()) {
            addOnce(ignored, inQuotes(omission.text));
        }
    }
    if (!ignored.empty()) {
        line += cat(" Ignored ", listInWords(ignored), ".");
    }
    if (!converted_.empty()) {
        line += cat(" Converted ", listInWords(converted_), ".");
    }
    return line;
}

} // namespace ncv::inline import
