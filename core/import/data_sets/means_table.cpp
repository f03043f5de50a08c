#include "core/import/data_sets/means_table.h"

#include "core/base/diagnostic.h"
#include "core/base/omission.h"
#include "core/base/text.h"
#include "core/import/data_sets/means_keys.h"
#include "core/import/layout/fold_rows.h"
#include "core/import/layout/reshaping.h"
#include "core/import/layout/row_arithmetic.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/roles/claims.h"
#include "core/import/roles/columns.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace ncv::inline import {
namespace {

/// "svm" of "svm_mean".
std::string withoutWordForMean(const std::string& name) {
    std::vector<Word> kept = wordsOf(name);
    const bool hadOne =
        std::erase_if(kept, [](const Word& word) { return isOneOf(word.text, "mean|avg|average"); }) > 0;
    return hadOne && !kept.empty() ? spelled(name, kept) : name;
}

/// Gives the columns their roles, once the keys are known.
class MeansMapper {
public:
    MeansMapper(const ColumnFacts& facts, const MeansKeys& keys) : facts_(facts), keys_(keys) {}

    Mapping map() {
        for (const Column& column : facts_.all()) {
            if (const auto reason = whyNoScores(column)) {
                leftOut_[&column] = *reason;
            } else if (!isKey(column)) {
                scores_.push_back(&column);
            }
        }

        Mapping mapping = isLong() || (keys_.models.empty() && namesMetrics()) ? byNamesOfScores() : byColumnForEach();
        for (const auto& [column, reason] : leftOut_) {
            mapping.columns[column->index] = {.whyIgnored = reason};
        }
        if (keys_.question) {
            mapping.questions.insert(mapping.questions.begin(), *keys_.question);
        }
        mapping.holdsMeans = true;
        return mapping;
    }

private:
    bool isKey(const Column& column) const { return contains(allKeys_, &column); }

    /// The keys name both the models and the data sets, or the file is the data set.
    bool isLong() const {
        return !keys_.models.empty() && (!keys_.dataSets.empty() || facts_.options().filesAre == FilesAre::DataSets);
    }

    /// "svm_auc" and "iris~F1".
    bool namesMetrics() const {
        const auto namesMetric = [&](const Column* column) {
            return !column->name.metric.empty() && !isOnlyArrowed(facts_.header(*column));
        };
        return 2 * std::ranges::count_if(scores_, namesMetric) > std::ssize(scores_);
    }

    /// Beside fractions, whole numbers count a data set's rows or classes, unless they are perfect or nil scores.
    bool holdsCounts(const Column& column) const {
        const auto isExtreme = [](double value) { return value == 0 || value == 1 || value == 100; };
        const bool standsBesideFractions = std::ranges::any_of(
            facts_.all(), [](const Column& other) { return other.content.hasFractions() && !other.name.isMean; });
        return column.content.isWhole() && standsBesideFractions &&
               !std::ranges::all_of(facts_.firstNumbers(column), isExtreme);
    }

    std::optional<OmissionReason> whyNoScores(const Column& column) const {
        const std::string& header = facts_.header(column);
        if (isKey(column) || (column.chosen && column.chosen != Role::Ignore)) {
            return std::nullopt;
        }
        if (column.chosen) {
            return OmissionReason::UsersChoice;
        }
        if (namesTally(header)) {
            return OmissionReason::Summary;
        }
        if (isLong()) {
            return std::nullopt;
        }
        if (isSummaryLabel(header) && column.name.extra.empty() && sumsUpOthers(column)) {
            return OmissionReason::Summary;
        }
        if (column.name.topic == Topic::Spread && !column.name.isMean) {
            return OmissionReason::Spread;
        }
        if (namesDuration(header) && column.name.metric.empty() && isWholeName(header)) {
            return OmissionReason::Duration;
        }
        const bool numbersSplits = column.name.topic == Topic::Fold || column.name.topic == Topic::Repeat;
        if (numbersSplits && column.content.isWhole()) {
            return OmissionReason::NotAScore;
        }
        if (column.content.isText() || (header.empty() && !column.content.hasFractions()) ||
            (holdsCounts(column) && !mentionsLearner(header))) {
            return OmissionReason::NotAScore;
        }
        return std::nullopt;
    }

    /// A model may be called "Mean" too, but then it hardly stands last.
    bool sumsUpOthers(const Column& column) const {
        return std::ranges::all_of(std::span(facts_.all()).subspan(column.index), [&](const Column& later) {
            return isSummaryLabel(facts_.header(later)) || namesTally(facts_.header(later)) ||
                   !later.content.hasFractions();
        });
    }

    /// The usual guesser knows training, inner and outer scores, and their metrics.
    Mapping byNamesOfScores() const {
        ReadOptions settled = facts_.options();
        const auto choose = [&](Role role, const Column* column) {
            settled.columns.push_back({role, cat("#", column->index + 1)});
        };
        for (const auto& [role, columns] : {std::pair{Role::DataSet, &keys_.dataSets}, {Role::Model, &keys_.models}}) {
            for (const Column* column : *columns) {
                choose(role, column);
            }
        }
        // Here a column called just "mean" is the score, unless another is.
        const auto mean = std::ranges::find(scores_, Statistic::Mean, [&](const Column* column) {
            return statisticsNamed(facts_.header(*column)).front();
        });
        const auto namesScore = [](const Column* column) {
            return column->name.topic == Topic::Score || column->chosen;
        };
        if (mean != scores_.end() && std::ranges::none_of(scores_, namesScore)) {
            choose(Role::Outer, *mean);
        }
        for (const Column& column : facts_.all()) {
            // None of these may pass for a fold.
            const bool labels = (labelsRows(column.name.topic) || column.name.topic == Topic::Index) &&
                                !isKey(column) && !column.chosen;
            if (labels || leftOut_.contains(&column)) {
                choose(Role::Ignore, &column);
            }
        }

        Mapping mapping = guessMapping(facts_.frame(), settled);
        // Means are enough here, and a column of ranks is no sign of a search.
        if (mapping.columnWith(Role::Outer)) {
            mapping.obstacle.reset();
        }
        for (const Column& column : facts_.all()) {
            OmissionReason& reason = mapping.columns[column.index].whyIgnored;
            if (reason == OmissionReason::UsersChoice && !column.chosen) {
                reason = OmissionReason::NotAScore; // It was left out above, not by the user.
            }
        }
        return mapping;
    }

