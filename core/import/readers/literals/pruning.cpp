#include "core/import/readers/literals/pruning.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_lists.h"
#include "core/import/readers/literals/tree_queries.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Kind = Literal::Kind;

/// What the members of an object have among them.
struct Siblings {
    bool haveScores = false;
    bool mentionFolds = false;
    bool haveTestScores = false;
    bool areClassReport = false;
    bool haveOneAccuracy = false; ///< Or one AUC, as a single evaluation has.
    bool listFolds = false;       ///< One is a list or an object whose key mentions folds.
    std::size_t classes = 0;      ///< How many one of them names.
    bool haveFoldRecords = false;
    std::size_t likelyClasses = 0; ///< How many one of them names, counts or implies.
};

constexpr std::string_view classListKeys = "classes|class_names|class_labels|target_names";
/// What precision_recall_fscore_support and its like give for each class.
constexpr std::string_view perClassMetricKeys = "precision|recall|f1|f1_score|fscore|iou|dice|support";

bool hasEpoch(const Literal& record) {
    return memberWithKey(record, "epoch") != nullptr;
}

bool isFinalRecordOfFold(const Literal& record) {
    return memberWithKey(record, "fold") != nullptr && !hasEpoch(record);
}

/// One class's entry in scikit-learn's classification_report(output_dict=True), or one written like it.
bool isClassEntry(const Literal& member) {
    constexpr std::size_t mostFigures = 6;
    return member.kind == Kind::Object && member.items.size() <= mostFigures &&
           std::ranges::all_of(member.items, isScalarLiteral) && memberWithKey(member, "support") != nullptr &&
           memberWithKey(member, "recall") != nullptr && memberWithKey(member, "fold|accuracy|acc") == nullptr;
}

/// Models scored on the same rows have the same support, which classes seldom do.
bool isClassReport(const Literal& object) {
    std::size_t entries = 0;
    std::set<std::string_view> supports;
    bool isScikitLearns = false;
    for (const Literal& member : object.items) {
        if (isClassEntry(member)) {
            ++entries;
            supports.insert(memberWithKey(member, "support")->source);
            isScikitLearns = isScikitLearns || memberWithKey(member, "f1-score") != nullptr;
        }
    }
    return entries > 1 && (isScikitLearns || supports.size() > 1);
}

bool listsClassRecords(const Literal& list) {
    return list.kind == Kind::List && !list.items.empty() && std::ranges::all_of(list.items, [](const Literal& item) {
               return memberWithKey(item, "class|class_name|class_id") != nullptr &&
                      memberWithKey(item, "fold") == nullptr;
           });
}

/// The number of classes that a member gives away: as a count, as their supports, or as the side of one confusion
/// matrix. Otherwise 0.
std::size_t classesImpliedBy(const Literal& member, const std::string& key) {
    if (isOneOf(key, "n_classes|num_classes|nb_classes")) {
        return static_cast<std::size_t>(labelNumber(member.source).value_or(0));
    }
    if (member.kind != Kind::List) {
        return 0;
    }
    const auto isRowOfSquare = [&](const Literal& row) {
        return row.items.size() == member.items.size() && std::ranges::all_of(row.items, isScalarLiteral);
    };
    const bool isMatrix = hasAnyWord(key, "confusion|cm") && std::ranges::all_of(member.items, isRowOfSquare);
    return isMatrix || key == "support" || isOneOf(key, classListKeys) ? member.items.size() : 0;
}

class Pruner {
public:
    Pruner(KeyCache& keys, Findings& findings) : keys_(keys), findings_(findings) {}

    const std::set<std::string>& mayBePerClass() const { return mayBePerClass_; }

