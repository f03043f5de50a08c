#include "core/import/roles/columns.h"

#include "core/base/text.h"
#include "core/import/certainty/certainty.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/statistics.h"
#include "core/import/names/vocabulary.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>

namespace ncv::inline import {
namespace {

class ColumnDoubts {
public:
    ColumnDoubts(const Interpretation& table, const ReadOptions& options)
        : facts_(table.frame, options), mapping_(table.mapping), outers_(with(Role::Outer)) {
        for (const Column* column : outers_) {
            const std::vector<std::string> words = unknownWordsOf(facts_.header(*column));
            siblingWords_.insert(words.begin(), words.end());
        }
    }

    std::vector<Diagnostic> find() {
        if (outers_.empty()) {
            return {};
        }
        for (const Column& column : facts_.all()) {
            const bool isAsked = std::ranges::any_of(mapping_.questions, [&](const Diagnostic& question) {
                return contains(question.sentence, facts_.quoted(column));
            });
            if (!column.chosen && !isAsked && !column.content.isEmpty()) {
                checkColumn(column);
            }
        }
        checkSiblings();
        checkLength();
        checkOrder();
        checkLoneScore();
        return std::move(doubts_);
    }

private:
    const ColumnMapping& mapped(const Column& column) const { return mapping_.columns[column.index]; }

    Columns with(Role role) const {
        return facts_.where([&](const Column& column) { return mapped(column).role == role; });
    }

    void doubt(std::string code, const Column& column, std::string_view finding, std::initializer_list<Role> roles) {
        constexpr std::size_t mostDoubts = 20;
        std::vector<Choice> choices = transformed(roles, [&](Role role) { return facts_.choice(role, column); });
        const bool isSaid = code == "splitting_column" && contains(doubts_, code, &Diagnostic::code);
        if (doubts_.size() < mostDoubts && !isSaid) {
            doubts_.push_back(facts_.question(std::move(code), cat(capitalised(facts_.quoted(column)), " ", finding),
                                              column, std::move(choices)));
        }
    }

    /// Every word of its name is the lexicon's, or an outer score's too. Where those scores are told apart by such
    /// words, another of their metric must have some, or it may be one more sibling.
    bool isExplainedByName(const Column& column) const {
        const std::string& header = facts_.header(column);
        const std::vector<std::string> words = unknownWordsOf(header);
        const auto hasItsMetric = [&](const Column* outer) {
            return !outer->name.metric.empty() &&
                   hasAnyWord(header, lowerCase(wordsOf(outer->name.metric).back().text));
        };
        const bool mayBeSibling = mapping_.scoresAreNamed
                                      ? std::ranges::any_of(outers_, hasItsMetric)
                                      : wordsOf(header).size() == 1 || column.name.topic == Topic::Parameter;
        if (words.empty()) {
            const auto hasOwner = [&](const Column* outer) { return !isWholeName(facts_.header(*outer)); };
            return !header.empty() && !(mayBeSibling && std::ranges::all_of(outers_, hasOwner));
        }
        std::vector<std::string> rest = words;
        std::erase_if(rest, [&](const std::string& word) { return siblingWords_.contains(word); });
        return rest.empty() ? column.name.topic != Topic::Unknown
                            : rest.size() < words.size() && isUsualHyperparameter(join(rest, "_"));
    }

    bool looksLikeScores(const Column& column) const {
        const std::vector<double> numbers = facts_.firstNumbers(column);
        const auto first = PrintedNumber::read(facts_.text(0, column));
        const bool hasFractions = column.content.hasFractions() || (first && first->unit < 1);
        if (numbers.empty() || (!hasFractions && !facts_.resembles(column, outers_))) {
            return false;
        }
        // Unknown fractions may be a metric of any size. A grid's values recur.
        const bool isUnknown = column.name.topic <= Topic::Index && mapped(column).role == Role::Ignore;
        return facts_.resembles(column, outers_) || !column.content.isNumeric() ||
               (isUnknown && facts_.distinct({&column}) > numbers.size() / 2);
    }

    bool isSummaryOfRow(const Column& column) const {
        return mapped(column).whyIgnored == OmissionReason::Summary && isSummaryLabel(facts_.header(column));
    }

    /// Without a column of folds, rows are only counted, so any column of recurring words may part two series.
    bool splitsRows(const Column& column) const {
        const std::size_t values = facts_.distinct({&column});
        Columns key = facts_.where([&](const Column& other) {
            const Role role = mapped(other).role;
            return role == Role::Model || role == Role::DataSet || role == Role::Metric || role == Role::Repeat;
        });
        const std::size_t series = facts_.distinct(key);
        key.push_back(&column);
        return !mapping_.foldsAreNamed && column.content.isText() && values > 1 && 2 * values <= facts_.rows() &&
               facts_.distinct(key) > series;
    }

