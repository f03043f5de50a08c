#include "core/import/roles/columns.h"

#include "core/base/cancellation.h"
#include "core/base/keywords.h"
#include "core/base/text.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/statistics.h"
#include "core/import/names/word_table.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

namespace ncv::inline import {
namespace {

bool hasHeldOutFractions(const std::vector<Column>& columns) {
    return std::ranges::any_of(columns, [](const Column& column) {
        return column.name.part != Part::Inner && column.name.part != Part::Train && column.content.hasFractions();
    });
}

/// For a column that is named as a score. Absent if its cells agree.
std::optional<ColumnName> correctedScoreName(const ColumnFacts& facts, const Column& column, bool othersHoldScores) {
    const ColumnName& name = column.name;
    const std::string_view first = facts.text(0, column);
    const bool isText = column.content.isText();
    const bool isWhole = column.content.isWhole();
    const bool isSelection = name.part == Part::Train || name.part == Part::Inner;

    // "test_location" and "train_years".
    const bool isVague = name.metric.empty() && !name.extra.empty();
    if (isVague && name.part != Part::Unstated && (isText || (isWhole && othersHoldScores))) {
        return ColumnName{isSelection ? Topic::Other : Topic::Site};
    }
    // "outer" that counts 1, 2, 3, "inner_folds" that is 4 throughout, and "test" that counts its rows.
    if (name.metric.empty() && isWhole && othersHoldScores && name.part != Part::Unstated) {
        if (name.part == Part::Outer && isCounting(facts.frame(), column.index)) {
            return ColumnName{Topic::Counter};
        }
        if (facts.firstNumbers(column).front() > 1 &&
            !facts.resembles(column, facts.where([](const Column& other) { return other.content.hasFractions(); }))) {
            return ColumnName{.topic = name.part == Part::Test ? Topic::Size : Topic::Other, .part = name.part};
        }
    }
    // loss = "hinge"
    const bool couldBeDamagedNumber = contains(first, '.') || (!first.empty() && isDigit(first.front()));
    if (isText && !couldBeDamagedNumber && name.part == Part::Unstated) {
        return ColumnName{.topic = Topic::Unknown, .extra = facts.header(column)};
    }
    return std::nullopt;
}

/// A name can mislead: "test_location" holds no score, and "split" may hold fractions.
ColumnName correctedName(const ColumnFacts& facts, const Column& column, bool othersHoldScores) {
    ColumnName name = column.name;
    const std::string_view first = facts.text(0, column);
    const bool isText = column.content.isText();
    const bool mayLabelFolds = name.topic != Topic::Params && name.topic != Topic::Other && name.topic != Topic::Model;
    if (isText && mayLabelFolds && (isFoldLabel(first) || namesRepeat(first))) {
        name.topic = namesRepeat(first) ? Topic::Repeat : Topic::Fold;
        return name;
    }
    if (name.topic == Topic::Score) {
        return correctedScoreName(facts, column, othersHoldScores).value_or(name);
    }

    const std::string& header = facts.header(column);
    if (name.topic == Topic::Unknown && (contains(header, "↓") || contains(header, "↑"))) {
        return {.topic = Topic::Score, .metric = header, .metricAndExtra = header};
    }

    const bool isUnnamed = name.topic == Topic::Unknown || name.topic == Topic::Index;
    if (isText && isUnnamed && (first.starts_with('{') || (contains(first, '=') && !isDigit(first.front())))) {
        return {Topic::Params};
    }
    // Where each name has only one row, the rows may as well be folds.
    const bool mayNameDataSets = isText &&
                                 (isUnnamed || (name.topic == Topic::Model && !facts.isCalledModel(column))) &&
                                 2 * facts.distinct({&column}) <= facts.rows();
    if (mayNameDataSets && nameDataSets(textsOf(facts.frame(), column.index))) {
        return {Topic::DataSet};
    }

    const bool namesKey = name.topic == Topic::Index || labelsRows(name.topic);
    if (namesKey && column.content.hasFractions() && !isFoldLabel(first)) {
        if (name.topic == Topic::MetricName) {
            return {Topic::Score};
        }
        return {.topic = Topic::Unknown, .extra = facts.header(column)};
    }
    return name;
}

/// In names such as "SVM~auc" and "train~auc", a level that holds models in the other columns holds one here too, if it
/// is the only word of another meaning at that level.
void shareLevelOfModels(std::vector<Column>& columns, const std::vector<std::string>& names) {
    std::set<std::pair<std::size_t, std::size_t>> levelsOfModels; // Each is a count of levels, and an index among them.
    for (const Column& column : columns) {
        const std::vector<std::string_view> levels = split(names[column.index], levelSeparator);
        const auto model = std::ranges::find(levels, column.name.extra);
        if (levels.size() > 1 && column.name.topic == Topic::Score && column.name.extraIsModel &&
            model != levels.end()) {
            levelsOfModels.emplace(levels.size(), model - levels.begin());
        }
    }

    for (const auto& [count, level] : levelsOfModels) {
        std::map<std::string_view, std::vector<Column*>> byOtherWord;
        for (Column& column : columns) {
            const std::vector<std::string_view> levels = split(names[column.index], levelSeparator);
            const bool namesModel =
                column.name.extraIsModel && levels.size() == count && column.name.extra == levels[level];
            if (levels.size() == count && !namesModel && column.content.hasFractions()) {
                byOtherWord[levels[level]].push_back(&column);
            }
        }
        if (byOtherWord.size() != 1) {
            continue;
        }
        const auto& [word, odd] = *byOtherWord.begin();
        for (Column* column : odd) {
            // Understood with a word of no meaning in its place.
            const std::vector<std::string_view> own = split(names[column->index], levelSeparator);
            std::vector<std::string> levels(own.begin(), own.end());
            levels[level] = "x";
            column->name = understand(join(levels, std::string(1, levelSeparator)));
            column->name.extra = word;
        }
    }
}

/// "Se", "CI" and "r" mean other things too. They are metrics if they hold shares like a known metric's.
bool isShortNameOfMetric(const ColumnFacts& facts, const Column& column) {
    constexpr double largestSpreadOfShares = 0.3;
    if (!isOneOf(lowerCase(facts.header(column)), words::shortMetrics) || !column.content.hasFractions()) {
        return false;
    }
    const Columns known =
        facts.where([](const Column& other) { return other.name.topic == Topic::Score && !other.name.metric.empty(); });
    const std::vector<double> values = facts.firstNumbers(column);
    return facts.resembles(column, known) && std::ranges::max(values) > largestSpreadOfShares &&
           std::ranges::max(values) <= 1;
}

/// The rest of a name that starts or ends with the owner: "gain" for "svm" and "svm_gain". Otherwise empty.
std::string restBesideOwner(const std::string& name, const std::string& owner) {
    constexpr std::string_view separators = "_ .-";
    if (name.size() <= owner.size() + 1) {
        return "";
    }
    const std::size_t length = name.size() - owner.size() - 1;
    if (name.starts_with(owner) && contains(separators, name[owner.size()])) {
        return name.substr(owner.size() + 1);
    }
    return name.ends_with(owner) && contains(separators, name[length]) ? name.substr(0, length) : "";
}

void nameAsScoreOf(Column& column, const std::string& owner, const std::string& metric, const ColumnFacts& facts) {
    column.name = {.topic = Topic::Score, .metric = metric, .extra = owner, .metricAndExtra = facts.header(column)};
}

/// Where each of several starts comes with each of several last words, as in "net_mrr" and "rule_h3", the starts are
/// models and the words metrics.
void nameCrossedScores(std::vector<Column>& columns, const ColumnFacts& facts) {
    std::map<std::string, std::map<std::string, Column*>> byMetricAndOwner;
    std::set<std::string> owners;
    for (Column& column : columns) {
        const std::string& header = facts.header(column);
        const std::size_t cut = header.find_last_of("_ .-");
        if (cut == std::string::npos || !column.content.hasFractions() || isWholeName(header.substr(0, cut))) {
            continue;
        }
        const std::string metric = header.substr(cut + 1);
        const bool isUnknown =
            understand(metric).topic == Topic::Unknown && !isWholeName(metric) && !mentionsLearner(metric);
        if (isUnknown || namesOnlyMetric(metric)) {
            byMetricAndOwner[metric][*owners.insert(header.substr(0, cut)).first] = &column;
        }
    }

    const auto isFull = [&](const auto& entry) { return entry.second.size() == owners.size(); };
    const auto splitsOtherwise = [&](const Column& column) {
        return !column.name.metric.empty() && !owners.contains(column.name.extra);
    };
    if (owners.size() < 2 || byMetricAndOwner.size() < 2 || !std::ranges::all_of(byMetricAndOwner, isFull) ||
        std::ranges::none_of(columns, splitsOtherwise)) {
        return;
    }
    for (const auto& [metric, byOwner] : byMetricAndOwner) {
        for (const auto& [owner, column] : byOwner) {
            if (column->name.part == Part::Unstated && column->name.topic != Topic::Spread) {
                nameAsScoreOf(*column, owner, metric, facts);
            }
        }
    }
}

/// Beside "svm_auc", "time_forest_auc" is another model's AUC, whatever its words say, if it has numbers like it.
void nameRivalsOfScores(std::vector<Column>& columns, const ColumnFacts& facts) {
    const Columns owned = facts.where([&](const Column& column) {
        const ColumnName& name = column.name;
        return name.topic == Topic::Score && !name.metric.empty() && name.part == Part::Unstated &&
               restBesideOwner(facts.header(column), name.metric) == name.extra && !name.extra.empty();
    });
    for (Column& column : columns) {
        for (const Column* score : owned) {
            const std::string owner = restBesideOwner(facts.header(column), score->name.metric);
            const auto isMentioned = [&](const Column* other) { return contains(owner, other->name.extra); };
            if (!owner.empty() && !isWholeName(owner) && std::ranges::none_of(owned, isMentioned) &&
                column.name.part == Part::Unstated && column.content.hasFractions() &&
                (column.name.topic == Topic::Score || facts.resembles(column, owned))) {
                nameAsScoreOf(column, owner, score->name.metric, facts);
            }
        }
    }
}

/// Beside "svm_auc" and "rf_auc", "svm_profit" and "rf_profit" are scores too, of a metric that the catalogue lacks.
void nameSiblingsOfScores(std::vector<Column>& columns, const ColumnFacts& facts) {
    constexpr std::size_t mostOwners = 100; // Each is looked for in every name.
    std::set<std::string> owners;
    for (const Column& column : columns) {
        if (column.name.topic == Topic::Score && !column.name.metric.empty() && !column.name.extra.empty()) {
            owners.insert(column.name.extra);
        }
    }
    if (owners.size() < 2 || owners.size() > mostOwners) {
        return;
    }

    std::map<std::string, std::map<std::string, Column*>> byMetricAndOwner;
    for (Column& column : columns) {
        if (column.name.topic != Topic::Unknown || !column.content.hasFractions()) {
            continue;
        }
        for (const std::string& owner : owners) {
            const std::string metric = restBesideOwner(facts.header(column), owner);
            // The values of a grid recur, where scores seldom do.
            if (!metric.empty() && !isUsualHyperparameter(metric) && facts.distinct({&column}) == facts.rows()) {
                byMetricAndOwner[metric][owner] = &column;
            }
        }
    }
    for (const auto& [metric, byOwner] : byMetricAndOwner) {
        if (byOwner.size() < owners.size()) {
            continue;
        }
        for (const auto& [owner, column] : byOwner) {
            nameAsScoreOf(*column, owner, metric, facts);
        }
    }
}

std::string meaningOf(Role role) {
    switch (role) {
    case Role::Ignore:
        return "is not a score";
    case Role::Fold:
        return "names the folds";
    case Role::Model:
        return "names models to compare";
    case Role::DataSet:
        return "names data sets";
    case Role::Params:
        return "names each fold's winner";
    case Role::Train:
        return "is the training score";
    default:
        return cat("is the ", keyword(role), " score");
    }
}

} // namespace

ColumnFacts::ColumnFacts(const Frame& frame, const ReadOptions& options) : frame_(frame), options_(options) {
    for (std::size_t index = 0; index < frame.names.size(); ++index) {
        columns_.push_back({index, understand(frame.names[index]), contentOf(frame, index)});
    }
    shareLevelOfModels(columns_, frame.names);
    const bool othersHoldScores = hasHeldOutFractions(columns_);
    for (Column& column : columns_) {
        column.name = correctedName(*this, column, othersHoldScores);
    }
    for (Column& column : columns_) {
        if (isShortNameOfMetric(*this, column)) {
            column.name = {.topic = Topic::Score, .metric = header(column), .metricAndExtra = header(column)};
        }
    }
    nameCrossedScores(columns_, *this);
    nameRivalsOfScores(columns_, *this);
    nameSiblingsOfScores(columns_, *this);
    for (Column& column : columns_) {
        column.chosen = frame.statedRole(column.index);
        if (column.chosen && isScore(*column.chosen)) {
            const std::string& metric = frame.stated[frame.columns[column.index]].name;
            column.name = {.topic = Topic::Score, .metric = metric, .metricAndExtra = metric};
        }
    }
    for (const ColumnChoice& choice : options.columns) {
        // Where the table was turned, the cells of that column are now the names of the models.
        const bool wasTurned = choice.role == Role::Model && !contains(frame.names, choice.column) &&
                               contains(frame.headerCells, choice.column, &Excerpt::text);
        if (!wasTurned) {
            columns_[frame.columnNamed(choice.column)].chosen = choice.role;
        }
    }
}

Columns ColumnFacts::where(const std::function<bool(const Column&)>& holds) const {
    return filtered(transformed(columns_, [](const Column& column) { return &column; }),
                    [&](const Column* column) { return holds(*column); });
}

Columns ColumnFacts::chosenAs(Role role) const {
    return where([&](const Column& column) { return column.chosen == role; });
}

bool ColumnFacts::mentions(Topic topic) const {
    return std::ranges::any_of(columns_, [&](const Column& column) { return column.name.topic == topic; });
}

bool ColumnFacts::isCalledModel(const Column& column) const {
    return understand(header(column)).topic == Topic::Model && lowerCase(header(column)) != "name";
}

std::size_t ColumnFacts::distinct(const Columns& key) const {
    refuseIfCancelled();
    // Hashes stand in for the texts. A collision would only sway a guess: duplicates are checked exactly later.
    constexpr std::size_t multiplier = 1'000'003;
    std::vector<std::size_t> hashes(rows());
    for (const Column* column : key) {
        std::size_t hash = 0;
        for (std::size_t row = 0; row < hashes.size(); ++row) {
            if (const std::string_view cell = text(row, *column); !cell.empty()) {
                hash = std::hash<std::string_view>()(cell);
            }
            hashes[row] = hashes[row] * multiplier + hash;
        }
    }
    std::ranges::sort(hashes);
    return hashes.size() - std::ranges::unique(hashes).size();
}

std::vector<double> ColumnFacts::firstNumbers(const Column& column) const {
    constexpr std::size_t enough = 100;
    std::vector<double> numbers;
    for (std::size_t row = 0; row < rows() && numbers.size() < enough; ++row) {
        if (const auto number = PrintedNumber::read(text(row, column))) {
            numbers.push_back(number->value);
        }
    }
    return numbers;
}

bool ColumnFacts::resembles(const Column& column, const Columns& scores) const {
    const auto typicalSize = [&](const Column& of) {
        std::vector<double> sizes = transformed(firstNumbers(of), [](double value) { return std::abs(value); });
        std::ranges::sort(sizes);
        return sizes.empty() ? 0 : sizes[sizes.size() / 2];
    };
    const bool varies = rows() < 3 || distinct({&column}) > 1;
    if (!column.content.isNumeric() || !varies) {
        return false;
    }

    constexpr double widestRatio = 2; // Between the scores of a good model and a poor one.
    const double own = typicalSize(column);
    return std::ranges::any_of(scores, [&](const Column* score) {
        const double other = typicalSize(*score);
        const bool isWrittenAlike = column.content.hasFractions() || !score->content.hasFractions();
        return score != &column && isWrittenAlike && own <= widestRatio * other && other <= widestRatio * own;
    });
}

std::string ColumnFacts::quoted(const Column& column) const {
    const std::string label = frame_.label(column.index);
    return header(column).empty() ? label : inQuotes(label);
}

Choice ColumnFacts::choice(Role role, const Column& column) const {
    const std::string reference = frame_.referenceTo(column.index);
    const std::string subject = reference == header(column) ? quoted(column) : cat("Column ", column.index + 1);
    return choiceOf(role, cat(subject, " ", meaningOf(role)), reference);
}

Diagnostic ColumnFacts::question(std::string code, std::string sentence, const Column& subject,
                                 std::vector<Choice> choices) const {
    return Diagnostic::question(std::move(code), std::move(sentence), {.choices = std::move(choices)},
                                frame_.placeOfColumn(subject.index));
}

std::vector<std::string> openHeaders(const ColumnFacts& facts) {
    std::vector<std::string> headers;
    for (const Column& column : facts.all()) {
        const bool namesSubject = column.name.topic == Topic::Unknown || column.name.topic == Topic::DataSet ||
                                  !column.name.extra.empty() || isOnlyArrowed(facts.header(column));
        if (namesSubject && !column.chosen &&
            (column.content.hasFractions() ||
             (column.content.isText() && PrintedNumber::read(facts.text(0, column))))) {
            headers.push_back(facts.header(column));
        }
    }
    return headers;
}

std::vector<Choice> choicesOfDataSets(const ColumnFacts& facts) {
    const Column& first = facts.all().front();
    if (openHeaders(facts).size() < 2 || first.content.isNumeric() || facts.rows() < 2) {
        return {};
    }
    std::vector<Choice> choices;
    if (!facts.isCalledModel(first)) {
        choices.push_back(facts.choice(Role::DataSet, first));
    }
    choices.push_back(choiceOf(UnknownColumns::DataSets, "The rows are models, and the columns data sets"));
    return choices;
}

} // namespace ncv::inline import
