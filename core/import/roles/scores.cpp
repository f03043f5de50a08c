#include "core/import/roles/claims.h"

#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/import/read_options.h"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace ncv::inline import {

// Decides whether a table's names tell of scores or of models. A word alone is no evidence: "RidgeCV" beside "Ridge"
// and "Lasso" is a third model, and "mean" is a summary only if it is the mean.

namespace {

Columns joined(Columns columns, const Columns& more) {
    append(columns, more);
    std::ranges::sort(columns, {}, &Column::index);
    return columns;
}

bool isNamedAsScore(const Column& column) {
    if (column.chosen) {
        return isScore(*column.chosen);
    }
    // An empty "outer" column is a study that waits for its scores.
    return column.name.topic == Topic::Score && (!column.content.isEmpty() || column.name.part == Part::Outer);
}

/// Whether the name could as well be a model's: it has words of its own, no metric, and nothing such as "test".
bool couldNameModel(const Column& column) {
    const ColumnName& name = column.name;
    const bool saysHeldOut = name.part == Part::Test || name.part == Part::Outer || name.part == Part::Validation;
    return !column.chosen && name.metric.empty() && !name.extra.empty() && !saysHeldOut;
}

/// "svm_cv" beside "svm_train" are two scores of one model.
bool haveOwnWords(const Columns& scores) {
    std::set<std::string> extras;
    return std::ranges::all_of(scores, [&](const Column* column) { return extras.insert(column->name.extra).second; });
}

/// Whether each of its first cells is the named statistic of the others in its row.
bool sumsUpRows(const ColumnFacts& facts, const Column& column, const Columns& others) {
    constexpr std::size_t rowsExamined = 20;
    const std::vector<Statistic> statistics = statisticsNamed(facts.header(column));
    for (std::size_t row = 0; row < std::min(facts.rows(), rowsExamined); ++row) {
        NumberSample sample;
        for (const Column* other : others) {
            if (const auto number = PrintedNumber::read(facts.text(row, *other))) {
                sample.add(*number);
            }
        }
        const auto shown = PrintedNumber::read(facts.text(row, column));
        if (shown && std::ranges::none_of(
                         statistics, [&](Statistic statistic) { return sample.isSummedUpBy(*shown, statistic); })) {
            return false;
        }
    }
    return true;
}

class ScoreColumns {
public:
    ScoreColumns(const ColumnFacts& facts, const Keys& keys) : facts_(facts), keys_(keys) {
        named_ = facts.where([&](const Column& column) { return keys.leaves(column) && isNamedAsScore(column); });
        unknown_ = facts.where([&](const Column& column) {
            return keys.leaves(column) && column.content.isNumeric() &&
                   (column.isAbout(Topic::Unknown) || column.isAbout(Topic::Index));
        });
    }

    Claims claim() const {
        if (named_.empty() || areOnlyRowMeans()) {
            return claimWithLookAlikes(unknown_);
        }
        if (areNamedAsModels()) {
            return claimWithLookAlikes(joined(unknown_, named_));
        }

        const Columns rivals = rivalsOfLoneScore();
        if (!rivals.empty() && facts_.options().unknownColumns) {
            return claimWithLookAlikes(joined(rivals, named_));
        }
        Claims claims = claimNamedScores(facts_, keys_, named_);
        if (!rivals.empty()) {
            claims.questions.insert(claims.questions.begin(), whetherSiblings(*named_.front(), rivals));
        } else {
            offerFurtherMetrics(claims);
        }
        return claims;
    }

private:
    /// Unknown fractions beside named scores may be metrics that the catalogue lacks, but only the user can say so.
    void offerFurtherMetrics(Claims& claims) const {
        std::vector<std::string> names;
        for (const Column* column : unknown_) {
            const std::string& header = facts_.header(*column);
            if (header.empty() || !column->content.hasFractions() || isUsualHyperparameter(header) ||
                facts_.distinct({column}) < facts_.rows()) {
                continue;
            }
            if (facts_.options().unknownColumnsAreMetrics()) {
                claims.columns.push_back(
                    {column, {.role = Role::Outer, .metric = facts_.frame().label(column->index)}, Strength::AsScore});
            } else {
                names.push_back(facts_.quoted(*column));
            }
        }
        if (!names.empty() && facts_.options().columns.empty()) {
            const Choice asMetrics = choiceOf(UnknownColumns::Metrics, "Read as metrics too");
            claims.notes.push_back(Diagnostic::note(
                "unknown_columns", cat(listInWords(names), " may hold scores, but no metric of such a name is known."),
                {.choices = {asMetrics}}));
        }
    }

