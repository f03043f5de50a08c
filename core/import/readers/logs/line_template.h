#pragma once

#include "core/import/readers/logs/masked_line.h"
#include "core/import/readers/logs/tool_lines.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

// What one line of a log says by itself. It is worked out once for all lines that differ only in their numbers.

namespace ncv::inline import {

enum class CounterKind {
    Fold,
    Repeat,
    Epoch,
    Step,  ///< Batches within an epoch, or the inner folds
    Unsure ///< "run", "iteration": it depends on the other counters of the log
};

/// "Fold 3/5", "seed=42".
struct CounterSlot {
    CounterKind kind = CounterKind::Fold;
    std::string word;
    TextSpan number;
    TextSpan total;        ///< Empty unless the line says how many there are.
    bool isRemark = false; ///< As in "Best dice: 0.41 (epoch 20)". Such a line is progress only if it recurs.
};

/// "auc=0.81", "SVM: [0.81, 0.84]", "params={'C': 1}".
struct ValueSlot {
    enum class Kind { Number, List, Text, Duration };

    Kind kind = Kind::Number;
    std::vector<TextSpan> label; ///< Its words may lie apart, as in "Test: loss=0.4, acc=0.8".
    std::string_view toolLabel;
    TextSpan subject; ///< The last words before the label.
    TextSpan value;
    std::vector<TextSpan> spreads; ///< "± 0.02" after the value.
};

/// Words that are no value's label, and so may name a model.
struct NameSlot {
    /// How surely the words name a model.
    enum class Rank { Plain, Marked, Labelled, DataSet };

    Rank rank = Rank::Plain;
    TextSpan text;
};

struct LineTemplate {
    std::optional<ToolLineKind> tool;
    TextSpan prefix; ///< What a logger put first.
    std::vector<CounterSlot> counters;
    std::vector<ValueSlot> values;
    std::vector<NameSlot> names;
    std::size_t signature = 0; ///< Equal for lines that have the same counters and labels.
};

/// `foldWord` counts the folds of this log, though the lexicon does not know it.
LineTemplate templateOf(const MaskedLine& line, std::string_view foldWord = {});

/// The label of the value, in the line's own spelling.
std::string labelOf(const ValueSlot& slot, const MaskedLine& line);

/// The items of a list's text, without its brackets.
std::vector<std::string_view> itemsOf(std::string_view list);

class TemplateCache {
public:
    explicit TemplateCache(std::string foldWord = {}) : foldWord_(std::move(foldWord)) {}

    const LineTemplate& operator()(const MaskedLine& line);

private:
    std::string foldWord_;
    std::unordered_map<std::string, LineTemplate> templates_;
};

} // namespace ncv::inline import
