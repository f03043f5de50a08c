#include "core/import/predictions/prediction_cases.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/assembly/file_names.h"
#include "core/import/layout/frame.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/prediction_names.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <iterator>
#include <optional>
#include <unordered_map>
#include <utility>

namespace ncv::inline import {
namespace {

/// What a file's name adds to its rows.
struct FileLabels {
    std::string model;
    FoldLabel fold;
};

std::vector<FileLabels> labelsOfFiles(const std::vector<PredictionTable>& tables) {
    std::vector<FileLabels> labels(tables.size());
    if (tables.size() == 1) {
        return labels;
    }
    const std::vector<std::string> paths = transformed(tables, &PredictionTable::path);

    const auto isOneFold = [](const PredictionTable& table) { return foldMentionedIn(stemOf(table.path)).has_value(); };
    const bool areFolds = std::ranges::all_of(tables, isOneFold);
    const std::vector<std::string> models = areFolds ? modelNamesOf(paths) : distinctNamesOf(paths);
    for (std::size_t index = 0; index < tables.size(); ++index) {
        const FoldMention mention = areFolds ? foldInName(paths[index]) : FoldMention();
        const bool isOnlyModel = std::ranges::count(models, models[index]) == std::ssize(models);
        labels[index] = {isOnlyModel ? "" : models[index], {mention.repeat, mention.fold}};
    }
    return labels;
}

std::string plainLabel(std::string_view label) {
    const std::optional<std::int64_t> number = labelNumber(label);
    return number ? cat(*number) : std::string(label);
}

/// Adds one table's rows to the models that they belong to.
class CaseCollector {
public:
    CaseCollector(const PredictionTable& from, FileLabels file, std::vector<ModelCases>& models)
        : from_(from),
          frame_(from.table.frame),
          mapping_(from.table.mapping),
          file_(std::move(file)),
          models_(models),
          modelColumns_(mapping_.columnsWith(Role::Model)) {
        for (std::size_t column = 0; column < mapping_.columns.size(); ++column) {
            const ColumnMapping& mapped = mapping_.columns[column];
            if (isOutputRole(mapped.role)) {
                const std::size_t output = appendOnce(outputs_, {mapped.model}, &Output::model);
                outputs_[output].columns.push_back(column);
            }
        }
    }

    void collect(std::vector<Diagnostic>& notes) {
        for (std::uint32_t row = 0; row < frame_.rows.size(); ++row) {
            refuseIfCancelled();
            const PredictedCase predicted{&from_, row};
            requireOneDataSet(predicted);
            if (isHeldOut(predicted)) {
                std::ranges::for_each(outputs_, [&](const Output& output) { add(predicted, output); });
            }
        }

        if (trainingRows_ > 0) {
            notes.push_back(Diagnostic::note(
                "training_rows", cat(counted(trainingRows_, "row"), " on which the model was trained were left out.")));
        }
        if (firstIncomplete_) {
            notes.push_back(Diagnostic::note({"missing_values", "Some scores were missing"},
                                             cat("The truth or the prediction is missing here. ",
                                                 capitalised(counted(incomplete_, "such prediction")),
                                                 incomplete_ == 1 ? " was" : " were", " left out."),
                                             {"If these were the hard cases, the figures are optimistic."},
                                             *firstIncomplete_));
        }
    }

private:
    struct Output {
        std::string model;
        std::vector<std::size_t> columns;
    };

    /// A model and one of its folds, as indices.
    struct Destination {
        std::size_t model = 0;
        std::uint32_t fold = 0;
    };

    void requireOneDataSet(const PredictedCase& predicted) const {
        if (predicted.text(Role::DataSet) != PredictedCase{&from_}.text(Role::DataSet)) {
            const std::size_t column = *mapping_.columnWith(Role::DataSet);
            const Choice pool = choiceOf(Role::Ignore, "They are parts of one data set", cat("#", column + 1));
            throw Refusal("several_data_sets", "The predictions are of several data sets, whose rows cannot be pooled.",
                          {"Give one data set at a time.", {pool}}, predicted.placeOf(column));
        }
    }

    bool isHeldOut(const PredictedCase& predicted) {
        const std::string_view part = predicted.text(Role::Part);
        if (!part.empty() && partNamed(part) == Part::Train) {
            ++trainingRows_;
            return false;
        }
        if (part != heldOutPart_.value_or(part)) {
            throw Refusal("several_parts",
                          cat("There are rows of both ", inQuotes(*heldOutPart_), " and ", inQuotes(part), "."),
                          {"Keep only those of the outer folds, which the tuning never saw."}, predicted.place());
        }
        heldOutPart_ = part;
        return true;
    }