    /// An outer score of its metric stands beside it, or its name says that it is of the search or the training.
    bool isLostOuterScore(const Column& column) const {
        const Part part = column.name.part;
        return column.name.topic == Topic::Score && !column.name.isMean && part != Part::Inner && part != Part::Train &&
               part != Part::Validation && part != Part::CrossValidation;
    }

    void checkColumn(const Column& column) {
        const Role role = mapped(column).role;
        const Topic topic = column.name.topic;
        if (role == Role::Ignore || role == Role::Params) {
            // Whoever names the column of scores has passed over the others.
            const bool isPassedOver = contains(facts_.options().columns, Role::Outer, &ColumnChoice::role);
            const bool isExplained =
                isPassedOver || isSummaryOfRow(column) || (isExplainedByName(column) && !isLostOuterScore(column));
            if (!isExplained && looksLikeScores(column)) {
                doubt("scores_too", column,
                      role == Role::Ignore ? "was left out, but its numbers look like scores."
                                           : "was taken for a hyperparameter, but its numbers look like scores.",
                      {role, Role::Outer});
            } else if (role == Role::Ignore && topic != Topic::Other && splitsRows(column)) {
                doubt("splitting_column", column,
                      "was left out, so rows with different values in it were read as folds of one model.",
                      {Role::Ignore, Role::Model, Role::DataSet});
            }
        } else if ((role == Role::Inner || role == Role::Train) && !isExplainedByName(column)) {
            doubt("role_by_word", column,
                  cat("was taken for the ", role == Role::Inner ? "inner" : "training",
                      " score, judging only by one word in its name."),
                  {role, Role::Outer});
        } else if (role == Role::Model && topic != Topic::Model && topic != Topic::Index &&
                   !nameLearners(textsOf(facts_.frame(), column.index))) {
            doubt("splitting_column", column, "was read as the names of models.", {Role::Model, Role::DataSet});
        }
    }

    /// "tree-cv0", "tree-cv1" and "tree-cv2" are hardly three models. "Model 1" to "Model 3" are.
    bool differByCounter(const Columns& models) const {
        std::map<std::string, std::set<std::int64_t>> counts;
        for (const Column* column : models) {
            const std::string& name = mapped(*column).model;
            const std::size_t end = name.find_last_of("0123456789") + 1;
            const std::size_t digits = end == 0 ? 0 : name.find_last_not_of("0123456789", end - 1) + 1;
            const std::vector<Word> stem = wordsOf(name.substr(0, digits));
            if (!stem.empty() && !mentionsLearner(stem.back().text) &&
                understand(stem.back().text).topic != Topic::Model) {
                counts[name.substr(0, digits) + name.substr(end)].insert(
                    labelNumber(name.substr(digits, end - digits)).value_or(0));
            }
        }
        return std::ranges::any_of(counts, [](const auto& stem) {
            return stem.second.size() > 2 && *stem.second.begin() <= 1 &&
                   *stem.second.rbegin() <= std::ssize(stem.second);
        });
    }

    void checkSiblings() {
        Columns guessed = outers_;
        std::erase_if(guessed, [](const Column* column) { return column->chosen.has_value(); });
        Columns models = guessed;
        std::erase_if(models, [&](const Column* column) { return mapped(*column).model.empty(); });
        if (facts_.options().unknownColumns || guessed.empty()) {
            return;
        }

        const Choice asModels = choiceOf(UnknownColumns::Models, "They are models");
        const Choice asMetrics = choiceOf(UnknownColumns::Metrics, "They are metrics");
        const auto doubtAll = [&](const Column& column, std::string_view finding) {
            doubts_.push_back(facts_.question("unlike_siblings", cat(capitalised(facts_.quoted(column)), " ", finding),
                                              column, {asModels, asMetrics}));
        };
        const auto hasOddWords = [&](const Column* column) {
            return mapped(*column).model.empty() && mapped(*column).dataSet.empty() && !column->name.extra.empty() &&
                   !isWholeName(facts_.header(*column)) &&
                   (mentionsLearner(column->name.extra) || !mapping_.scoresAreNamed || !column->name.metric.empty());
        };
        const auto isOffScale = [&](const Column* column) {
            return !mapping_.scoresAreNamed && !mapping_.holdsMeans && !mentionsLearner(mapped(*column).model) &&
                   facts_.distinct({column}) > 1 && !facts_.resembles(*column, models);
        };

        if (!models.empty() && models.size() < guessed.size()) {
            doubtAll(*models.front(), "was read as a model of its own, beside scores that name no model.");
        } else if (differByCounter(models)) {
            doubtAll(*models.front(), "and others were read as models, but their names differ only by a number, as "
                                      "those of folds do.");
        } else if (const auto odd = std::ranges::find_if(models, isOffScale);
                   models.size() > 1 && odd != models.end()) {
            doubtAll(**odd, "was read as a model, but its numbers differ in size from the other models’.");
        } else if (const auto named = std::ranges::find_if(guessed, hasOddWords);
                   guessed.size() > 1 && named != guessed.end()) {
            doubtAll(**named, "was read as a metric, but it is not a known one, and may name a model.");
        }
    }