    void prune(Literal& node) {
        if (isScalarLiteral(node)) {
            return;
        }
        refuseIfCancelled();
        if (node.kind == Kind::Object) {
            refuseRepeatedKey(node);
            pruneMembers(node);
        } else {
            pruneEpochRecords(node);
        }
        for (Literal& item : node.items) {
            // Hyperparameters may become a cell as a whole.
            if (!isScalarLiteral(item) && keys_(item).meaning.topic == Topic::Params) {
                refuseRepeatedKeysBelow(item);
            } else {
                prune(item);
            }
        }
    }

private:
    void refuseRepeatedKey(const Literal& object) {
        // An object that a reader made of headings has no braces, and neither has a pandas Series.
        if (!object.source.starts_with('{')) {
            return;
        }
        std::set<std::string_view> seen;
        for (const Literal& member : object.items) {
            const std::string& key = keys_(member).text;
            if (!member.key.empty() && !seen.insert(key).second) {
                throw Refusal(codes::damagedInput, cat("The key ", inQuotes(key), " is given twice in one object."),
                              {"Remove one of the two, or rename it."}, {.line = member.line});
            }
        }
    }

    void refuseRepeatedKeysBelow(const Literal& node) {
        refuseRepeatedKey(node);
        for (const Literal& item : node.items) {
            refuseRepeatedKeysBelow(item);
        }
    }

    /// JSON Lines from a training loop: a record for each epoch, and then one for the fold.
    void pruneEpochRecords(Literal& list) {
        if (std::ranges::none_of(list.items, hasEpoch) || std::ranges::none_of(list.items, isFinalRecordOfFold)) {
            return;
        }
        const auto epochs = std::ranges::count_if(list.items, hasEpoch);
        if (epochs <= std::ranges::count_if(list.items, isFinalRecordOfFold)) {
            return;
        }
        for (const Literal& record : list.items) {
            if (hasEpoch(record)) {
                dismissLiteral(findings_, record, OmissionReason::Progress, "epoch");
            }
        }
        std::erase_if(list.items, hasEpoch);
    }

    void learnClassNames(const Literal& object) {
        for (const Literal& member : object.items) {
            if (member.kind != Kind::List || !isOneOf(keys_(member).text, classListKeys)) {
                continue;
            }
            for (const Literal& item : member.items) {
                std::string name = literalText(item.source);
                // Numbers are also the keys of folds.
                if (isQuoted(item.source) && !looksNumeric(name)) {
                    classNames_.insert(std::move(name));
                }
            }
        }
    }

    Siblings siblingsIn(const Literal& object) {
        Siblings siblings{.areClassReport = keys_(object).meaning.topic != Topic::Fold && isClassReport(object)};
        for (const Literal& member : object.items) {
            const Key& key = keys_(member);
            siblings.likelyClasses = std::max(siblings.likelyClasses, classesImpliedBy(member, key.text));
            if (key.kind != KeyKind::Unknown) {
                continue;
            }
            const bool isScore = key.meaning.topic == Topic::Score;
            siblings.haveScores = siblings.haveScores || (isScore && !key.meaning.isMean);
            siblings.haveTestScores = siblings.haveTestScores || (isScore && key.meaning.part == Part::Test);
            siblings.mentionFolds = siblings.mentionFolds || key.mentionsFolds;
            siblings.haveOneAccuracy = siblings.haveOneAccuracy ||
                                       (isOneOf(key.text, "accuracy|acc|auc|roc_auc") && isFractionLiteral(member));
            siblings.listFolds = siblings.listFolds || (key.mentionsFolds && !isScalarLiteral(member));
            if (member.kind == Kind::List && !member.items.empty() && isFinalRecordOfFold(member.items.front())) {
                siblings.haveFoldRecords = true;
            }
            if (member.kind == Kind::List && isOneOf(key.text, classListKeys)) {
                siblings.classes = member.items.size();
            }
        }
        return siblings;
    }

    bool isOfOneClass(const Literal& member, const Siblings& siblings) {
        const Key& key = keys_(member);
        if (siblings.areClassReport && isClassEntry(member)) {
            return !key.mentionsFolds && !hasAnyWord(key.text, "macro|micro|weighted");
        }
        if (key.kind == KeyKind::MaybeClass) {
            if (isScalarLiteral(member)) {
                return siblings.haveScores && hasAnyWord(key.text, "0|1|2|3|4|5|6|7|8|9");
            }
            return !key.mentionsFolds && siblings.mentionFolds && siblings.haveScores;
        }
        if (member.kind != Kind::List) {
            return key.meaning.topic == Topic::Unknown && classNames_.contains(key.text);
        }
        const bool isPlainMetric = isOneOf(key.text, perClassMetricKeys);
        if (isPlainMetric && siblings.haveOneAccuracy) {
            return true;
        }
        if (siblings.classes == 0 || member.items.size() != siblings.classes) {
            return false;
        }
        // Where other lists are said to be by fold, one with an item for each class is by class, if its metric can be.
        return (siblings.listFolds && isPlainMetric) || (isOneOf(key.text, classListKeys) && siblings.mentionFolds);
    }

