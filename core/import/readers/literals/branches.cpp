#include "core/import/readers/literals/branches.h"

#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/word_lists.h"
#include "core/import/names/word_table.h"
#include "core/import/readers/literals/key_kinds.h"
#include "core/import/readers/literals/tree_queries.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>

namespace ncv {
namespace {

/// Whether one of a column's first cells passes the test.
template <typename Test>
bool anySampledCell(const RecordColumn& column, Test test) {
    constexpr std::size_t sampleSize = 50; // Enough to get past missing values, without reading a long column twice.
    const auto sample = std::span(column.items).first(std::min(column.items.size(), sampleSize));
    return std::ranges::any_of(sample, [&](const RecordCell& item) { return test(literalText(item.source)); });
}

bool isNamedScoreColumn(const RecordColumn& column, const ColumnName& name) {
    if (name.topic != Topic::Score || !anySampledCell(column, looksNumeric)) {
        return false;
    }

    // Whole numbers under a name with no known metric, such as "test_indices", are not scores.
    const bool hasUnknownMetric = name.metric.empty() && !name.extra.empty();
    return !hasUnknownMetric || anySampledCell(column, [](const std::string& text) { return contains(text, '.'); });
}

bool holdsFractions(const RecordColumn& column) {
    return anySampledCell(column, [](const std::string& text) { return contains(text, '.') && looksNumeric(text); });
}

/// Whether the branch is a list of values and nothing more.
bool isBareList(const Branch& branch) {
    return branch.records.hasUnnamedColumn() && branch.records.columns.size() == 1;
}

/// Whether the branch has an object for each row, rather than a list for each column.
bool listsRecords(const Branch& branch) {
    const std::vector<Literal>& items = branch.member->items;
    const auto isObject = [](const Literal& item) { return item.kind == Literal::Kind::Object; };
    return items.size() == branch.records.rows && std::ranges::all_of(items, isObject) &&
           !branch.records.hasUnnamedColumn();
}

struct ValueRange {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
};

ValueRange rangeOfColumn(const RecordColumn& column) {
    ValueRange range;
    for (const RecordCell& cell : column.items) {
        if (const auto number = PrintedNumber::read(cell.source)) {
            range.low = std::min(range.low, std::abs(number->value));
            range.high = std::max(range.high, std::abs(number->value));
        }
    }
    return range;
}

bool areOfLikeSize(const RecordColumn& a, const RecordColumn& b) {
    constexpr double widestRatio = 1.5; // Further apart, it is better to ask than to take the list for a model.
    const ValueRange first = rangeOfColumn(a);
    const ValueRange second = rangeOfColumn(b);
    return std::max(first.high, second.high) <= widestRatio * std::min(first.low, second.low);
}

/// The one name in the branch's column of models. Empty if it has none, or several.
std::string_view onlyModelOf(const Branch& branch) {
    const auto column = std::ranges::find(branch.records.columns, "model", &RecordColumn::name);
    if (column == branch.records.columns.end()) {
        return {};
    }
    const std::string_view first = column->items.front().source;
    const bool isConstant =
        std::ranges::all_of(column->items, [&](const RecordCell& cell) { return cell.source == first; });
    return isConstant ? first : std::string_view();
}

/// Keys above records that name their own models are data sets, unless each stands above another single model, or
/// only one of them groups models.
bool keysNameDataSets(const std::vector<Branch*>& branches) {
    std::size_t withModels = 0;
    std::set<std::string_view> singleModels;
    for (const Branch* branch : branches) {
        if (branch->records.has("model")) {
            ++withModels;
            singleModels.insert(onlyModelOf(*branch));
        }
    }
    return withModels > 1 && (singleModels.contains({}) || singleModels.size() < withModels);
}

class BranchJoiner {
public:
    explicit BranchJoiner(NameCache& meaning) : meaning_(meaning) {}

