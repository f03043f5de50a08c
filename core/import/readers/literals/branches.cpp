#include "core/import/readers/literals/branches.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/prediction_names.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_table.h"
#include "core/import/readers/side_values.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <span>
#include <utility>

namespace ncv::inline import {
namespace {

using BranchEvidence = Branch::Evidence;

/// A sample tells what a long list is like.
std::span<const Literal> firstItemsOf(const Literal& node) {
    constexpr std::size_t enough = 50;
    return firstItems(node.items, enough);
}

void dismissTree(const Literal& node, OmissionReason reason, const std::string& label, Findings& findings) {
    for (const std::string_view text : {node.key, node.isScalar() ? node.source : ""}) {
        if (std::ranges::any_of(text, isDigit)) {
            findings.dismiss(reason, label, text, {.line = node.line});
        }
    }
    for (const Literal& item : node.items) {
        dismissTree(item, reason, label, findings);
    }
}

bool saysFolds(std::string_view key) {
    return hasAnyWord(key, "fold|folds|cv|outer|nested|splits") && !hasAnyWord(key, words::best);
}

bool isListOfScalars(const Literal& node) {
    return node.kind == Literal::Kind::List && std::ranges::all_of(node.items, &Literal::isScalar);
}

bool hasFoldField(const Literal& record) {
    return std::ranges::any_of(record.items, [](const Literal& member) {
        return member.isScalar() && !member.key.empty() && !member.isFraction() &&
               understand(literalText(member.key)).topic == Topic::Fold;
    });
}

/// What a node holds, apart from whatever its keys explain.
struct Contents {
    bool scores = false;
    bool lists = false;
    bool listsOfFolds = false;

    explicit Contents(const Literal& node) { add(node, ""); }
    bool isOfOneFold() const { return !listsOfFolds && (scores || !lists); }

private:
    void add(const Literal& node, const std::string& key) {
        const bool isExplained = whyNoFoldScore(key) || isSummaryLabel(key);
        if (node.isScalar()) {
            scores = scores || (!isExplained && node.isFraction());
        } else if (isListOfScalars(node) && node.items.size() > 1) {
            lists = lists || (!isExplained && holdsFraction(node)) || truthNameOf(key) == TruthName::Sure;
            listsOfFolds =
                listsOfFolds || (!isExplained && holdsFraction(node) && (saysFolds(key) || namesContainer(key)));
        } else if (!isExplained) {
            listsOfFolds =
                listsOfFolds || (node.items.size() > 1 && saysFolds(key) && !contains(lowerCase(key), "inner") &&
                                 std::ranges::none_of(node.items, &Literal::isScalar));
            for (const Literal& item : firstItemsOf(node)) {
                add(item, literalText(item.key));
            }
        }
    }
};

class BranchFinder {
public:
    explicit BranchFinder(Findings& findings) : findings_(findings) {}

    std::vector<Branch> find(const Literal& root) {
        visit(root, root, {});
        return std::move(branches_);
    }

private:
    static TreePath extended(TreePath path, const std::string& key) {
        path.key = key;
        path.endsInName = false;
        const ColumnName meaning = understand(key);
        const std::optional<FoldMention> fold = foldMentionedIn(key);
        const std::vector<Word> words = wordsOf(key);
        if (fold && fold->rest.empty() && contains(lowerCase(key), "fold")) {
            path.address.fold = fold->fold;
        } else if ((fold && fold->rest.empty()) || numbersRepeat(key)) {
            path.address.repeat = key;
        } else if (meaning.topic == Topic::Score && !namesContainer(key) && !meaning.extraIsModel) {
            path.label.push_back(key);
        } else if (!namesContainer(key)) {
            path.names.push_back(key);
            path.endsInName = true;
        }
        return path;
    }

    /// "model": "svm" holds for the lists beside it.
    static TreePath withKeyFields(TreePath path, const Literal& object) {
        for (const Literal& member : object.items) {
            const bool mayBeKey = member.isScalar() && !member.isFraction();
            const std::string text = mayBeKey ? literalText(member.source) : "";
            const Topic topic = mayBeKey ? understand(literalText(member.key)).topic : Topic::Unknown;
            if (topic == Topic::Model && !looksNumeric(text) && !contains(text, '(') && !path.endsInName) {
                path.names.push_back(text);
                path.endsInName = true;
            } else if (topic == Topic::DataSet) {
                path.address.dataSet = text;
            } else if (topic == Topic::Repeat) {
                path.address.repeat = text;
            } else if (topic == Topic::MetricName) {
                path.label.push_back(text);
            }
        }
        return path;
    }

