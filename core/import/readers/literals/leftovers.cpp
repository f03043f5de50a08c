#include "core/import/readers/literals/leftovers.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_lists.h"
#include "core/import/readers/literals/tree_queries.h"

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

namespace ncv {
namespace {

using Kind = Literal::Kind;

constexpr std::string_view meanWords = "mean|means|avg|average|averages";
constexpr std::string_view sdWords = "std|stds|sd|stdev|stddev";
constexpr std::string_view otherSummaryWords =
    "median|min|max|best|worst|overall|pooled|oof|summary|aggregate|aggregated|statistics|stats|final|total";
constexpr std::string_view settingWords =
    "seed|seeds|fraction|frac|ratio|size|sizes|weight|weights|splits|repeats|epochs|patience|version|tol|tolerance|"
    "threshold|cutoff|confidence|alphas|lambdas|cs|gammas|grid|lr|dropout";
/// Texts under these keys have numbers in them, such as the seconds of "03:51:56.8".
constexpr std::string_view stampWords =
    "timestamp|date|datetime|time|created|generated|started|finished|at|utc|path|file|dir|checkpoint|version|id";
constexpr std::string_view statisticalTestWords =
    "p|t|pvalue|pval|statistic|ttest|wilcoxon|friedman|statistical|significance";

/// Where the walk through the tree is.
struct Surroundings {
    std::string model;  ///< The nearest name above that may be a model's.
    std::string metric; ///< The nearest key above that names a metric, as in {"auc": {"mean": ..., "values": ...}}.
    std::string keys;   ///< Those on the way from the nearest node that gave cells.
    bool hasUnknownKey = false;       ///< Among `keys`. It may name a model whose folds were not read.
    bool isInFold = false;            ///< Within the record of a fold that was read.
    bool mayBeFold = false;           ///< Within something that was not read, and may be one more fold.
    bool isBesideFoldRecords = false; ///< In an object that also has a list with a record for each fold.
};

bool isNonNested(std::string_view keys) {
    return hasAnyWord(keys, "nonnested|unnested") || (hasAnyWord(keys, "non") && hasAnyWord(keys, "nested"));
}

/// What is left of "mean_test_auc" without the word for its statistic.
ColumnName subjectOfFigure(const Surroundings& around) {
    std::string subject;
    for (const Word& word : wordsOf(around.keys)) {
        const bool isStatistic = isOneOf(word.text, meanWords) || isOneOf(word.text, sdWords) ||
                                 isOneOf(word.text, "summary|statistics|stats|overall|non|nonnested|unnested");
        if (!isStatistic) {
            subject += cat(word.text, " ");
        }
    }
    ColumnName name = understand(subject + "score");
    if (name.metric.empty() && name.extra.empty() && !around.metric.empty()) {
        return understand(cat(subject, around.metric));
    }
    return name;
}

/// The reasons that hold for a number and for a list of them alike.
std::optional<OmissionReason> reasonByName(const Key& key, const Surroundings& around) {
    const Topic topic = key.meaning.topic;
    if (topic != Topic::Score && namesDuration(around.keys)) {
        return OmissionReason::Duration;
    }
    if (!key.meaning.metric.empty()) {
        return std::nullopt;
    }
    if (isUsualHyperparameter(key.text) || hasAnyWord(key.text, settingWords) || topic == Topic::Repeat) {
        return OmissionReason::Setting;
    }
    if (topic == Topic::Size || namesCount(key.text) || hasAnyWord(around.keys, statisticalTestWords) ||
        (topic == Topic::Other && !isNonNested(key.text))) {
        return OmissionReason::NotAScore;
    }
    return std::nullopt;
}

/// A fold has one score of each kind, so a list of them in its record runs over something else.
std::optional<OmissionReason> reasonForListInFold(const Key& key, const Surroundings& around) {
    const Part part = understand(around.keys).part;
    if (part == Part::Test || part == Part::Outer) {
        return hasAnyWord(around.keys, "inner|search|cv") ? std::optional(OmissionReason::Progress) : std::nullopt;
    }
    if (hasAnyWord(key.text, "fpr|tpr")) {
        return OmissionReason::NotAScore;
    }
    if (hasAnyWord(key.text, "precision|precisions|recall|recalls|f1|iou|dice") && part == Part::Unstated) {
        return OmissionReason::PerClass;
    }
    if (part != Part::Unstated || hasAnyWord(key.text, "loss|losses|epochs|trials|candidates")) {
        return OmissionReason::Progress;
    }
    return std::nullopt;
}

class LeftoverExplainer {
public:
    LeftoverExplainer(const Records& records, const FoldRecords& folds, KeyCache& keys, Findings& findings)
        : records_(records), folds_(folds), keys_(keys), findings_(findings) {
        for (const RecordColumn& column : records.columns) {
            const Topic topic = understand(column.name).topic;
            hasDataSets_ = hasDataSets_ || topic == Topic::DataSet;
            for (const RecordCell& cell : column.items) {
                if (!cell.source.empty()) {
                    cells_.insert(cell.source.data());
                }
            }
        }
    }