    /// Each column of scores is a model or, where the rows are models, a data set.
    Mapping byColumnForEach() const {
        Mapping mapping{.columns = std::vector<ColumnMapping>(facts_.all().size())};
        for (const auto& [role, columns] : {std::pair{Role::DataSet, &keys_.dataSets},
                                            {Role::Model, &keys_.models},
                                            {Role::Metric, &keys_.metrics}}) {
            for (const Column* column : *columns) {
                mapping.columns[column->index].role = role;
            }
        }

        const std::string& corner = facts_.header(*allKeys_.front());
        const bool hasTwoLevels = namesMetrics();
        const bool allSayMean = std::ranges::all_of(scores_, [&](const Column* column) {
            return withoutWordForMean(facts_.header(*column)) != facts_.header(*column);
        });
        for (const Column* column : scores_) {
            ColumnMapping& mapped = mapping.columns[column->index];
            mapped.role = Role::Outer;
            mapped.metric = hasTwoLevels ? column->name.metric : "";
            if (!hasTwoLevels && namesOnlyMetric(corner)) {
                mapped.metric = corner;
            }
            std::string& subject = keys_.models.empty() ? mapped.model : mapped.dataSet;
            subject = hasTwoLevels ? column->name.extra : facts_.frame().label(column->index);
            // Unless every name has the word, it is part of a name such as "Mean Teacher".
            if (!hasTwoLevels && allSayMean) {
                subject = withoutWordForMean(subject);
            }
            appendIfAny(mapping.questions, whetherScores(*column));
        }

        settleDecimalMarks(facts_, mapping);
        return mapping;
    }

    /// Where all other models score within 0 and 1, a column beyond that more likely describes the data sets.
    std::optional<Diagnostic> whetherScores(const Column& column) const {
        if (!column.chosen && soundsDerived(facts_.header(column))) {
            return facts_.question("scores_too",
                                   cat("Does ", facts_.quoted(column), " hold scores like the columns beside it?"),
                                   column, {facts_.choice(Role::Ignore, column), facts_.choice(Role::Outer, column)});
        }
        const auto holdsShares = [&](const Column* scores) {
            return std::ranges::all_of(facts_.firstNumbers(*scores), [](double value) { return std::abs(value) <= 1; });
        };
        if (!keys_.models.empty() || facts_.options().unknownColumns || mentionsLearner(facts_.header(column)) ||
            holdsShares(&column) || 3 * std::ranges::count_if(scores_, holdsShares) < 2 * std::ssize(scores_)) {
            return std::nullopt;
        }
        const Choice asModel = choiceOf(UnknownColumns::Models, "It is a model");
        return facts_.question(
            "scores_too",
            cat(facts_.quoted(column), " has numbers unlike those of the models beside it. Is it a model too?"), column,
            {facts_.choice(Role::Ignore, column), asModel});
    }

    const ColumnFacts& facts_;
    const MeansKeys& keys_;
    Columns allKeys_ = keys_.all();
    Columns scores_;
    std::map<const Column*, OmissionReason> leftOut_;
};

bool namesTwoModels(const Mapping& mapping) {
    const auto models =
        setOf(mapping.columnsWith(Role::Outer), [&](std::size_t column) { return mapping.columns[column].model; });
    return models.size() > 1 || (!models.empty() && mapping.columnWith(Role::Model));
}

void askAboutLastRows(MeansTable& table, std::size_t labelColumn, const ReadOptions& options) {
    std::set<std::string> labels = doubtfulLastRows(table.frame, labelColumn, table.mapping.columnsWith(Role::Outer));
    std::erase_if(labels, [&](const std::string& label) { return table.frame.doubtfulLabels.contains(label); });
    // Rows that the user has called summaries are gone already, so this only asks.
    table.frame.doubtfulLabels = std::move(labels);
    settleDoubtfulRows(table.frame, options);
}

/// Quick to tell, which spares a long table of folds the rest.
bool hasColumnOfFolds(const Frame& frame, const ReadOptions& options) {
    const auto column = columnAbout(frame, {Topic::Fold});
    return column && options.columns.empty() && frame.text(0, *column) != frame.text(frame.rows.size() - 1, *column);
}

} // namespace

std::optional<MeansTable> readAsMeans(const Frame& frame, const ReadOptions& options) {
    if (!frame.hasHeader || frame.rows.size() < 2 || frame.names.size() < 2 || hasColumnOfFolds(frame, options)) {
        return std::nullopt;
    }
    MeansTable table{withoutSpreads(frame)};

    const ColumnFacts facts(table.frame, options);
    const std::optional<MeansKeys> keys = meansKeysOf(facts);
    if (!keys) {
        return std::nullopt;
    }
    table.mapping = MeansMapper(facts, *keys).map();
    if (!namesTwoModels(table.mapping)) {
        return std::nullopt;
    }
    if (keys->all().size() == 1) {
        askAboutLastRows(table, keys->all().front()->index, options);
    }
    return table;
}

} // namespace ncv::inline import