    /// A list under such a plain name is in doubt if there are as many classes, or if the folds have records of their
    /// own and it is not in them.
    bool mayRunOverClasses(const Literal& member, const Siblings& siblings) {
        if (member.kind != Kind::List || !isOneOf(keys_(member).text, perClassMetricKeys)) {
            return false;
        }
        return siblings.haveFoldRecords || member.items.size() == siblings.likelyClasses;
    }

    /// Absent if the member may hold folds.
    std::optional<OmissionReason> reasonToPrune(const Literal& member, const Siblings& siblings) {
        if (isOfOneClass(member, siblings)) {
            return OmissionReason::PerClass;
        }
        if (isScalarLiteral(member)) {
            return std::nullopt;
        }
        const bool standsBesideResults = siblings.haveScores || siblings.mentionFolds;
        const bool listsFolds = std::ranges::any_of(member.items, isFinalRecordOfFold);
        switch (keys_(member).kind) {
        case KeyKind::PerClass:
            return OmissionReason::PerClass;
        case KeyKind::RawOutput:
            return standsBesideResults ? std::optional(OmissionReason::NotAScore) : std::nullopt;
        case KeyKind::Cutoffs:
        case KeyKind::OneFold:
            return standsBesideResults ? std::optional(OmissionReason::Setting) : std::nullopt;
        case KeyKind::History:
            return standsBesideResults && !listsFolds ? std::optional(OmissionReason::Progress) : std::nullopt;
        case KeyKind::Report:
            if (siblings.haveScores && (isClassReport(member) || std::ranges::any_of(member.items, isClassReport))) {
                return OmissionReason::PerClass;
            }
            break;
        default:
            break;
        }
        return standsBesideResults && listsClassRecords(member) ? std::optional(OmissionReason::PerClass)
                                                                : std::nullopt;
    }

    /// What cross_validate(return_estimator=True) adds: each fold's fitted model, which does not name the series.
    bool listsFittedEstimators(const Literal& member, const Siblings& siblings) {
        const auto isObjectPrint = [](const Literal& item) {
            return isScalarLiteral(item) && (item.source.ends_with(')') || item.source.ends_with('>'));
        };
        return siblings.haveTestScores && !siblings.mentionFolds && member.kind == Kind::List &&
               !member.items.empty() && isOneOf(keys_(member).text, "estimator|estimators|models") &&
               std::ranges::all_of(member.items, isObjectPrint);
    }

    void pruneMembers(Literal& object) {
        learnClassNames(object);
        const Siblings siblings = siblingsIn(object);
        std::vector<Literal> kept;
        kept.reserve(object.items.size());
        for (Literal& member : object.items) {
            std::optional<OmissionReason> reason = reasonToPrune(member, siblings);
            if (listsFittedEstimators(member, siblings)) {
                const auto isLikeFirst = [&](const Literal& item) {
                    return item.source == member.items.front().source;
                };
                if (std::ranges::all_of(member.items, isLikeFirst) || member.items.front().source.ends_with('>')) {
                    reason = OmissionReason::Setting;
                } else {
                    member.key = "best_estimator";
                }
            }
            if (reason) {
                dismissLiteral(findings_, member, *reason, keys_(member).text);
                continue;
            }
            if (mayRunOverClasses(member, siblings)) {
                mayBePerClass_.insert(keys_(member).text);
            }
            kept.push_back(std::move(member));
        }
        object.items = std::move(kept);
    }

    KeyCache& keys_;
    Findings& findings_;
    std::set<std::string> classNames_;
    std::set<std::string> mayBePerClass_;
};

} // namespace

std::set<std::string> pruneLiteral(Literal& root, KeyCache& keys, Findings& findings) {
    Pruner pruner(keys, findings);
    pruner.prune(root);
    return pruner.mayBePerClass();
}

} // namespace ncv
