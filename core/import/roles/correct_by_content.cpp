#include "core/base/text.h"
#include "core/import/layout/frame.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/guess.h"

#include <string_view>

namespace ncv {
namespace {

/// Cells such as "Fold1" and "Repeat2" say what the column is, unless its name gives them another use.
bool holdsFoldOrRepeatLabels(const GuessedColumn& column, std::string_view firstCell) {
    const Topic topic = column.name.topic;
    if (!column.content.isText() || topic == Topic::Params || topic == Topic::Other || topic == Topic::Model) {
        return false;
    }
    return isFoldLabel(firstCell) || namesRepeat(firstCell);
}

/// "test_location" and "train_year" have a part but no metric, and hold text or whole numbers.
bool describesPart(const GuessedColumn& column) {
    const ColumnName& name = column.name;
    const bool isVagueScore = name.topic == Topic::Score && name.metric.empty() && !name.extra.empty();
    const bool holdsLabels = column.content.isText() || column.content.isWhole();
    return isVagueScore && name.part != Part::Unstated && holdsLabels;
}

/// Whether some column has fractions that could be outer scores.
bool hasPossibleOuterScores(const Frame& frame) {
    for (std::size_t column = 0; column < frame.names.size(); ++column) {
        const Part part = understand(frame.names[column]).part;
        if (part != Part::Inner && part != Part::Train && contentOf(frame, column).hasFractions()) {
            return true;
        }
    }
    return false;
}

/// A column named "outer" that counts 1, 2, 3 numbers the folds, but only if the scores stand in another.
bool numbersOuterFolds(const Frame& frame, const GuessedColumn& column) {
    const ColumnName& name = column.name;
    const bool isJustOuter = name.topic == Topic::Score && name.part == Part::Outer && name.metricAndExtra.empty();
    return isJustOuter && column.content.isWhole() && isCounting(frame, column.index) && hasPossibleOuterScores(frame);
}

/// A column "loss" that says "hinge".
bool holdsWordsUnderScoreName(const GuessedColumn& column, std::string_view firstCell) {
    const bool isPlainScoreName = column.name.topic == Topic::Score && column.name.part == Part::Unstated;
    const bool startsWithDigit = !firstCell.empty() && isDigit(firstCell.front());
    return isPlainScoreName && column.content.isText() && !startsWithDigit && !contains(firstCell, '.');
}

bool holdsParamsUnderUnknownName(const GuessedColumn& column, std::string_view firstCell) {
    const bool isUnknown = column.name.topic == Topic::Unknown || column.name.topic == Topic::Index;
    return isUnknown && column.content.isText() && looksLikeParamSet(firstCell);
}

/// Fractions do not label rows, whatever the column is called.
bool holdsFractionsUnderLabelName(const GuessedColumn& column, std::string_view firstCell) {
    const bool isLabelName = column.name.topic == Topic::Index || labelsRows(column.name.topic);
    return isLabelName && column.content.hasFractions() && !isFoldLabel(firstCell);
}

} // namespace

void correctByContent(const Frame& frame, GuessedColumn& column) {
    ColumnName& name = column.name;
    const std::string_view firstCell = frame.text(0, column.index);

    if (holdsFoldOrRepeatLabels(column, firstCell)) {
        name.topic = namesRepeat(firstCell) ? Topic::Repeat : Topic::Fold;
    } else if (describesPart(column)) {
        // What was held out may name the fold.
        const bool describesTrainingRows = name.part == Part::Train || name.part == Part::Inner;
        name.topic = describesTrainingRows ? Topic::Other : Topic::Site;
    } else if (numbersOuterFolds(frame, column)) {
        name.topic = Topic::Counter;
    } else if (holdsWordsUnderScoreName(column, firstCell)) {
        name = {.topic = Topic::Unknown, .extra = frame.names[column.index]};
    } else if (holdsParamsUnderUnknownName(column, firstCell)) {
        name = {Topic::Params};
    } else if (holdsFractionsUnderLabelName(column, firstCell)) {
        if (name.topic == Topic::MetricName) {
            name = {Topic::Score}; // A column "metric" may hold the values themselves.
        } else {
            name = {.topic = Topic::Unknown, .extra = frame.names[column.index]};
        }
    }
}

} // namespace ncv