    /// "Mean AUC" beside a column for each model sums up that row.
    bool areOnlyRowMeans() const {
        const auto isRowMean = [](const Column* column) {
            return column->name.isMean && !column->chosen && column->name.part == Part::Unstated;
        };
        return keys_.foldsAreNamed && unknown_.size() > 1 && std::ranges::all_of(named_, isRowMean);
    }

    bool areNamedAsModels() const {
        if (!std::ranges::all_of(named_, [](const Column* column) { return couldNameModel(*column); }) ||
            !haveOwnWords(named_)) {
            return false;
        }
        const bool hasPlainSibling =
            std::ranges::any_of(unknown_, [&](const Column* column) { return facts_.resembles(*column, named_); });
        const bool differInPart = std::ranges::any_of(
            named_, [&](const Column* column) { return column->name.part != named_.front()->name.part; });
        return hasPlainSibling || differInPart;
    }

    /// Unknown columns that look just like the only named one, whose name is one word that could also be a model's.
    Columns rivalsOfLoneScore() const {
        if (named_.size() > 1 || named_.front()->chosen || keys_.has(Role::Model) || keys_.has(Role::Metric)) {
            return {};
        }
        if (wordsOf(facts_.header(*named_.front())).size() > 1) {
            return {};
        }
        Columns rivals = unknown_;
        std::erase_if(rivals, [&](const Column* column) {
            const std::string& header = facts_.header(*column);
            return header.empty() || isUsualHyperparameter(header) || !facts_.resembles(*column, named_);
        });
        return rivals;
    }

    Diagnostic whetherSiblings(const Column& named, const Columns& rivals) const {
        const std::vector<std::string> names =
            transformed(rivals, [&](const Column* rival) { return facts_.quoted(*rival); });
        const std::string sentence = cat(listInWords(names), rivals.size() > 1 ? " have" : " has",
                                         " numbers like those of ", facts_.quoted(named), ". Are they scores too?");
        return facts_.question(
            "scores_too", sentence, *rivals.front(),
            {facts_.choice(Role::Outer, named), allAs(UnknownColumns::Metrics), allAs(UnknownColumns::Models)});
    }

    static Choice allAs(UnknownColumns kind) { return choiceOf(kind, cat("They are all ", keyword(kind))); }

    /// Columns with a word of another meaning for a name, but with numbers like those of the siblings.
    Columns lookAlikes(const Columns& siblings) const {
        return facts_.where([&](const Column& column) {
            const bool isFree = !column.chosen && keys_.leaves(column) && !contains(siblings, &column);
            const bool isOneWord = wordsOf(facts_.header(column)).size() == 1;
            return isFree && (isOneWord || !isWholeName(facts_.header(column))) && column.content.hasFractions() &&
                   facts_.resembles(column, siblings);
        });
    }

    Claims claimWithLookAlikes(const Columns& plain) const {
        Columns siblings = plain;
        std::vector<Diagnostic> questions;
        for (const Column* column : lookAlikes(plain)) {
            const bool namesSummary = isSummaryLabel(facts_.header(*column));
            if (namesSummary && sumsUpRows(facts_, *column, plain)) {
                continue;
            }
            // Imputers and ensembles are called "mean" or "max". A model called "time" is less likely, but possible.
            if (namesSummary || facts_.options().unknownColumns || !isWholeName(facts_.header(*column))) {
                siblings = joined(siblings, {column});
            }
            if (namesSummary || facts_.options().unknownColumns) {
                continue;
            }
            const std::string sentence =
                cat(facts_.quoted(*column), " has numbers like those of the models beside it. Is it a model too?");
            questions.push_back(facts_.question("scores_too", sentence, *column,
                                                {facts_.choice(Role::Ignore, *column), allAs(UnknownColumns::Models)}));
        }

        Claims claims = claimSiblings(facts_, keys_, siblings);
        append(claims.questions, questions);
        return claims;
    }

    const ColumnFacts& facts_;
    const Keys& keys_;
    Columns named_;
    Columns unknown_;
};

} // namespace

Claims claimScores(const ColumnFacts& facts, const Keys& keys) {
    return ScoreColumns(facts, keys).claim();
}

} // namespace ncv::inline import
