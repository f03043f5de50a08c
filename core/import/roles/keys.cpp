#include "core/import/roles/keys.h"

#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/vocabulary.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

constexpr std::initializer_list<Role> keyRoles{Role::Model, Role::DataSet, Role::Metric,
                                               Role::Part,  Role::Repeat,  Role::Fold};

Columns with(Columns columns, const Column* another) {
    if (another != nullptr) {
        columns.push_back(another);
    }
    return columns;
}

/// The lengths of the column's runs of equal cells.
std::vector<std::size_t> runsOf(const ColumnFacts& facts, const Column& column) {
    std::vector<std::size_t> runs;
    for (std::size_t row = 0; row < facts.rows(); ++row) {
        if (row == 0 || facts.text(row, column) != facts.text(row - 1, column)) {
            runs.push_back(0);
        }
        ++runs.back();
    }
    return runs;
}

bool groupsAreEqual(const ColumnFacts& facts, const Column& column) {
    std::map<std::string_view, std::size_t> sizes;
    std::string_view group;
    for (std::size_t row = 0; row < facts.rows(); ++row) {
        if (!facts.text(row, column).empty()) {
            group = facts.text(row, column);
        }
        ++sizes[group];
    }
    return std::ranges::all_of(sizes, [&](const auto& entry) { return entry.second == sizes.begin()->second; });
}

/// Whether its cells say "train" or "test".
bool namesParts(const ColumnFacts& facts, const Column& column) {
    constexpr std::size_t rowsExamined = 200;
    return column.content.isText() &&
           std::ranges::all_of(indices(std::min(facts.rows(), rowsExamined)),
                               [&](std::size_t row) { return partNamed(facts.text(row, column)).has_value(); });
}

/// Builds the key column by column, since whether one tells rows apart depends on those that it has already.
class KeyFinder {
public:
    explicit KeyFinder(const ColumnFacts& facts) : facts_(facts) {}

    Keys find() {
        for (const Column& column : facts_.all()) {
            if (column.chosen && contains(keyRoles, *column.chosen)) {
                keys_.roles[&column] = *column.chosen;
            }
        }
        findPart();
        assign(Role::Metric, firstAbout(Topic::MetricName));
        findFold();
        findRepeat();
        if (keys_.foldsAreNamed) {
            findBesideFolds();
        } else {
            findWithoutFolds();
        }
        return std::move(keys_);
    }

private:
    /// Of columns about models, those with words come first: "models" beside "framework" counts trees.
    Columns freeAbout(Topic topic) const {
        Columns found =
            facts_.where([&](const Column& column) { return column.isAbout(topic) && keys_.leaves(column); });
        if (topic == Topic::Model) {
            std::ranges::stable_partition(found, [](const Column* column) { return !column->content.isNumeric(); });
        }
        return found;
    }

    const Column* firstAbout(Topic topic) const {
        const Columns found = freeAbout(topic);
        return found.empty() ? nullptr : found.front();
    }

    Columns key() const { return keys_.with(keyRoles); }

    bool assign(Role role, const Column* column) {
        if (column == nullptr || keys_.has(role)) {
            return false;
        }
        keys_.roles[column] = role;
        return true;
    }

    void findPart() {
        for (const Column& column : facts_.all()) {
            // "train" and "test" may also be the names of two models, or of two data sets, but then nothing is lost.
            if (column.chosen || !namesParts(facts_, column)) {
                continue;
            }
            if (facts_.distinct({&column}) == 1) {
                keys_.spent.insert(&column);
            } else {
                assign(Role::Part, &column);
            }
        }
    }

    /// With one row for each seed, the seeds are random splits.
    bool seedsAreSplits(const Column& seeds) const {
        const Columns series = with(keys_.with({Role::Metric, Role::Part}), firstAbout(Topic::Model));
        return facts_.distinct({&seeds}) > 1 && facts_.distinct(with(series, &seeds)) == facts_.rows();
    }