    void walk(const Literal& node, Surroundings around) {
        refuseIfCancelled();
        around.isInFold = around.isInFold || folds_.contains(&node);
        around.model = modelNamedIn(node).value_or(around.model);
        around.isBesideFoldRecords =
            std::ranges::any_of(node.items, [&](const Literal& item) { return listsFoldRecords(item); });
        for (const Literal& item : node.items) {
            if (isCell(item)) {
                continue;
            }
            if (!holdsCells(item)) {
                explain(item, around);
                continue;
            }
            Surroundings below = around;
            const Key& key = keys_(item);
            if (!key.meaning.metric.empty()) {
                below.metric = key.text;
            } else if (key.meaning.topic == Topic::Unknown && !key.isHeading) {
                below.model = key.text;
            }
            walk(item, std::move(below));
        }
    }

private:
    bool isCell(const Literal& node) const {
        // A Series starts with its first key, which may be a cell without the Series being one.
        const bool mayBeCell = isScalarLiteral(node) || (!node.source.empty() && !isDigit(node.source.back()));
        return mayBeCell && cells_.contains(node.source.data());
    }

    bool holdsCells(const Literal& node) const {
        return std::ranges::any_of(node.items, [&](const Literal& item) { return isCell(item) || holdsCells(item); });
    }

    /// Under a key that may be a model's, the members beside it could be further models.
    bool listsFoldRecords(const Literal& member) {
        if (member.kind != Kind::List || member.key.empty() || member.items.empty()) {
            return false;
        }
        const Key& key = keys_(member);
        const bool mayNameModel = key.meaning.topic == Topic::Unknown && !key.mentionsFolds && !key.isHeading;
        return !mayNameModel && hasFoldKey(member.items.front()) && holdsCells(member);
    }

    std::optional<std::string> modelNamedIn(const Literal& node) {
        for (const Literal& member : node.items) {
            if (!member.key.empty() && keys_(member).meaning.topic == Topic::Model && isCell(member)) {
                return literalText(member.source);
            }
        }
        return std::nullopt;
    }

    /// Whether the list's values follow one another in the table too.
    bool repeatsCells(const Literal& list) {
        if (neighbours_.empty()) {
            for (const RecordColumn& column : records_.columns) {
                for (std::size_t row = 1; row < column.items.size(); ++row) {
                    neighbours_.emplace(column.items[row - 1].source, column.items[row].source);
                }
            }
        }
        const auto isNewPair = [&](const Literal& a, const Literal& b) {
            return !neighbours_.contains({a.source, b.source});
        };
        return list.items.size() > 1 && std::ranges::adjacent_find(list.items, isNewPair) == list.items.end();
    }

    /// A name such as "config_a" does not make settings of the scores under it.
    bool isConfiguration(const Literal& node, const Key& key) {
        const Topic topic = key.meaning.topic;
        if (key.kind != KeyKind::Settings && topic != Topic::Params && topic != Topic::Parameter) {
            return false;
        }
        const bool mayBeModel = topic == Topic::Parameter && node.kind == Kind::List && key.kind != KeyKind::Settings &&
                                hasAnyWord(key.text, "config|cfg|configuration|model");
        return !mayBeModel && !holdsListOfScores(node, keys_);
    }

    /// For a node that gave no cell.
    void explain(const Literal& node, Surroundings around) {
        const Key& key = keys_(node);
        if (!key.text.empty()) {
            around.keys += around.keys.empty() ? key.text : cat(" ", key.text);
        }
        const bool isRecordInList = node.key.empty() && node.kind == Kind::Object;
        around.mayBeFold = around.mayBeFold || isRecordInList || isFoldLabel(key.text) || foldMentionedIn(key.text) ||
                           (hasFoldKey(node) && !hasAnyWord(around.keys, "best|worst"));

        if (isConfiguration(node, key)) {
            dismissLiteral(findings_, node, OmissionReason::Setting, key.text);
        } else if (isScalarLiteral(node)) {
            explainScalar(node, key, around);
        } else if (const auto reason = reasonForContainer(node, key, around)) {
            dismissLiteral(findings_, node, *reason, key.text);
        } else if (node.kind == Kind::Object || !std::ranges::all_of(node.items, isScalarLiteral)) {
            around.hasUnknownKey = around.hasUnknownKey || (key.meaning.topic == Topic::Unknown && !key.isHeading);
            for (const Literal& item : node.items) {
                explain(item, around);
            }
        }
    }

    static bool hasFoldKey(const Literal& node) { return memberWithKey(node, "fold") != nullptr; }