    std::optional<Records> join(std::vector<Branch>& branches) {
        for (Branch& branch : branches) {
            if (keyOnlyWraps(branch)) {
                branch.key.clear();
            }
        }

        std::vector<Branch*> scored = likeliestToHoldScores(branches);
        if (scored.empty()) {
            return std::nullopt;
        }
        if (areAllModels(scored) && !areListsOfOneLength(scored)) {
            addShallowerModels(branches, scored);
            stackListsOfGroups(scored);
            return stacked(scored);
        }
        return sideBySide(branches, scored);
    }

private:
    bool hasColumnAbout(const Branch& branch, Topic topic) {
        return std::ranges::any_of(branch.records.columns,
                                   [&](const RecordColumn& column) { return meaning_(column.name).topic == topic; });
    }

    /// "results", "folds" and "data" only wrap their content; "svm" and "test_auc" say something about it.
    bool keyOnlyWraps(const Branch& branch) {
        const ColumnName& key = meaning_(branch.key);
        // The values of a list have no other name than its key.
        const bool columnsNeedKey = branch.records.hasUnnamedColumn();
        if (key.topic == Topic::Fold && isBareList(branch) && holdsFractions(branch.records.columns.front())) {
            return true; // "folds": [0.84, 0.86] has the folds' scores, and not their labels.
        }
        if (labelsRows(key.topic) || branch.keyIsHeading) {
            return !columnsNeedKey;
        }
        if (key.topic != Topic::Score || !key.metric.empty()) {
            return false;
        }

        const bool namesScoresOrModels = hasColumnAbout(branch, Topic::Score) || hasColumnAbout(branch, Topic::Model);
        if (key.part == Part::Unstated) {
            return !columnsNeedKey && (key.extra.empty() || namesScoresOrModels);
        }
        // "outer_results" may hold a whole table, inner scores included.
        return key.part == Part::Outer && namesScoresOrModels && branch.records.columns.size() > 2;
    }

    /// The branches with the strongest evidence of scores, if any has some.
    std::vector<Branch*> likeliestToHoldScores(std::vector<Branch>& branches) {
        std::vector<Branch*> scored;
        ScoreEvidence strongest = ScoreEvidence::Fractions;
        for (Branch& branch : branches) {
            const ScoreEvidence evidence = scoreEvidence(branch.keyIsModel ? "" : branch.key, branch.records, meaning_);
            if (evidence > strongest) {
                scored.clear();
                strongest = evidence;
            }
            if (evidence == strongest) {
                scored.push_back(&branch);
            }
        }
        return scored;
    }

    bool areAllModels(const std::vector<Branch*>& branches) {
        const auto isNamedAsModel = [&](const Branch* branch) {
            const ColumnName& key = meaning_(branch->key);
            return branch->keyIsModel || key.topic == Topic::Unknown ||
                   (key.extraIsModel && !branch->records.hasUnnamedColumn());
        };
        // Imputers and ensembles are called "mean" or "median". A summary has no folds of its own.
        const bool hasNamedModel = std::ranges::any_of(branches, isNamedAsModel);
        const auto isModel = [&](const Branch* branch) {
            const bool isCalledMean = isOneOf(lowerCase(branch->key), words::mean) && !isBareList(*branch);
            const bool hasFolds = branch->records.rows > 1 && (hasNamedModel || hasColumnAbout(*branch, Topic::Fold));
            return isNamedAsModel(branch) || (isCalledMean && hasFolds);
        };
        // Beside a model, "tuned": {"svm": ..., "rf": ...} holds further models.
        const auto isModelOrGroup = [&](const Branch* branch) {
            const bool namesScores =
                !meaning_(branch->key).metric.empty() || hasAnyWord(branch->key, "inner|train|training");
            return isModel(branch) || (branch->records.has("model") && !namesScores);
        };
        return std::ranges::any_of(branches, isModel) && std::ranges::all_of(branches, isModelOrGroup);
    }