    void findFold() {
        Columns counters = freeAbout(Topic::Counter);
        std::erase_if(counters, [](const Column* column) { return !column->content.isWhole(); });

        assign(Role::Fold, firstAbout(Topic::Fold));
        // Of "run" and "iteration", the later one runs faster.
        assign(Role::Fold, counters.empty() ? nullptr : counters.back());
        assign(Role::Fold, firstAbout(Topic::Site));
        const Column* seeds = firstAbout(Topic::Repeat);
        if (!keys_.has(Role::Fold) && seeds != nullptr && seedsAreSplits(*seeds)) {
            assign(Role::Fold, seeds);
        }
        keys_.foldsAreNamed = keys_.has(Role::Fold);
    }

    /// A repeat holds several folds. A seed that is drawn anew for each fold does not.
    bool spansFolds(const Column& column) const {
        const Columns folds = keys_.with({Role::Fold});
        if (folds.empty() || facts_.distinct(folds) == 1) {
            return true;
        }
        return facts_.distinct(with(folds, &column)) > facts_.distinct({&column});
    }

    void findRepeat() {
        for (const Column* column : freeAbout(Topic::Repeat)) {
            if (spansFolds(*column)) {
                assign(Role::Repeat, column);
            } else {
                keys_.spent.insert(column);
            }
        }
    }

    /// Winners do not come as one run of rows each, unless by a chance that equal runs or a gap in the labels rule out.
    bool comesInBlocks(const Column& model) const {
        const std::vector<std::size_t> runs = runsOf(facts_, model);
        const auto [shortest, longest] = std::ranges::minmax(runs);
        if (runs.size() != facts_.distinct({&model}) || shortest == 1) {
            return false;
        }
        const bool areEqualRuns = shortest == longest && shortest > 2;
        return areEqualRuns || !isCounting(facts_.frame(), keys_.with({Role::Fold}).front()->index);
    }

    /// Whether the column tells apart rows that were alike, and is no mere remark on each row.
    bool separates(const Column& column) const {
        const std::size_t before = facts_.distinct(key());
        const bool makesGroups = 2 * facts_.distinct({&column}) <= facts_.rows();
        if (before == facts_.rows() || !makesGroups) {
            return false;
        }
        const std::size_t halfAsManyAgain = std::max<std::size_t>(before + before / 2, 2);
        return facts_.distinct(with(key(), &column)) >= halfAsManyAgain;
    }

    /// The role that a column would have if it tells recurring folds apart.
    static std::optional<Role> roleAsSeparator(const Column& column) {
        const Topic topic = column.name.topic;
        const bool isText = !column.content.isNumeric();
        if (topic == Topic::DataSet || topic == Topic::Site) {
            return Role::DataSet;
        }
        if (topic == Topic::Model || topic == Topic::Params || (isText && !isUsualHyperparameter(column.name.extra))) {
            return Role::Model;
        }
        if (topic == Topic::Repeat || topic == Topic::Counter) {
            return Role::Repeat;
        }
        return std::nullopt;
    }

    void findBesideFolds() {
        if (const Column* model = keys_.has(Role::Model) ? nullptr : firstAbout(Topic::Model)) {
            // With one row for each fold, a model column names the winner of that fold.
            const bool foldsRecur = facts_.distinct(key()) < facts_.rows();
            if (foldsRecur || facts_.distinct({model}) == 1 || comesInBlocks(*model)) {
                assign(Role::Model, model);
            } else {
                keys_.winners = model;
            }
        }

        for (const Topic topic : {Topic::DataSet, Topic::Model, Topic::Repeat, Topic::Counter, Topic::Site,
                                  Topic::Index, Topic::Unknown, Topic::Params}) {
            for (const Column* column : freeAbout(topic)) {
                const std::optional<Role> role = roleAsSeparator(*column);
                if (role && separates(*column) && !facts_.mentions(Topic::SearchOnly)) {
                    keys_.roles[column] = *role;
                }
            }
        }
        for (const Column* index : freeAbout(Topic::Index)) {
            if (index->content.isWhole()) {
                keys_.spent.insert(index);
            }
        }
    }

