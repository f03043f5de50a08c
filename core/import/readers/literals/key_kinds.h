#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/study/study.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace ncv {

/// What a key says of the list or object under it, where that is something other than folds.
enum class KeyKind : std::uint8_t {
    Unknown,
    PerClass,   ///< "per_class_f1", "class_counts"
    MaybeClass, ///< "class_f1" or "recall_class_0", which may also be a score for each fold
    Report,     ///< "classification_report"
    RawOutput,  ///< Predictions, curves, confusion matrices, importances
    History,    ///< Scores by epoch
    Cutoffs,
    OneFold, ///< "best_fold_metrics"
    Settings ///< "args", "search_space"
};

struct Key {
    std::string text;
    ColumnName meaning;
    KeyKind kind = KeyKind::Unknown;
    bool mentionsFolds = false;
    /// "fold_details" and "statistics" say nothing of their content that its own keys do not.
    bool isHeading = false;
};

/// Understands each key once, since records repeat theirs.
class KeyCache {
public:
    const Key& operator()(const Literal& member);

private:
    std::unordered_map<std::string_view, Key> keys_;
};

/// Whether there is a list of scores, or of records with scores, anywhere below the node.
bool holdsListOfScores(const Literal& node, KeyCache& keys);

} // namespace ncv