    std::string modelNameOf(const PredictedCase& predicted, const Output& output) const {
        std::vector<std::string> parts;
        for (const std::size_t column : modelColumns_) {
            const std::string_view text = frame_.text(predicted.row, column);
            parts.push_back(looksNumeric(text) ? cat(frame_.names[column], "=", text) : std::string(text));
        }
        if (outputs_.size() > 1 ||
            (parts.empty() && file_.model.empty() && outputNameOf(frame_.names[output.columns.front()]))) {
            parts.push_back(output.model.empty() && outputs_.size() > 1 ? frame_.names[output.columns.front()]
                                                                        : output.model);
        }
        if (modelColumns_.empty()) {
            parts.insert(parts.begin(), file_.model);
        }
        std::erase(parts, "");
        return join(parts, ", ");
    }

    FoldLabel foldOf(const PredictedCase& predicted) const {
        FoldLabel label = file_.fold;
        if (mapping_.columnWith(Role::Fold)) {
            const std::string_view text = predicted.text(Role::Fold);
            if (isMissing(text)) {
                throw Refusal(codes::invalidCell, "The row has no fold.",
                              {"Give every row its fold, or leave the column out."},
                              predicted.placeOf(*mapping_.columnWith(Role::Fold)));
            }
            const std::optional<FoldMention> mention = foldMentionedIn(text);
            label = mention && !mention->repeat.empty() ? FoldLabel{mention->repeat, mention->fold}
                                                        : FoldLabel{label.repeat, std::string(text)};
        }
        if (mapping_.columnWith(Role::Repeat)) {
            label.repeat = predicted.text(Role::Repeat);
        }
        return {plainLabel(label.repeat), plainLabel(label.fold)};
    }

    Destination destinationOf(const PredictedCase& predicted, const Output& output) {
        const std::string name = modelNameOf(predicted, output);
        const std::size_t model = appendOnce(models_, {name, output.model}, &ModelCases::name);
        if (model == limits::models) {
            throw Refusal(codes::pastLimit, cat("A study can hold ", limits::models, " models, which is the limit."),
                          {"Split it into several."}, predicted.place());
        }
        // Equal labels are made one when the rows are put in order.
        models_[model].folds.push_back(foldOf(predicted));
        return {model, static_cast<std::uint32_t>(models_[model].folds.size() - 1)};
    }

    void add(PredictedCase predicted, const Output& output) {
        const auto isAbsent = [&](std::size_t column) { return isMissing(frame_.text(predicted.row, column)); };
        if (isMissing(predicted.text(Role::Truth)) || std::ranges::any_of(output.columns, isAbsent)) {
            ++incomplete_;
            firstIncomplete_ =
                firstIncomplete_.value_or(Place{.sheet = frame_.grid->info.name, .line = predicted.place().line});
            return;
        }

        key_ = output.model;
        for (const std::size_t column : modelColumns_) {
            key_.append(1, '\n').append(frame_.text(predicted.row, column));
        }
        key_.append(1, '\n').append(predicted.text(Role::Repeat)).append(1, '\n').append(predicted.text(Role::Fold));
        auto known = destinations_.find(key_);
        if (known == destinations_.end()) {
            known = destinations_.emplace(key_, destinationOf(predicted, output)).first;
        }
        predicted.fold = known->second.fold;
        models_[known->second.model].cases.push_back(predicted);
    }

    const PredictionTable& from_;
    const Frame& frame_;
    const Mapping& mapping_;
    FileLabels file_;
    std::vector<ModelCases>& models_;
    std::vector<std::size_t> modelColumns_;
    std::vector<Output> outputs_;

    std::string key_; ///< The cells that decide a row's destination, which is worked out once for each.
    std::unordered_map<std::string, Destination> destinations_;
    std::optional<std::string_view> heldOutPart_;
    std::size_t trainingRows_ = 0;
    std::size_t incomplete_ = 0;
    std::optional<Place> firstIncomplete_;
};

} // namespace

std::string_view PredictedCase::text(Role role) const {
    const std::optional<std::size_t> column = from->table.mapping.columnWith(role);
    return column ? from->table.frame.text(row, *column) : std::string_view();
}

Place PredictedCase::placeOf(std::size_t column) const {
    Place named = from->table.frame.place(row, column);
    named.source = from->source;
    named.name = from->table.frame.names[column];
    return named;
}

Place PredictedCase::place() const {
    const Place cell = placeOf(0);
    return {.source = cell.source, .sheet = cell.sheet, .line = cell.line};
}

std::vector<ModelCases> casesByModel(const std::vector<PredictionTable>& tables, std::vector<Diagnostic>& notes) {
    const std::vector<FileLabels> files = labelsOfFiles(tables);
    std::vector<ModelCases> models;
    for (std::size_t index = 0; index < tables.size(); ++index) {
        CaseCollector(tables[index], files[index], models).collect(notes);
    }
    const std::size_t predictions = sumOf(models, [](const ModelCases& model) { return model.cases.size(); });

    if (predictions > limits::predictions) {
        throw Refusal(tooManyPredictions());
    }
    if (predictions == 0) {
        throw Refusal(codes::noScores, "No held-out row has both a truth and a prediction.",
                      {"Check that the right columns are named."});
    }
    return models;
}

} // namespace ncv::inline import