    /// The first column, if it holds names that nothing else accounts for.
    const Column* rowNames() const {
        const Column& first = facts_.all().front();
        const Topic topic = first.name.topic;
        const bool isOpen = topic == Topic::Unknown || topic == Topic::Index || topic == Topic::Counter;
        const bool holdsNames = first.content.texts > 0 && !first.content.isNumeric();
        const bool isFree = !first.chosen && keys_.leaves(first);
        return isOpen && holdsNames && isFree && facts_.all().size() > 1 ? &first : nullptr;
    }

    void askAboutRowNames(const Column& names) {
        std::vector<Choice> choices = choicesOfDataSets(facts_);
        const std::string_view rest = choices.empty() ? "? If they are models, the table lacks the score of each fold."
                                                      : ", for data sets or for models? Each needs a different test.";
        choices.insert(choices.begin(), facts_.choice(Role::Fold, names));
        keys_.questions.push_back(
            facts_.question("folds_or_models", cat("Do the names in ", facts_.quoted(names), " stand for folds", rest),
                            names, std::move(choices)));
    }

    /// No column is named as the fold's. The first may still be an index, or name the rows.
    void findWithoutFolds() {
        const Column* model = firstAbout(Topic::Model);
        const bool hasModel = model != nullptr || keys_.has(Role::Model);
        if (const Column* names = hasModel ? nullptr : rowNames()) {
            if (facts_.distinct({names}) == facts_.rows() && !facts_.mentions(Topic::Spread)) {
                assign(Role::Fold, names);
                askAboutRowNames(*names);
                return;
            }
            model = names;
        }
        if (model != nullptr && assign(Role::Model, model) && !groupsAreEqual(facts_, *model)) {
            const std::string sentence =
                cat("Does ", facts_.quoted(*model), " name models to compare, or the winner of each fold?");
            keys_.questions.push_back(
                facts_.question("models_or_winners", sentence, *model,
                                {facts_.choice(Role::Model, *model), facts_.choice(Role::Params, *model)}));
        }

        // A numeric "target" with groups of any size is a measurement.
        const Column* dataSet = firstAbout(Topic::DataSet);
        const bool namesDataSets =
            dataSet != nullptr && (!dataSet->content.isNumeric() || groupsAreEqual(facts_, *dataSet));
        if (namesDataSets && facts_.distinct({dataSet}) > 1) {
            assign(Role::DataSet, dataSet);
        }
        findVariants();
        findIndex();
    }

    /// A column of words that cuts every series into equal runs names variants of the models.
    void findVariants() {
        for (const Column* column : freeAbout(Topic::Unknown)) {
            const std::size_t series = facts_.distinct(with(key(), column));
            const bool cutsEvery =
                series == facts_.distinct(key()) * facts_.distinct({column}) && 2 * series <= facts_.rows();
            if (column->content.isText() && facts_.distinct({column}) > 1 && cutsEvery &&
                groupsAreEqual(facts_, *column) && !isUsualHyperparameter(facts_.header(*column))) {
                keys_.roles[column] = Role::Model;
            }
        }
    }

    void findIndex() {
        if (facts_.all().size() < 2) {
            return;
        }
        for (const Column* column : freeAbout(Topic::Index)) {
            const bool isIndex =
                column->content.isWhole() && (facts_.frame().hasHeader || isCounting(facts_.frame(), column->index));
            // An index that runs on through several models would pair no folds, so there the order of rows serves.
            if (isIndex && !(key().empty() && assign(Role::Fold, column))) {
                keys_.spent.insert(column);
            }
        }
    }

    const ColumnFacts& facts_;
    Keys keys_;
};

} // namespace

Columns Keys::with(std::initializer_list<Role> wanted) const {
    return filtered(roles | std::views::keys, [&](const Column* column) { return contains(wanted, roles.at(column)); });
}

Keys keysOf(const ColumnFacts& facts) {
    return KeyFinder(facts).find();
}

} // namespace ncv::inline import
