#include "core/import/predictions/prediction_cases.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/predictions/column_contents.h"
#include "core/study/predictions/event_class.h"

#include <optional>
#include <set>
#include <string_view>
#include <unordered_map>
#include <utility>

namespace ncv::inline import {
namespace {

/// More whole numbers than these, predicted as whole numbers, are more likely counts than classes.
constexpr std::size_t mostUnnamedClasses = 20;

/// The class of the only column of probabilities that names one.
std::optional<std::string> loneNamedClass(const std::vector<PredictionTable>& tables) {
    std::set<std::string> named;
    for (const ColumnMapping& mapped : tables.front().table.mapping.columns) {
        if (mapped.role == Role::Probability && mapped.className) {
            named.insert(*mapped.className);
        }
    }
    return named.size() == 1 ? std::optional(*named.begin()) : std::nullopt;
}

void putPositiveLast(std::vector<std::string>& classes, const std::optional<std::string>& positive) {
    if (positive && !contains(classes, *positive)) {
        throw Refusal(codes::unknownName, cat("There is no class ", inQuotes(*positive), "."),
                      {cat("Choose ", inQuotes(classes.front()), " or ", inQuotes(classes.back()), ".")});
    }
    if (positive == classes.front()) {
        std::swap(classes.front(), classes.back());
    }
}

/// A classifier often gives just the right number, and a regressor seldom.
bool hitsExactly(const Interpretation& table) {
    const std::size_t truth = *table.mapping.columnWith(Role::Truth);
    const std::size_t predicted = *table.mapping.columnWith(Role::Predicted);
    std::size_t hits = 0;
    for (std::size_t row = 0; row < table.frame.rows.size(); ++row) {
        hits += table.frame.text(row, truth) == table.frame.text(row, predicted) ? 1U : 0U;
    }
    return 4 * hits > table.frame.rows.size();
}

Diagnostic whetherClasses(bool takenAsClasses) {
    const auto choice = [](ProblemType task, std::string label) { return choiceOf(task, std::move(label)); };
    return Diagnostic::question(
        "numbers_as_classes",
        cat("Truths and predictions are whole numbers, which were taken as ", takenAsClasses ? "classes." : "amounts."),
        {.choices = {choice(ProblemType::Classification, "They are classes"),
                     choice(ProblemType::Regression, "They are amounts")}});
}

/// "yes" and "YES" would count as two classes.
void requireOneSpelling(const std::set<std::string>& labels) {
    std::unordered_map<std::string, std::string_view> spellings;
    for (const std::string& label : labels) {
        if (const auto [first, isNew] = spellings.try_emplace(caseFolded(label), label); !isNew) {
            throw Refusal(
                "similar_classes", cat("The truth has both ", inQuotes(first->second), " and ", inQuotes(label), "."),
                {"If they are one class, spell them alike. If not, make them differ in more than letter case."});
        }
    }
}

/// The classes in their order, with the positive one of two last.
TaskOfTables taskOfClasses(const std::set<std::string>& classes, const std::vector<PredictionTable>& tables,
                           const ReadOptions& options) {
    TaskOfTables found{classes.size() == 2 ? Task::Binary : Task::Multiclass, {classes.begin(), classes.end()}};
    sortClassLabels(found.classes);
    if (found.task == Task::Binary) {
        const std::string usual = usualPositiveClass(found.classes);
        found.positiveIsLesser = !options.positiveClass && usual == found.classes.front();
        const std::optional<std::string> unstated = found.positiveIsLesser ? usual : loneNamedClass(tables);
        putPositiveLast(found.classes, options.positiveClass ? options.positiveClass : unstated);
    }
    return found;
}

/// The task's labels are that of censoring and that of the event.
TaskOfTables taskOfTimes(const std::vector<PredictionTable>& tables, const ReadOptions& options) {
    ColumnLabels events;
    for (const PredictionTable& from : tables) {
        const std::optional<std::size_t> column = from.table.mapping.columnWith(Role::Event);
        if (!column) {
            throw Refusal("mixed_outputs", "Some files have an event column, and others do not.",
                          {"Give every file the same columns."});
        }
        events.add(from.table.frame, *column, from.table.mapping.columns[*column].mark);
    }
    if (events.labels.size() != 2) {
        throw Refusal("unusable_event", cat("The event column has ", counted(events.labels.size(), "value"), "."),
                      {"It needs one value for an event, and one for censoring. Competing risks are not modelled."});
    }
    TaskOfTables found = taskOfClasses(events.labels, tables, options);
    found.task = Task::Survival;
    return found;
}

} // namespace

TaskOfTables taskOf(const std::vector<PredictionTable>& tables, const ReadOptions& options,
                    std::vector<Diagnostic>& notes, std::vector<Diagnostic>& questions) {
    if (tables.front().table.mapping.columnWith(Role::Event)) {
        return taskOfTimes(tables, options);
    }

    std::set<std::string> classesOfColumns;
    ColumnLabels truth;
    ColumnLabels predicted;
    bool namesClasses = false;
    for (const PredictionTable& from : tables) {
        for (std::size_t column = 0; column < from.table.mapping.columns.size(); ++column) {
            const ColumnMapping& mapped = from.table.mapping.columns[column];
            namesClasses = namesClasses || mapped.role == Role::Probability;
            if (mapped.role == Role::Probability && mapped.className) {
                classesOfColumns.insert(*mapped.className);
            }
            if (mapped.role == Role::Truth) {
                truth.add(from.table.frame, column, mapped.mark);
            } else if (mapped.role == Role::Predicted) {
                predicted.add(from.table.frame, column, mapped.mark);
            }
        }
    }

    if (options.task == ProblemType::Regression && (namesClasses || !truth.areNumbers)) {
        throw Refusal("unfit_option", "These are predictions of classes, so the task cannot be regression.",
                      {"Leave that choice out."});
    }
    const bool mayBeValues = truth.areNumbers && truth.labels.size() > 2 && !namesClasses && !options.task;
    if (options.task == ProblemType::Regression || (mayBeValues && !(truth.areWhole && predicted.areWhole))) {
        return {};
    }
    if (mayBeValues && truth.labels.size() > mostUnnamedClasses) {
        const bool areClasses = truth.labels.size() <= limits::classes && hitsExactly(tables.front().table);
        questions.push_back(whetherClasses(areClasses));
        if (!areClasses) {
            return {};
        }
    } else if (mayBeValues) {
        notes.push_back(Diagnostic::note(
            "numbers_as_classes",
            cat("The truth has only ", truth.labels.size(), " different whole numbers, which were taken as classes."),
            {.choices = {choiceOf(ProblemType::Regression, "They are amounts")}}));
    }
    if (truth.labels.size() > limits::classes) {
        throw Refusal(Diagnostic::pastLimit("The truth has", limits::classes, "classes",
                                            "Check that the right column is named."));
    }
    requireOneSpelling(truth.labels);
    if (truth.labels.size() < 2) {
        throw Refusal("one_class", "Every row has the same truth, so nothing can be measured.",
                      {"Give the rows of all classes."});
    }

    // A model may name a class that no row has.
    if (truth.labels.size() > 2 && predicted.labels.size() <= limits::classes &&
        predicted.areNumbers == truth.areNumbers && !namesClasses) {
        truth.labels.merge(predicted.labels);
    }
    truth.labels.merge(classesOfColumns);
    return taskOfClasses(truth.labels, tables, options);
}

} // namespace ncv::inline import
