#include "core/import/predictions/prediction_cases.h"

#include "core/base/omission.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/prediction_names.h"
#include "core/import/read_options.h"
#include "core/import/roles/mapping.h"
#include "core/study/fold_labels.h"
#include "core/study/predictions/predictions.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

/// So that 10 follows 9.
auto naturalKey(const std::string& label) {
    return std::tuple(labelNumber(label).value_or(0), label.size(), std::string_view(label));
}

void sortFolds(ModelCases& model) {
    const auto keyOf = [](const FoldLabel& label) {
        return std::pair(naturalKey(label.repeat), naturalKey(label.fold));
    };
    std::vector<FoldLabel> sorted = model.folds;
    std::ranges::sort(sorted, {}, keyOf);
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());

    const std::vector<std::uint32_t> places = transformed(model.folds, [&](const FoldLabel& label) {
        return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, keyOf(label), {}, keyOf) - sorted.begin());
    });
    for (PredictedCase& predicted : model.cases) {
        predicted.fold = places[predicted.fold];
    }

    if (sorted.front().repeat == sorted.back().repeat) {
        std::ranges::for_each(sorted, [](FoldLabel& label) { label.repeat.clear(); });
    }
    model.folds = std::move(sorted);
}

void sortByFold(ModelCases& model) {
    std::ranges::stable_sort(model.cases, {}, &PredictedCase::fold);
}

/// Within an identifier, the folds stay in order.
void sortByIdentifier(ModelCases& model) {
    sortByFold(model);
    const auto isBefore = [](const PredictedCase& a, const PredictedCase& b) {
        const std::string_view ofA = a.text(Role::Row);
        const std::string_view ofB = b.text(Role::Row);
        return std::pair(ofA.size(), ofA) < std::pair(ofB.size(), ofB);
    };
    for (auto first = model.cases.begin(); first != model.cases.end();) {
        const std::string& repeat = model.folds[first->fold].repeat;
        const auto end = std::partition_point(
            first, model.cases.end(), [&](const PredictedCase& any) { return model.folds[any.fold].repeat == repeat; });
        std::stable_sort(first, end, isBefore);
        first = end;
    }
}

/// A search that kept every candidate's predictions has a column of settings that varies within a fold.
void refuseCandidates(const ModelCases& model) {
    const PredictionTable& from = *model.cases.front().from;
    const Frame& frame = from.table.frame;
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const ColumnMapping& mapped = from.table.mapping.columns[column];
        if (mapped.role != Role::Ignore || mapped.whyIgnored == OmissionReason::UsersChoice ||
            !namesCandidate(frame.names[column])) {
            continue;
        }
        const auto differ = [&](const PredictedCase& a, const PredictedCase& b) {
            return a.from == &from && b.from == &from && a.fold == b.fold &&
                   frame.text(a.row, column) != frame.text(b.row, column);
        };
        const auto found = std::ranges::adjacent_find(model.cases, differ);
        if (found == model.cases.end() || model.folds.front().fold.empty()) {
            continue;
        }
        const std::string number = cat("#", column + 1);
        throw Refusal("search_candidates",
                      cat(inQuotes(frame.names[column]),
                          " varies within a fold, so these are the predictions of every candidate "
                          "of a search. The best of them would be optimistic."),
                      {"Keep the outer folds' predictions of the tuned model, or compare the candidates as models.",
                       {choiceOf(Role::Model, "Each candidate is a model", number),
                        choiceOf(Role::Ignore, "It is not a hyperparameter", number)}},
                      std::next(found)->placeOf(column));
    }
}

/// How the identifiers recur within a repeat. The cases must be sorted by them.
struct Recurrence {
    std::optional<std::size_t> first; ///< The index of a case whose identifier the one before it has too.
    bool withinFold = false;
    bool acrossFolds = false;
    bool truthsDiffer = false;
};