    void addBranch(Branch branch) {
        if (branch.evidence == BranchEvidence::None && !whyAside(*branch.node, *branch.parent) &&
            holdsFraction(*branch.node)) {
            branch.evidence = saysFolds(branch.path.key) ? BranchEvidence::Name : BranchEvidence::Fractions;
        }
        branches_.push_back(std::move(branch));
    }

    /// The members whose keys are folds' labels, or count up from 0 or 1. Empty unless most are.
    static std::vector<const Literal*> membersByFold(const Literal& object, bool& areOnlyCounted) {
        std::vector<const Literal*> labelled;
        std::vector<const Literal*> counted;
        std::int64_t next = 0;
        for (const Literal& member : object.items) {
            const std::string key = literalText(member.key);
            if (isDigits(key) && (counted.empty() ? labelNumber(key) <= 1 : labelNumber(key) == next)) {
                next = labelNumber(key).value_or(0) + 1;
                counted.push_back(&member);
            } else if (foldMentionedIn(key) && understand(key).topic != Topic::SearchOnly) {
                labelled.push_back(&member);
            }
        }
        areOnlyCounted = counted.size() > labelled.size();
        std::vector<const Literal*>& folds = areOnlyCounted ? counted : labelled;
        return folds.size() > 1 && Contents(*folds.front()).isOfOneFold() ? std::move(folds)
                                                                          : std::vector<const Literal*>();
    }

    void visitObject(const Literal& object, const Literal& parent, const TreePath& above) {
        const TreePath path = withKeyFields(above, object);
        bool areOnlyCounted = false;
        const std::vector<const Literal*> folds = membersByFold(object, areOnlyCounted);
        if (!folds.empty()) {
            const bool isLabelled = !areOnlyCounted && holdsFraction(object) && !whyAside(object, parent);
            addBranch({&object, &parent, path, folds, isLabelled ? BranchEvidence::Labels : BranchEvidence::None,
                       !areOnlyCounted});
        } else if (&object != &parent && dismissByName(object, parent, findings_)) {
            return;
        }
        for (const Literal& member : object.items) {
            if (!std::ranges::binary_search(folds, &member)) {
                visit(member, object, extended(path, literalText(member.key)));
            }
        }
    }

    void visitList(const Literal& list, const Literal& parent, const TreePath& path) {
        const auto sample = firstItemsOf(list);
        const bool hasFoldFields = std::ranges::any_of(sample, hasFoldField);
        const bool isMatrix = !sample.empty() && std::ranges::all_of(sample, isListOfScalars);
        const bool isNamedMatrix = isMatrix && !path.key.empty();
        // Few long lists are series, and many short ones are folds.
        const bool holdsSeries = isNamedMatrix || (isMatrix && list.items.size() < sample.front().items.size());
        const auto isOfOneFold = [](const Literal& item) {
            return isListOfScalars(item) || Contents(item).isOfOneFold();
        };
        const bool isBranch =
            hasFoldFields
                ? std::ranges::none_of(
                      sample, [](const Literal& item) { return !Contents(item).scores && Contents(item).lists; })
                : !holdsSeries && std::ranges::all_of(sample, isOfOneFold);
        if (!isBranch && dismissByName(list, parent, findings_)) {
            return;
        }

        // Lines of settings or of means may stand among the records of folds.
        const bool allHaveFields = list.items.size() > sample.size() && std::ranges::all_of(sample, hasFoldField);
        Branch branch{.node = &list, .parent = &parent, .path = path};
        for (std::size_t index = 0; index < list.items.size(); ++index) {
            const Literal& item = list.items[index];
            const bool isLikeFirst = allHaveFields && item.items.size() == sample.front().items.size();
            if (isBranch && (!hasFoldFields || isLikeFirst || hasFoldField(item))) {
                branch.folds.push_back(&item);
                continue;
            }
            TreePath below = path;
            below.endsInName = below.endsInName && isNamedMatrix;
            if (isNamedMatrix || hasFoldField(item)) {
                (isNamedMatrix ? below.address.repeat : below.address.fold) = cat(index + 1);
            }
            visit(item, list, below);
        }
        if (isNamedMatrix && holdsFraction(list)) {
            findings_.questions.push_back(Diagnostic::question(
                "lists_as_repeats", cat("Each list in ", inQuotes(path.key), " was taken for one repeat of the folds."),
                {}, {.line = list.line}));
        }
        if (!branch.folds.empty()) {
            const bool isLabelled = hasFoldFields && holdsFraction(list) && !whyAside(list, parent);
            branch.evidence = isLabelled ? BranchEvidence::Labels : BranchEvidence::None;
            addBranch(std::move(branch));
        }
    }