    std::optional<OmissionReason> reasonForContainer(const Literal& node, const Key& key, const Surroundings& around) {
        if (node.kind == Kind::Object) {
            const bool isOtherOutput = key.kind == KeyKind::RawOutput || key.meaning.topic == Topic::Other;
            if (!isOtherOutput || isNonNested(key.text) || holdsListOfScores(node, keys_)) {
                return std::nullopt;
            }
            return namesDuration(key.text) ? OmissionReason::Duration : OmissionReason::NotAScore;
        }
        if (const auto reason = reasonByName(key, around); reason && !holdsListOfScores(node, keys_)) {
            return reason;
        }
        const bool isInterval = node.items.size() == 2 && hasAnyWord(around.keys, "ci|ci95|interval|range");
        if (isInterval || (key.meaning.topic == Topic::Spread && !key.meaning.isMean)) {
            return OmissionReason::Spread;
        }
        if (std::ranges::any_of(node.items, isFractionLiteral) && repeatsCells(node)) {
            return OmissionReason::Repetition;
        }
        return around.isInFold ? reasonForListInFold(key, around) : std::nullopt;
    }

    /// False if it is not known which series the figure is about, so that it cannot be checked.
    bool addFigure(const Literal& node, PrintedFigure::Kind kind, const Surroundings& around) {
        const ColumnName subject = subjectOfFigure(around);
        const bool isOfHeldOutScores =
            subject.topic == Topic::Score && subject.part != Part::Train && subject.part != Part::Inner;
        const bool isOfPart = around.isInFold || around.mayBeFold || around.hasUnknownKey || hasDataSets_;
        if (!isOfHeldOutScores || !subject.extra.empty() || isOfPart) {
            return false;
        }
        findings_.figures.push_back(
            {kind, around.model, subject.metric, {literalText(node.source), {.line = node.line}}});
        return true;
    }

    void explainScalar(const Literal& node, const Key& key, const Surroundings& around) {
        const auto dismiss = [&](OmissionReason reason) { dismissLiteral(findings_, node, reason, around.keys); };
        if (!looksNumeric(literalText(node.source))) {
            if (hasAnyWord(around.keys, meanWords) || contains(node.source, "±")) {
                dismiss(OmissionReason::Summary);
            } else if (hasAnyWord(key.text, stampWords) || standsAloneBesideFolds(around)) {
                dismiss(OmissionReason::NotAScore);
            }
            return;
        }
        if (const auto reason = reasonByName(key, around)) {
            dismiss(*reason);
            return;
        }

        // In "average_precision" the word is the metric's.
        const bool isMetricsOwnWord = hasAnyWord(key.meaning.metric, meanWords) && !key.meaning.isMean;
        if (hasAnyWord(around.keys, sdWords)) {
            if (isNonNested(around.keys) || !addFigure(node, PrintedFigure::Kind::Sd, around)) {
                dismiss(OmissionReason::Spread);
            }
        } else if (key.meaning.topic == Topic::Spread && !key.meaning.isMean) {
            dismiss(OmissionReason::Spread);
        } else if (isNonNested(around.keys)) {
            if (!addFigure(node, PrintedFigure::Kind::NonNested, around)) {
                dismiss(OmissionReason::Unpaired);
            }
        } else if (hasAnyWord(around.keys, meanWords) && !isMetricsOwnWord) {
            if (hasAnyWord(key.text, "median|min|max") || !addFigure(node, PrintedFigure::Kind::Mean, around)) {
                dismiss(OmissionReason::Summary);
            }
        } else if (isFigureOfWholeRun(key, around)) {
            dismiss(OmissionReason::Summary);
        } else if (key.meaning.topic == Topic::Fold && isDigits(node.source)) {
            dismiss(OmissionReason::Setting);
        }
    }

    /// A single score beside the folds, such as that of all their predictions or of a final test set.
    static bool isFigureOfWholeRun(const Key& key, const Surroundings& around) {
        if (around.mayBeFold || around.isInFold) {
            return false;
        }
        if (hasAnyWord(around.keys, otherSummaryWords) || hasAnyWord(around.keys, "ci|ci95|interval")) {
            return true;
        }
        return (key.meaning.topic == Topic::Score && !around.hasUnknownKey) || standsAloneBesideFolds(around);
    }

    /// Whoever saves a record for each fold puts the fold's scores in it, so a single value beside them is no fold's.
    static bool standsAloneBesideFolds(const Surroundings& around) {
        return around.isBesideFoldRecords && !around.hasUnknownKey && !around.mayBeFold && !around.isInFold;
    }

    const Records& records_;
    const FoldRecords& folds_;
    KeyCache& keys_;
    Findings& findings_;
    std::unordered_set<const char*> cells_; ///< Where each cell starts in the source.
    std::set<std::pair<std::string_view, std::string_view>> neighbours_;
    bool hasDataSets_ = false; ///< Each becomes a study of its own, and figures are checked only against a single one.
};

} // namespace

void explainLeftovers(const Literal& root, const Records& records, const FoldRecords& folds, KeyCache& keys,
                      Findings& findings) {
    LeftoverExplainer(records, folds, keys, findings).walk(root, {});
}

} // namespace ncv