    /// In {"svm": {"test_auc": [...]}, "rf": [...]} the bare list is one more model, and can only be of that metric.
    void addShallowerModels(std::vector<Branch>& branches, std::vector<Branch*>& models) {
        const Records& first = models.front()->records;
        const auto isScore = [&](const RecordColumn& column) { return meaning_(column.name).topic == Topic::Score; };
        if (std::ranges::count_if(first.columns, isScore) != 1 || first.has("model")) {
            return;
        }
        const RecordColumn& scores = *std::ranges::find_if(first.columns, isScore);
        for (Branch& branch : branches) {
            // A name in the plural is that of the values, as "weights" is.
            const bool mayNameModel = meaning_(branch.key).topic == Topic::Unknown && !branch.key.ends_with('s') &&
                                      !isUsualHyperparameter(branch.key);
            if (!mayNameModel || !isBareList(branch) || branch.records.rows != first.rows ||
                std::ranges::count(models, &branch) > 0) {
                continue;
            }
            RecordColumn& values = branch.records.columns.front();
            if (holdsFractions(values) && areOfLikeSize(values, scores)) {
                values.name = scores.name;
                models.push_back(&branch);
            }
        }
        std::ranges::sort(models); // Into the order of the source.
    }

    /// In {"baseline": [...], "trees": {"xgb": [...], "rf": [...]}} each of the lists is a model.
    void stackListsOfGroups(const std::vector<Branch*>& models) {
        if (std::ranges::none_of(models, [](const Branch* branch) { return isBareList(*branch); })) {
            return;
        }
        const auto isModelsList = [&](const RecordColumn& column) {
            return meaning_(column.name).topic == Topic::Unknown && holdsFractions(column);
        };
        for (Branch* group : models) {
            if (!std::ranges::all_of(group->records.columns, isModelsList)) {
                continue;
            }
            Records all;
            for (const Literal& member : group->member->items) {
                const auto column =
                    std::ranges::find(group->records.columns, literalText(member.key), &RecordColumn::name);
                if (column != group->records.columns.end()) {
                    Records model{.columns = {{.items = column->items}}, .rows = group->records.rows};
                    model.add("model", {member.key, member.line});
                    all.append(model);
                }
            }
            if (all.rows > 0) {
                group->records = std::move(all);
            }
        }
    }

    /// Such lists become the columns of one table, whatever their keys name.
    static bool areListsOfOneLength(const std::vector<Branch*>& branches) {
        constexpr std::size_t mostColumns = 2; // The values, and their index or fold.
        const std::size_t length = branches.front()->records.rows;
        return std::ranges::all_of(branches, [&](const Branch* branch) {
            const Records& records = branch->records;
            const bool isList = records.hasUnnamedColumn() && records.columns.size() <= mostColumns;
            return isList && records.rows == length && !records.has("repeat");
        });
    }

    /// Puts the branches one below another, with a column for their keys.
    static Records stacked(const std::vector<Branch*>& models) {
        Records all;
        const bool areDataSets = keysNameDataSets(models);
        for (Branch* branch : models) {
            if (models.size() > 1) {
                // The key is a better name than an estimator's print, such as SVC(C=1).
                const std::string_view ownName = onlyModelOf(*branch);
                if (!areDataSets && !ownName.empty() && !isQuoted(ownName) &&
                    (ownName.ends_with(')') || ownName.ends_with('>'))) {
                    std::erase_if(branch->records.columns,
                                  [](const RecordColumn& column) { return column.name == "model"; });
                }
                const char* const keyColumn = areDataSets && branch->records.has("model") ? "dataset" : "model";
                branch->records.add(keyColumn, {branch->member->key, branch->member->line});
            }
            all.append(branch->records);
        }
        return all;
    }

    /// The branch that sets the number of rows: one of held-out scores, then one that labels its folds, then the
    /// longest whose key only wraps it.
    const Branch& mainBranch(const std::vector<Branch*>& scored) {
        const auto rank = [&](const Branch* branch) {
            const Part part = meaning_(branch->key).part;
            const bool isHeldOut = part != Part::Inner && part != Part::Train;
            const std::size_t rowsWithoutKey = branch->key.empty() ? branch->records.rows : 0;
            return std::tuple(isHeldOut, hasColumnAbout(*branch, Topic::Fold), rowsWithoutKey);
        };
        return **std::ranges::max_element(scored, {}, rank);
    }

