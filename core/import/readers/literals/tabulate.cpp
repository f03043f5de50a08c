#include "core/import/readers/literals/trees.h"

#include "core/base/cancellation.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/common_diagnostics.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/branches.h"
#include "core/import/readers/side_values.h"
#include "core/table/number_cells.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

namespace ncv::inline import {
namespace {

using Branches = std::vector<Branch>;

const Literal* memberNamed(const Literal& object, std::string_view key) {
    return itemWhere(object.items, [&](const Literal& member) { return isOneOf(literalText(member.key), key); });
}

/// pandas' {"columns": [...], "data": [[...]]} and a list of rows under a header become lists of records.
void nameCellsOfRows(Literal& root) {
    Literal names;
    const Literal* columns = memberNamed(root, "columns");
    const Literal* data = memberNamed(root, "data");
    if (columns != nullptr && data != nullptr) {
        names = *columns;
        root = Literal(*data);
    } else if (root.kind == Literal::Kind::List && root.items.size() > 2 && root.items[0].kind == Literal::Kind::List &&
               !holdsFraction(root.items[0]) && holdsFraction(root.items[1])) {
        names = std::move(root.items.front());
        root.items.erase(root.items.begin());
    }
    for (Literal& row : root.items) {
        for (std::size_t cell = 0; cell < names.items.size() && row.items.size() == names.items.size(); ++cell) {
            row.kind = Literal::Kind::Object;
            row.items[cell].key = names.items[cell].source;
        }
    }
}

/// The names of the model. A last name is the label of its list, unless the folds hold values with labels.
std::vector<std::string> ownerOf(const Branch& branch) {
    std::vector<std::string> names = branch.path.names;
    if (branch.path.endsInName && (branch.folds.front()->isScalar() || branch.evidence == Branch::Evidence::None)) {
        names.pop_back();
    }
    return names;
}

class Tabulator {
public:
    Observations run(const Literal& root) {
        Branches branches = branchesOf(root, result_.findings);
        const bool hasScores = std::ranges::any_of(
            branches, [](const Branch& branch) { return branch.evidence > Branch::Evidence::None; });
        if (!hasScores && addNamedRows(root)) {
            return std::move(result_);
        }

        if (branches.empty()) {
            // One fold's scores, as in a file for each fold.
            result_.findings.figures.clear();
            addValues(root, "", {}, 0);
            return holdsFraction(root) ? std::move(result_) : Observations();
        }

        branches = branchesOfFolds(branches);
        settleAddresses(branches);
        for (const Branch& branch : branches) {
            addBranch(branch);
        }
        return std::move(result_);
    }

private:
    void doubt(std::string code, std::string sentence, const Branch& branch) {
        result_.findings.questions.push_back(
            Diagnostic::question(std::move(code), std::move(sentence), {}, {.line = branch.node->line}));
    }

    /// Whether the branch runs over the same folds as its model's surest branch.
    bool goesWith(const Branch& branch, const Branch& surest) {
        const bool standsBeside = branch.parent == surest.parent;
        if (branch.folds.size() != surest.folds.size() &&
            !(standsBeside && branch.evidence == surest.evidence && branch.path.endsInName && surest.path.endsInName)) {
            return false;
        }
        if (branch.evidence == Branch::Evidence::None) {
            const bool holdsCalls = branch.folds.front()->isScalar() && branch.folds.front()->source.ends_with(')');
            const bool isFlat = branch.folds.front()->isScalar() || meanings_(branch.path.key).topic == Topic::Params;
            return standsBeside && isFlat && whyNoFoldScore(branch.path.key) != OmissionReason::PerClass &&
                   !holdsCalls && surest.folds.front()->isScalar();
        }
        const bool namesPart = understand(join(branch.path.label, " ")).part != Part::Unstated;
        const Literal* classes = memberNamed(*branch.parent, "class_names|classes|labels|n_classes|num_classes");
        const bool isAsLongAsClasses = classes != nullptr && (classes->items.size() == branch.folds.size() ||
                                                              classes->source == cat(branch.folds.size()));
        if ((branch.evidence == surest.evidence && !isAsLongAsClasses) || (standsBeside && namesPart)) {
            return true;
        }
        if (standsBeside && surest.folds.front()->isScalar()) {
            doubt("folds_or_classes",
                  cat(inQuotes(branch.path.key), " was taken to have a value for each fold, and not for each class."),
                  branch);
            return true;
        }
        return false;
    }

