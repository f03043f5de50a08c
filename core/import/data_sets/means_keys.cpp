#include "core/import/data_sets/means_keys.h"

#include "core/base/text.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"

#include <algorithm>
#include <utility>

namespace ncv::inline import {
namespace {

class MeansKeyFinder {
public:
    explicit MeansKeyFinder(const ColumnFacts& facts) : facts_(facts) {}

    std::optional<MeansKeys> find() {
        if (namesFolds()) {
            return std::nullopt;
        }
        sortColumns();
        if (!tellsRowsApart(keys_.all())) {
            completeByOpenColumns();
        }
        if (!tellsRowsApart(keys_.all()) || !comparesModels()) {
            return std::nullopt;
        }
        askAboutCohorts();
        return std::move(keys_);
    }

private:
    bool varies(const Column& column) const { return facts_.distinct({&column}) > 1; }
    bool tellsRowsApart(const Columns& key) const { return !key.empty() && facts_.distinct(key) == facts_.rows(); }

    bool namesFolds() const {
        return std::ranges::any_of(facts_.all(), [&](const Column& column) {
            return column.chosen == Role::Fold || (column.isAbout(Topic::Fold) && varies(column));
        });
    }

    /// By the user's choice, else by its cells, else by its name.
    std::optional<Role> roleOf(const Column& column) const {
        if (column.chosen) {
            return column.chosen;
        }
        const bool holdsNames = column.content.texts > column.content.numbers;
        if (column.content.hasFractions() && !holdsNames) {
            return std::nullopt;
        }
        if (holdsNames && facts_.chosenAs(Role::DataSet).empty() && !facts_.isCalledModel(column) &&
            nameDataSets(textsOf(facts_.frame(), column.index))) {
            return Role::DataSet;
        }
        if (column.isAbout(Topic::DataSet) && facts_.chosenAs(Role::DataSet).empty() && varies(column)) {
            return Role::DataSet;
        }
        if (column.isAbout(Topic::Model) && facts_.chosenAs(Role::Model).empty()) {
            return Role::Model;
        }
        return column.isAbout(Topic::MetricName) ? std::optional(Role::Metric) : std::nullopt;
    }

    void sortColumns() {
        for (const Column& column : facts_.all()) {
            const std::optional<Role> role = roleOf(column);
            const bool saysNothing =
                column.isAbout(Topic::Unknown) || column.isAbout(Topic::Index) || column.isAbout(Topic::Counter);
            if (role == Role::DataSet) {
                addIfItTellsMore(keys_.dataSets, column);
            } else if (role == Role::Model) {
                addIfItTellsMore(keys_.models, column);
            } else if (role == Role::Metric) {
                keys_.metrics.push_back(&column);
            } else if (saysNothing && column.content.texts > column.content.numbers && varies(column)) {
                open_.push_back(&column);
            }
        }
    }

    /// "task_id" beside "task" adds nothing. Of the two, the one with words stays.
    void addIfItTellsMore(Columns& key, const Column& column) const {
        Columns longer = key;
        longer.push_back(&column);
        if (key.empty() || facts_.distinct(longer) > facts_.distinct(key)) {
            key = std::move(longer);
        } else if (key.front()->content.isNumeric() && facts_.distinct({&column}) == facts_.distinct(key)) {
            key = {&column};
        }
    }

    bool hasColumnForEachDataSet() const {
        const std::optional<UnknownColumns> stated = facts_.options().unknownColumns;
        return stated ? stated == UnknownColumns::DataSets : nameDataSets(openHeaders(facts_));
    }

    /// Whether nearly each of its names has a row for each model.
    bool crossesModels(const Column& column) const {
        Columns both = keys_.models;
        both.push_back(&column);
        const std::size_t allPairs = facts_.distinct({&column}) * facts_.distinct(keys_.models);
        return facts_.distinct({&column}) < facts_.rows() && 5 * facts_.distinct(both) > 4 * allPairs;
    }

    /// Gives the roles that are still missing to columns of names whose headers say nothing.
    void completeByOpenColumns() {
        if (!keys_.models.empty() && !keys_.dataSets.empty()) {
            return;
        }
        if (keys_.models.empty() && !open_.empty()) {
            const auto learners = std::ranges::find_if(
                open_, [&](const Column* column) { return nameLearners(textsOf(facts_.frame(), column->index)); });
            const bool isGuess = learners == open_.end();
            const bool leavesNoDoubt = !keys_.dataSets.empty() || hasColumnForEachDataSet();
            if (isGuess && !leavesNoDoubt && open_.size() < 2) {
                return;
            }
            keys_.models = {isGuess ? open_.front() : *learners};
            std::erase(open_, keys_.models.front());
            modelsAreGuessed_ = isGuess;
        }
        if (!keys_.dataSets.empty() || tellsRowsApart(keys_.all())) {
            return;
        }
        for (const Column* column : open_) {
            keys_.dataSets = {column};
            if (tellsRowsApart(keys_.all()) && crossesModels(*column)) {
                askWhetherFolds(*column);
                return;
            }
            keys_.dataSets.clear();
        }
    }

    bool comparesModels() const {
        if (keys_.models.empty()) {
            return !keys_.dataSets.empty();
        }
        if (keys_.dataSets.empty()) {
            return hasColumnForEachDataSet() || facts_.options().filesAre == FilesAre::DataSets;
        }
        // With one row for each data set, a column of models names only the winners.
        return facts_.distinct(keys_.dataSets) < facts_.rows() && facts_.distinct(keys_.models) > 1;
    }

    /// A cohort may be held out from the others, or be studied by itself.
    void askAboutCohorts() {
        for (const Column* column : keys_.dataSets) {
            if (!column->chosen && lowerCase(facts_.header(*column)).starts_with("cohort")) {
                askWhetherFolds(*column);
            }
        }
    }

    void askWhetherFolds(const Column& column) {
        std::vector<Choice> choices{facts_.choice(Role::DataSet, column), facts_.choice(Role::Fold, column)};
        if (modelsAreGuessed_) {
            choices.push_back(facts_.choice(Role::DataSet, *keys_.models.front()));
        }
        keys_.question =
            facts_.question("folds_or_data_sets",
                            cat("Do the names in ", facts_.quoted(column),
                                " stand for data sets, or for the folds of one data set? The test depends on it."),
                            column, std::move(choices));
    }

    const ColumnFacts& facts_;
    MeansKeys keys_;
    Columns open_; ///< Columns of names that may be anything.
    bool modelsAreGuessed_ = false;
};

} // namespace

Columns MeansKeys::all() const {
    Columns columns = dataSets;
    append(columns, models);
    append(columns, metrics);
    return columns;
}

std::optional<MeansKeys> meansKeysOf(const ColumnFacts& facts) {
    return MeansKeyFinder(facts).find();
}

} // namespace ncv::inline import