Recurrence recurrenceIn(const ModelCases& model) {
    Recurrence found;
    for (std::size_t index = 1; index < model.cases.size(); ++index) {
        const PredictedCase& before = model.cases[index - 1];
        const PredictedCase& again = model.cases[index];
        if (again.text(Role::Row) == before.text(Role::Row) &&
            model.folds[again.fold].repeat == model.folds[before.fold].repeat) {
            found.first = found.first.value_or(index);
            found.withinFold = found.withinFold || again.fold == before.fold;
            found.acrossFolds = found.acrossFolds || again.fold != before.fold;
            found.truthsDiffer = found.truthsDiffer || again.text(Role::Truth) != before.text(Role::Truth);
        }
    }
    return found;
}

/// Where folds are numbered straight through their repeats, a row's second appearance is in the second repeat. False
/// if that would put a fold into two repeats.
bool takeRecurrencesAsRepeats(ModelCases& model) {
    std::vector<std::size_t> repeatOfFold(model.folds.size());
    std::size_t appearance = 0;
    for (std::size_t index = 0; index < model.cases.size(); ++index) {
        const bool recurs = index > 0 && model.cases[index].text(Role::Row) == model.cases[index - 1].text(Role::Row);
        appearance = recurs ? appearance + 1 : 1;
        std::size_t& repeat = repeatOfFold[model.cases[index].fold];
        if (repeat != 0 && repeat != appearance) {
            return false;
        }
        repeat = appearance;
    }
    for (std::size_t fold = 0; fold < model.folds.size(); ++fold) {
        model.folds[fold].repeat = cat(repeatOfFold[fold]);
    }
    sortFolds(model);
    sortByIdentifier(model);
    return true;
}

void addNoteOnce(std::vector<Diagnostic>& notes, NoteKind kind, std::string sentence) {
    appendOnce(notes, Diagnostic::note(std::move(kind), std::move(sentence)), &Diagnostic::code);
}

[[noreturn]] void refuseRecurrence(const ModelCases& model, std::size_t index) {
    const PredictedCase& again = model.cases[index];
    const std::string number = cat("#", *again.from->table.mapping.columnWith(Role::Row) + 1);
    throw Refusal("repeated_row",
                  cat("Row ", inQuotes(again.text(Role::Row)), " is predicted twice, here and at ",
                      positionText(model.cases[index - 1].place()), "."),
                  {"Add a column that names the repeat, the model or the candidate. The rows of bootstraps and random "
                   "splits cannot be pooled.",
                   {choiceOf(Role::Group, "A case has several rows", number)}},
                  again.place());
}

} // namespace

IdUse putInOrder(ModelCases& model, std::vector<Diagnostic>& notes) {
    sortFolds(model);
    sortByFold(model);
    refuseCandidates(model);
    const Interpretation& table = model.cases.front().from->table;
    const std::optional<std::size_t> idColumn = table.mapping.columnWith(Role::Row);
    if (!idColumn) {
        return IdUse::None;
    }

    const std::vector<PredictedCase> byFold = model.cases;
    sortByIdentifier(model);
    const Recurrence recurrence = recurrenceIn(model);
    if (!recurrence.first) {
        return IdUse::Rows;
    }

    const std::string name = inQuotes(table.frame.names[*idColumn]);
    const bool mayBeRepeats = !recurrence.withinFold && !recurrence.truthsDiffer && model.folds.front().repeat.empty();
    if (mayBeRepeats && takeRecurrencesAsRepeats(model)) {
        addNoteOnce(notes, "repeats_inferred",
                    cat("Each ", name, " recurs in several folds, which were taken as repeats."));
        return IdUse::Rows;
    }
    if (idNameOf(table.frame.names[*idColumn]) == IdName::Unit) {
        addNoteOnce(notes, "rows_grouped",
                    cat("Rows that share ", name, " were taken as one group, which widens the pooled intervals."));
        if (recurrence.acrossFolds) {
            addNoteOnce(notes, {"related_rows_split", "Related rows could be split"},
                        cat("Rows that share ", name, " lie in different folds, so the estimates may be optimistic."));
        }
        model.cases = byFold;
        return IdUse::Groups;
    }
    if (!recurrence.withinFold && recurrence.truthsDiffer) {
        model.cases = byFold; // Each fold counts its own rows.
        return IdUse::None;
    }
    refuseRecurrence(model, *recurrence.first);
}

} // namespace ncv::inline import