    Branches branchesOfFolds(const Branches& all) {
        using Owner = std::pair<Address, std::vector<std::string>>;
        std::map<std::pair<Owner, std::size_t>, std::size_t> ofLength;
        const auto ownerKey = [](const Branch& branch) { return Owner(branch.path.address, ownerOf(branch)); };
        for (const Branch& branch : all) {
            ++ofLength[{ownerKey(branch), branch.folds.size()}];
        }
        const auto sureness = [&](const Branch* branch) {
            return std::tuple(branch->evidence, ofLength[{ownerKey(*branch), branch->folds.size()}],
                              branch->folds.size());
        };
        std::map<Owner, const Branch*> surest;
        Branch::Evidence best = Branch::Evidence::None;
        for (const Branch& branch : all) {
            const Branch*& own = surest.try_emplace(ownerKey(branch), &branch).first->second;
            own = sureness(&branch) > sureness(own) ? &branch : own;
            best = std::max(best, branch.evidence);
        }

        Branches kept;
        for (const Branch& branch : all) {
            const Branch& own = *surest[ownerKey(branch)];
            const bool isModel =
                own.evidence == best || (own.evidence > Branch::Evidence::None && !own.path.label.empty());
            if (isModel && (&own == &branch || goesWith(branch, own))) {
                kept.push_back(branch);
            } else {
                dismissByName(*branch.node, *branch.parent, result_.findings);
            }
        }
        return kept;
    }

    /// Gives each branch its model, its data set and its label, and drops what all have in common.
    void settleAddresses(Branches& branches) {
        std::vector<std::string> firstNames;
        std::vector<std::string> ownLabels;
        std::set<std::string> dataSets;
        std::set<std::string> repeats;
        for (const Branch& branch : branches) {
            if (const std::vector<std::string> owner = ownerOf(branch); !owner.empty()) {
                firstNames.push_back(owner.front());
            }
            ownLabels.push_back(branch.path.endsInName ? branch.path.names.back() : "");
            dataSets.insert(branch.path.address.dataSet);
            repeats.insert(branch.path.address.repeat);
        }
        const bool allHaveOwners = firstNames.size() == branches.size();
        const bool isOneName = allHaveOwners && std::set(firstNames.begin(), firstNames.end()).size() == 1;
        const bool areDataSets = allHaveOwners && nameDataSets(firstNames);

        for (Branch& branch : branches) {
            TreePath& path = branch.path;
            std::vector<std::string> owner = ownerOf(branch);
            const bool labelsItself = owner.size() < path.names.size();
            // {"knn": [...]} beside {"tree": {"f1": [...]}}, and the learners of one experiment, are models.
            const bool isModel = labelsItself && branch.evidence > Branch::Evidence::None && !firstNames.empty() &&
                                 (owner.empty() || nameLearners(ownLabels));
            if (isModel) {
                owner.push_back(path.names.back());
            } else if (labelsItself) {
                path.label.push_back(path.names.back());
            }

            path.address.dataSet = dataSets.size() > 1 ? path.address.dataSet : "";
            path.address.repeat = repeats.size() > 1 ? path.address.repeat : "";
            if (areDataSets || (isOneName && (owner.size() > 1 || !mentionsLearner(owner.front())))) {
                path.address.dataSet = areDataSets ? owner.front() : path.address.dataSet;
                owner.erase(owner.begin());
            }
            path.address.model = join(owner, " ");
            if (owner.size() > 1 && !std::exchange(hasJoinedNames_, true)) {
                doubt("keys_as_models",
                      cat("Keys such as ", inQuotes(path.address.model), " were joined to form a model’s name."),
                      branch);
            }
        }
    }