    /// An unknown name counts only among siblings. Alone, it may be a running mean, or no score at all.
    void checkLoneScore() {
        const Column& score = *outers_.front();
        const std::string& header = facts_.header(score);
        if (outers_.size() > 1 || score.chosen || facts_.options().unknownColumns || header.empty() ||
            isDigits(header) || mentionsLearner(header) || !doubts_.empty() || !mapping_.questions.empty()) {
            return;
        }
        const bool isUnnamed = !mapping_.scoresAreNamed && !facts_.mentions(Topic::Fold);
        if ((score.name.isMean && !isWholeName(header)) ||
            (isUnnamed && (!score.content.hasFractions() || !mapping_.foldsAreNamed))) {
            doubt("unknown_score", score,
                  score.name.isMean ? "was read as each fold’s own score, but it may be a mean over several."
                                    : "was read as the scores of folds, but nothing in the table confirms this.",
                  {Role::Outer});
        }
    }

    /// Rows that are sorted by a setting, a size or a class are more likely its values than folds.
    void checkOrder() {
        const bool showsFolds =
            mapping_.foldsAreNamed || mapping_.holdsMeans || !with(Role::Inner).empty() ||
            std::ranges::any_of(outers_, [](const Column* outer) { return outer->chosen.has_value(); });
        if (showsFolds || facts_.rows() < 3) {
            return;
        }
        const Columns settings = with(Role::Params);
        const Columns sorted = facts_.where([&](const Column& column) {
            const ColumnMapping& use = mapped(column);
            const bool isOpen =
                use.role == Role::Size || (use.role == Role::Ignore && !column.chosen &&
                                           !namesDuration(facts_.header(column)) && column.name.topic != Topic::Spread);
            const bool isNoKey = column.name.topic != Topic::Index && !labelsRows(column.name.topic);
            const Columns key = use.role == Role::Params ? settings : Columns{&column};
            if (!column.content.isNumeric() || (use.role != Role::Params && !(isOpen && isNoKey)) ||
                facts_.distinct(key) < facts_.rows()) {
                return false;
            }
            const std::vector<double> values = facts_.firstNumbers(column);
            return !values.empty() && values.front() != values.back() &&
                   (std::ranges::is_sorted(values) || std::ranges::is_sorted(values, std::greater()));
        });
        if (!sorted.empty()) {
            // Naming one of several scores would leave the others out.
            std::vector<Choice> choices(outers_.size() == 1 ? 1 : 0, facts_.choice(Role::Outer, *outers_.front()));
            doubts_.push_back(facts_.question("folds_or_candidates",
                                              cat("No column names the folds, and the rows are sorted by ",
                                                  facts_.quoted(*sorted.front()),
                                                  ", as in a search or a learning curve. Are the rows outer folds?"),
                                              *sorted.front(), std::move(choices)));
        }
    }

    /// Predictions and cases come in long tables too.
    void checkLength() {
        constexpr std::size_t mostUnnamedScores = 50;
        constexpr std::size_t mostUnnamedFolds = 200;
        const auto labelsSeries = [&](const Column& column) {
            const Role role = mapped(column).role;
            return role == Role::Model || role == Role::DataSet || role == Role::Metric || role == Role::Part ||
                   role == Role::Repeat;
        };
        const Columns folds = with(Role::Fold);
        const bool namesFolds = std::ranges::any_of(
            folds, [](const Column* column) { return column->chosen || column->name.topic == Topic::Fold; });
        const bool namesMetric = std::ranges::any_of(outers_, [&](const Column* column) {
            return !column->name.metric.empty() || facts_.header(*column).empty() ||
                   column->name.part != Part::Unstated;
        });
        const std::size_t most = namesMetric ? mostUnnamedFolds : mostUnnamedScores;
        if (namesFolds || mapping_.holdsMeans || facts_.rows() <= most || outers_.front()->chosen) {
            return;
        }
        if (const std::size_t rows = facts_.rows() / facts_.distinct(facts_.where(labelsSeries)); rows > most) {
            doubts_.push_back(Diagnostic::question(
                "rows_as_folds",
                cat("No column names the folds, so each of ", counted(rows, "row"), " was read as a fold."),
                {"If they are predictions, say which column holds the truth.",
                 {facts_.choice(Role::Outer, *outers_.front())}}));
        }
    }

    ColumnFacts facts_;
    const Mapping& mapping_;
    Columns outers_;
    std::set<std::string> siblingWords_;
    std::vector<Diagnostic> doubts_;
};

} // namespace

std::vector<Diagnostic> doubtsAboutColumns(const Interpretation& table, const ReadOptions& options) {
    return ColumnDoubts(table, options).find();
}

} // namespace ncv::inline import