    void visit(const Literal& node, const Literal& parent, const TreePath& path) {
        refuseIfCancelled();
        if (node.kind == Literal::Kind::Object) {
            visitObject(node, parent, path);
        } else if (node.kind == Literal::Kind::List) {
            visitList(node, parent, path);
        } else if (node.isFraction()) {
            std::vector<std::string> label = path.label;
            std::vector<std::string> names = path.names;
            // In {"auc": {"mean": 0.8}} and {"mean": {"auc": 0.8}}, "mean" names no model.
            const auto isKnown = [](const std::string& name) { return isSummaryLabel(name) || whyNoFoldScore(name); };
            std::ranges::copy_if(names, std::back_inserter(label), isKnown);
            std::erase_if(names, isKnown);
            explain({join(label, " "), join(names, " "), {literalText(node.source), {.line = node.line}}}, findings_);
        } else if (contains(node.source, '.')) {
            dismissByName(node, parent, findings_);
        }
    }

    Findings& findings_;
    std::vector<Branch> branches_;
};

} // namespace

bool holdsFraction(const Literal& node) {
    return node.isFraction() || std::ranges::any_of(node.items, holdsFraction);
}

bool namesContainer(std::string_view key) {
    const std::vector<Word> all = wordsOf(key);
    const auto holdsThings = [](const Word& word) {
        return isOneOf(word.text, words::containers) || isOneOf(word.text, words::score) ||
               isOneOf(word.text, words::filler);
    };
    return std::ranges::any_of(all, holdsThings) && std::ranges::all_of(all, [&](const Word& word) {
               return holdsThings(word) || isOneOf(word.text, "cv|kfold|k|cross|crossval");
           });
}

std::optional<OmissionReason> whyAside(const Literal& member, const Literal& parent) {
    const std::string key = literalText(member.key);
    const std::optional<OmissionReason> reason = whyNoFoldScore(key);
    if (!reason || member.isScalar() || member.items.empty()) {
        return reason;
    }
    const auto isTwin = [&](const Literal& other) {
        const std::string name = literalText(other.key);
        return member.kind == other.kind &&
               std::ranges::equal(firstItemsOf(member), firstItemsOf(other), {}, &Literal::key, &Literal::key) &&
               member.items[0].kind == other.items[0].kind && holdsFraction(member) && holdsFraction(other) &&
               understand(name).topic == Topic::Unknown && !whyNoFoldScore(name) && !namesContainer(name);
    };
    // A hyperparameter or a mean has a value, but no records and no members.
    const bool namesValue =
        isUsualHyperparameter(key) || namesCount(key) || (isSummaryLabel(key) && hasFoldField(member.items[0]));
    return (namesValue && !isListOfScalars(member)) || std::ranges::any_of(firstItemsOf(parent), isTwin) ? std::nullopt
                                                                                                         : reason;
}

bool dismissByName(const Literal& member, const Literal& parent, Findings& findings) {
    const std::optional<OmissionReason> reason = whyAside(member, parent);
    if (reason) {
        dismissTree(member, *reason, literalText(member.key), findings);
    }
    return reason.has_value();
}

std::vector<Branch> branchesOf(const Literal& root, Findings& findings) {
    return BranchFinder(findings).find(root);
}

} // namespace ncv::inline import