    /// Adds the leaves under one fold, each labelled by the keys that lead to it.
    void addValues(const Literal& node, const std::string& label, const Address& address, std::size_t row,
                   bool isSettings = false) {
        if (node.isScalar() && isEllipsis(node.source)) {
            throw Refusal(rowsCutAt({.line = node.line}));
        }
        if (node.isScalar() || isSettings) {
            result_.add(address, {label.empty() ? "score" : label}, literalText(node.source), node.line, row);
            return;
        }

        const bool isRowOfMatrix = label.empty() && node.key.empty();
        for (std::size_t index = 0; index < node.items.size(); ++index) {
            const Literal& item = node.items[index];
            if (node.kind == Literal::Kind::List && !isRowOfMatrix) {
                return;
            }
            const std::string key = isRowOfMatrix && item.key.empty() ? cat(index) : literalText(item.key);
            const Topic topic = meanings_(key).topic;
            const bool holdsSettings = topic == Topic::Params && whyAside(item, node);
            if (!item.isScalar() && !holdsSettings && dismissByName(item, node, result_.findings)) {
                continue;
            }
            const bool saysNothing = !item.isScalar() && namesContainer(key);
            const bool standsAlone = label.empty() || labelsRows(topic) || holdsSettings || topic == Topic::Size;
            addValues(item,
                      saysNothing   ? label
                      : standsAlone ? key
                                    : cat(label, levelSeparator, key),
                      address, row, holdsSettings);
        }
    }

    void addBranch(const Branch& branch) {
        Address address = branch.path.address;
        std::string label = join(branch.path.label, " ");
        if (label.empty() && branch.folds.front()->isScalar() && !holdsFraction(*branch.node)) {
            label = branch.path.key; // "fold": [1, 2, 3]
        }
        if (const std::size_t count = ++branchesAt_[{address, label}]; count > 1) {
            address.model = trim(cat(address.model, " ", count));
            doubt("lists_as_models",
                  "This list has no label to tell it from an earlier one. It was read as another model.", branch);
        }
        result_.areOfEpochs = result_.areOfEpochs || !address.fold.empty();

        for (std::size_t row = 0; row < branch.folds.size(); ++row) {
            refuseIfCancelled();
            const Literal& fold = *branch.folds[row];
            if (!branch.keysAreFolds) {
                addValues(fold, label, address, row,
                          meanings_(label).topic == Topic::Params && branch.evidence == Branch::Evidence::None);
                continue;
            }
            const FoldMention mention = *foldMentionedIn(literalText(fold.key));
            address.fold = mention.fold;
            address.repeat = mention.repeat.empty() ? branch.path.address.repeat : mention.repeat;
            addValues(fold, std::string(trim(cat(label, " ", mention.rest))), address, 0);
        }
    }

    /// For a tree without lists: the members of its widest object are rows, whatever their names stand for.
    bool addNamedRows(const Literal& object) {
        std::vector<const Literal*> rows;
        for (const Literal& member : object.items) {
            if (object.kind == Literal::Kind::Object && holdsFraction(member) &&
                (member.isScalar() || !whyAside(member, object))) {
                rows.push_back(&member);
            }
        }
        const auto isName = [](const Literal* row) {
            const std::string key = literalText(row->key);
            return !namesContainer(key) && understand(key).metric.empty() && !partNamed(key) &&
                   row->kind != Literal::Kind::List;
        };
        if (rows.size() < 2 || !std::ranges::all_of(rows, isName) || isSummaryLabel(literalText(rows.front()->key))) {
            return std::ranges::any_of(rows, [&](const Literal* row) { return addNamedRows(*row); });
        }

        result_.findings.figures.clear();
        for (std::size_t row = 0; row < rows.size(); ++row) {
            result_.add({}, {}, literalText(rows[row]->key), rows[row]->line, row);
            addValues(*rows[row], "", {}, row);
        }
        return true;
    }

    NameCache meanings_;
    std::map<std::pair<Address, std::string>, std::size_t> branchesAt_;
    bool hasJoinedNames_ = false;
    Observations result_;
};

} // namespace

Observations tabulate(Literal root) {
    nameCellsOfRows(root);
    turnPairsIntoMembers(root);
    return Tabulator().run(root);
}

} // namespace ncv::inline import