    /// Joins the columns of all branches that are as long as the main one.
    Records sideBySide(std::vector<Branch>& branches, const std::vector<Branch*>& scored) {
        const Branch& main = mainBranch(scored);
        Records all{.rows = main.records.rows};
        if (listsRecords(main)) {
            for (Branch& branch : branches) {
                if (&branch != &main) {
                    keepOnlyColumnsOfFolds(branch, main);
                }
            }
        }
        for (Branch& branch : branches) {
            if (branch.records.rows == all.rows) {
                if (&branch == &main || !branch.key.empty()) {
                    addBeside(all, branch);
                }
            } else if (std::ranges::count(scored, &branch) > 0 && mustMatchInLength(branch, main)) {
                throw Refusal("uneven_lists",
                              cat(inQuotes(branch.key), " has ", counted(branch.records.rows, "value"), ", but ",
                                  inQuotes(main.key), " has ", all.rows, "."),
                              {"Give every list one value for each fold, with NaN for a fold that failed."},
                              {.line = branch.member->line});
            }
        }
        return all;
    }

    /// Whoever saves a record for each fold puts the fold's values in it. So a list beside the records is not by fold
    /// merely because it is as long, and one with the same scores only repeats them.
    void keepOnlyColumnsOfFolds(Branch& branch, const Branch& main) {
        const bool isByFold = hasAnyWord(branch.key, "fold|folds|best|selected|chosen") || listsRecords(branch) ||
                              (!branch.member->items.empty() && !isScalarLiteral(branch.member->items.front()));
        std::erase_if(branch.records.columns, [&](const RecordColumn& column) {
            const ColumnName& name = meaning_(nameBelow(branch.key, column.name));
            if (name.topic != Topic::Score) {
                return isBareList(branch) && !isByFold;
            }
            return std::ranges::any_of(main.records.columns, [&](const RecordColumn& own) {
                return haveSameCells(own, column) && (name.metric.empty() || !listsRecords(branch));
            });
        });
    }

    /// Two lists of scores are of the same folds, except that inner scores may have folds of their own.
    bool mustMatchInLength(const Branch& scores, const Branch& main) {
        return isBareList(scores) && main.records.columns.size() == 1 && meaning_(scores.key).part != Part::Inner;
    }

    /// Moves the branch's columns into `all`. Labels that both have, such as those of the folds, must agree.
    void addBeside(Records& all, Branch& branch) {
        for (RecordColumn& column : branch.records.columns) {
            const bool isLabel = column.name == "index" || labelsRows(meaning_(column.name).topic);
            if (!isLabel) {
                column.name = nameBelow(branch.key, column.name);
            }

            const auto same = std::ranges::find(all.columns, column.name, &RecordColumn::name);
            if (same == all.columns.end()) {
                all.columns.push_back(std::move(column));
            } else if (isLabel && !haveSameCells(*same, column)) {
                throw Refusal("uneven_lists",
                              cat(inQuotes(branch.key),
                                  " lists other folds, or lists them in another order, than the values beside it."),
                              {"Save one record for each fold."}, {.line = branch.member->line});
            }
        }
    }

    static bool haveSameCells(const RecordColumn& a, const RecordColumn& b) {
        return std::ranges::equal(a.items, b.items, {}, &RecordCell::source, &RecordCell::source);
    }

    NameCache& meaning_;
};

} // namespace

ScoreEvidence scoreEvidence(const std::string& key, const Records& records, NameCache& meaning) {
    ScoreEvidence evidence = ScoreEvidence::None;
    for (const RecordColumn& column : records.columns) {
        const ColumnName& name = meaning(nameBelow(key, column.name));
        if (isNamedScoreColumn(column, name)) {
            return ScoreEvidence::Named;
        }

        const bool mayBeScore = name.topic == Topic::Unknown || name.topic == Topic::Index || name.topic == Topic::Fold;
        if (mayBeScore && holdsFractions(column)) {
            evidence = ScoreEvidence::Fractions;
        }
    }
    return evidence;
}

std::optional<Records> joinBranches(std::vector<Branch>& branches, NameCache& meaning) {
    return BranchJoiner(meaning).join(branches);
}

} // namespace ncv
