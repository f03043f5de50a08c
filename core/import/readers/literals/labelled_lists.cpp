#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/announcements.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/logger_prefix.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/bulleted_lists.h"
#include "core/import/readers/literals/list_findings.h"
#include "core/import/readers/literals/list_syntax.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/tabulate.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <deque>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Kind = Literal::Kind;

/// Without the ":", "=" or "<-" at its end.
std::string_view asLabel(std::string_view text) {
    const std::size_t last = text.find_last_not_of(" \t:=<-");
    if (last == std::string_view::npos) {
        return {};
    }
    return trim(text.substr(0, last + 1));
}

/// A line such as "SVM: 0.8, 0.9", "svm <- c(0.8, 0.9)" or "SVM [0.8, 0.9]", in its two parts.
struct LabelAndContent {
    std::string_view label;
    std::string_view content; ///< Reaches to the line's end, even if it is empty.
    bool hasSeparator = false;
};

/// Where the content starts, after the separator at `labelEnd`.
std::size_t contentStart(std::string_view line, std::size_t labelEnd) {
    const std::size_t start = line.find_first_not_of(":=<- \t", labelEnd);
    if (start == std::string_view::npos) {
        return line.size();
    }

    // A "-" that is not part of R's "<-" is the first number's sign.
    const bool followsMinus = start > labelEnd + 1 && line[start - 1] == '-' && line[start - 2] != '<';
    return followsMinus ? start - 1 : start;
}

LabelAndContent splitAtLabel(std::string_view line) {
    const std::size_t labelEnd = std::min(line.find_first_of(":=["), line.find("<-"));
    return {.label = asLabel(line.substr(0, labelEnd)),
            .content = line.substr(contentStart(line, labelEnd)),
            .hasSeparator = labelEnd != std::string_view::npos};
}

/// A list of several items without words among them, or an object that starts with a list or an object.
bool mayHoldScores(const Literal& value) {
    if (value.items.empty()) {
        return false;
    }
    if (value.kind == Kind::Object) {
        return value.items.front().kind != Kind::Scalar;
    }

    const auto isWord = [](const Literal& item) {
        return item.kind == Kind::Scalar && !isListValue(item.source) && !isDigit(item.source.front());
    };
    return value.items.size() > 1 && std::ranges::none_of(value.items, isWord);
}

/// "2 of 5" for each row, so that five folds are not paired with the first five of ten. Empty if a column names the
/// folds, or all models have as many rows.
std::vector<std::string> foldsOfUnequalGroups(const Grid& grid) {
    std::vector<std::size_t> keyColumns;
    for (std::size_t column = 0; grid.rows() > 0 && column < grid.width(0); ++column) {
        const Topic topic = understand(grid.text(0, column)).topic;
        if (topic == Topic::Fold || topic == Topic::Counter) {
            return {};
        }
        if (labelsRows(topic)) {
            keyColumns.push_back(column);
        }
    }

    std::map<std::string, std::size_t> sizes;
    std::vector<std::pair<std::string, std::size_t>> places;
    for (std::size_t row = 1; row < grid.rows(); ++row) {
        std::string key;
        for (const std::size_t column : keyColumns) {
            key += cat(grid.text(row, column), '\n');
        }
        places.emplace_back(key, ++sizes[key]);
    }
    if (std::ranges::all_of(sizes, [&](const auto& entry) { return entry.second == sizes.begin()->second; })) {
        return {};
    }
    std::vector<std::string> folds;
    folds.reserve(places.size());
    for (const auto& [key, place] : places) {
        folds.push_back(cat(place, " of ", sizes[key]));
    }
    return folds;
}

/// Without a column of folds, names that come unequally often could be the winners of the folds.
Grid withFoldColumn(Grid grid) {
    const std::vector<std::string> folds = foldsOfUnequalGroups(grid);
    if (folds.empty()) {
        return grid;
    }
    Grid numbered;
    numbered.info = std::move(grid.info);
    for (std::size_t row = 0; row < grid.rows(); ++row) {
        numbered.startRow();
        for (std::size_t column = 0; column < grid.width(0); ++column) {
            numbered.add(grid.text(row, column), grid.origin(row, column));
        }
        numbered.add(row == 0 ? "fold" : folds[row - 1], grid.origin(row, 0));
    }
    return numbered;
}

/// Collects labelled lists in groups, under the headings above them.
class ListGroups {
public:
    /// Headings are kept as they stand until a list comes, since most texts have none.
    void setHeading(std::string_view heading) { headings_.push_back(heading); }

    bool namesModel(std::string_view label) { return meaning_(std::string(label)).topic == Topic::Model; }

    /// A view that lasts as long as the groups, for a label that is not in the text as it stands.
    std::string_view keep(std::string label) { return madeLabels_.emplace_back(std::move(label)); }

    /// Lists that were picked from among other values are less surely the folds' scores.
    void noteListAmongValues() { hasListAmongValues_ = true; }

    /// A list without a label takes the heading for one. A new heading or a repeated label starts a group.
    void add(std::string_view label, Literal list) {
        std::string_view heading = takeHeading();
        if (label.empty()) {
            label = std::exchange(heading, {});
        }

        if (groups_.empty() || !heading.empty() || lastGroupHas(label)) {
            groups_.push_back({.kind = Kind::Object, .line = list.line, .key = heading});
        }
        list.key = label;
        groups_.back().items.push_back(std::move(list));
    }

    /// A list that stands below its label. Words such as "AUC of each fold" leave the heading above them in force.
    void addBelowLabel(Literal list) {
        std::string_view label;
        if (!headings_.empty()) {
            const ColumnName& name = meaning_(std::string(headings_.back()));
            if (name.topic == Topic::Score && !name.extraIsModel) {
                label = keep(nameInHeading(headings_.back()));
                headings_.pop_back();
            }
        }
        add(label, std::move(list));
    }

    /// Those of the lists and of their groups.
    std::set<std::string_view> names() const {
        std::set<std::string_view> all;
        for (const Literal& group : groups_) {
            all.insert(group.key);
            std::ranges::transform(group.items, std::inserter(all, all.end()), &Literal::key);
        }
        all.erase("");
        return all;
    }

    /// Absent if no list was added.
    std::optional<Grid> grid() {
        if (groups_.empty()) {
            return std::nullopt;
        }
        if (groups_.size() == 1) {
            return tabulate(groups_.front());
        }

        for (Literal& group : groups_) {
            if (group.key.empty() && hasListAmongValues_) {
                return std::nullopt;
            }
            if (group.key.empty()) {
                throw Refusal(codes::repeatedFold, "The same lists start again, with nothing to tell them apart.",
                              {"Put each model's name on a line above its lists."}, {.line = group.line});
            }
            // The heading "Kernel: rbf" names the group "rbf".
            const std::size_t colon = group.key.find(':');
            if (colon != std::string_view::npos) {
                group.key = trim(group.key.substr(colon + 1));
            }
        }
        return withFoldColumn(tabulate({.kind = Kind::Object, .line = 1, .items = std::move(groups_)}));
    }

    std::size_t size() const { return groups_.size(); }

private:
    /// A heading that names nothing, such as "Running cross-validation", leaves the one above it in force.
    std::string_view takeHeading() {
        std::string name;
        for (; name.empty() && !headings_.empty(); headings_.pop_back()) {
            name = nameInHeading(headings_.back());
        }
        headings_.clear();
        return name.empty() ? std::string_view() : keep(std::move(name));
    }

    bool lastGroupHas(std::string_view label) const {
        return std::ranges::count(groups_.back().items, label, &Literal::key) > 0;
    }

    std::vector<Literal> groups_;
    std::vector<std::string_view> headings_; ///< Those since the last list.
    NameCache meaning_;
    std::deque<std::string> madeLabels_;
    bool hasListAmongValues_ = false;
};

/// "0.63, 0.6x, 0.69". It is taken as a list, so that the item is refused by name rather than the list lost.
bool isListWithTypo(const std::vector<std::string_view>& items, std::string_view content) {
    const auto isMistyped = [](std::string_view item) {
        const bool isOneWord = std::ranges::all_of(item, [](char c) { return isDigit(c) || isLetter(c) || c == '.'; });
        return !isListValue(item) && isOneWord && contains(item, '.') && std::ranges::any_of(item, isDigit) &&
               !item.ends_with('s');
    };
    return contains(content, ',') && std::ranges::count_if(items, isMistyped) == 1 &&
           std::ranges::count_if(items, isListValue) + 1 == std::ssize(items);
}

/// The label of the list that opens at `bracket`, if it names scores or folds. It is the last word before the bracket.
std::string_view labelOfLaterList(std::string_view line, std::size_t bracket) {
    std::string_view before = line.substr(0, bracket);
    if (before.ends_with("array(")) {
        before = before.substr(0, before.rfind("array("));
    }
    before = asLabel(before);
    const std::string_view word = before.substr(before.find_last_of(" \t,;|(") + 1);
    const bool namesScores = contains(lowerCase(word), "fold") || understand(word).topic == Topic::Score;
    return namesScores ? word : std::string_view();
}

/// Takes the lists in "Ridge R² = 0.81 ± 0.02 per-fold: [0.8 0.82]" or "[SVM] auc=[0.8, 0.9] f1=[0.7, 0.8]". The start
/// of the line says whose they are. False if there are none.
bool takeListsAmongValues(ListGroups& groups, std::string_view line, std::size_t number) {
    constexpr std::size_t longestLine = 20'000; // Bounds the time for a line that is full of brackets.
    if (line.size() > longestLine || contains(line, '{')) {
        return false;
    }
    const bool startsWithTag = line.starts_with('[') && contains(line, ']');
    const std::string_view start = startsWithTag ? line.substr(1, line.find(']') - 1) : splitAtLabel(line).label;
    std::vector<Word> words = wordsOf(start);
    std::erase_if(words, [](const Word& word) { return isOneOf(word.text, "mean|average|avg"); });
    const std::string spelledOwner = spelled(start, words);
    const std::vector<std::string_view> ownerWords = splitAtAny(spelledOwner, " ");
    const std::string owner = join({ownerWords.begin(), ownerWords.end()}, " ");

    bool hasTaken = false;
    for (std::size_t at = line.find('[', 1); at != std::string_view::npos; at = line.find('[', at + 1)) {
        const std::string_view own = labelOfLaterList(line, at);
        std::optional<Literal> list = own.empty() ? std::nullopt : LiteralParser(line.substr(at), number).value();
        if (!list || !mayHoldScores(*list)) {
            continue;
        }
        std::string label = owner;
        const ColumnName meaning = understand(own);
        if (label.empty() || !meaning.metric.empty() || meaning.part != Part::Unstated) {
            label = trim(cat(label, " ", own));
        }
        groups.add(groups.keep(std::move(label)), std::move(*list));
        groups.noteListAmongValues();
        hasTaken = true;
    }
    return hasTaken;
}

/// Takes a line that does not start with a bracketed list. True if it is a list without brackets, and nothing else.
bool takeUnbracketedLine(ListGroups& groups, std::string_view line, const LabelAndContent& parts, std::size_t number) {
    constexpr std::size_t fewestItems = 3; // Two numbers could be a mean and its spread.
    const std::vector<std::string_view> items = listItems(parts.content);
    if (items.size() >= fewestItems && !parts.label.empty() &&
        (isListOfValues(items) || isListWithTypo(items, parts.content))) {
        if (!contains(line, ' ')) { // "C=1,0.7,2" may be a row of a table.
            groups.noteListAmongValues();
        }
        groups.add(parts.label, listOfScalars(items, number));
        return true;
    }
    if (trim(line).empty() || takeListsAmongValues(groups, trim(line), number)) {
        return false;
    }

    const bool isSetOff =
        line.starts_with("==") || (line.starts_with('[') && line.find(']') + 1 == line.size() && !contains(line, '.'));
    const bool mayAnnounce = !contains(line, '=') && std::ranges::none_of(items, looksNumeric);
    if (parts.content.empty() || isSetOff || (mayAnnounce && isAnnouncement(line)) || groups.namesModel(parts.label)) {
        groups.setHeading(asLabel(line));
    }
    return false;
}

/// data.table starts each row with "1:", "2:" and so on, and indents the header to leave room for that.
bool startsNumberedTable(const LabelAndContent& parts, std::string_view lineAbove) {
    const bool isBelowHeader =
        lineAbove.starts_with("  ") && !contains(lineAbove, ':') && contains(trim(lineAbove), ' ');
    return parts.label == "1" && isBelowHeader && !startsLiteral(parts.content);
}

std::string_view afterFirstLine(std::string_view text) {
    const std::size_t lineEnd = text.find('\n');
    if (lineEnd == std::string_view::npos) {
        return {};
    }
    return text.substr(lineEnd + 1);
}

} // namespace

std::optional<Grid> readLabelledLists(std::string_view text) {
    ListGroups groups;
    std::set<std::size_t> wholeListLines;
    std::size_t number = 0;
    std::string_view lineAbove;
    for (std::string_view rest = text; !rest.empty(); rest = afterFirstLine(rest)) {
        ++number;
        const std::string_view source = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(source.size() - withoutLoggerPrefix(source).size());
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const LabelAndContent parts = splitAtLabel(line);
        const std::string_view beforeContent = parts.hasSeparator ? parts.label : line;
        if (foldMentionedIn(beforeContent)) {
            return std::nullopt; // A log, in which a list holds one fold's inner scores.
        }

        if (startsNumberedTable(parts, std::exchange(lineAbove, line))) {
            return std::nullopt;
        }

        if (std::optional<Literal> list = readBulletedList(rest, number)) {
            rest.remove_prefix(list->source.size());
            number = list->items.back().line;
            std::ranges::transform(list->items, std::inserter(wholeListLines, wholeListLines.end()), &Literal::line);
            groups.addBelowLabel(std::move(*list));
            continue;
        }

        // The parser gets the rest of the text, since a list in brackets may go on over several lines.
        LiteralParser parser(rest.substr(line.size() - parts.content.size()), number);
        std::optional<Literal> value;
        if (startsLiteral(parts.content)) {
            value = parser.value();
        }

        if (value && mayHoldScores(*value)) {
            // An unlabelled "array([0.8, 0.9])" is split at its square bracket.
            const std::string_view label = parts.label == "array(" ? "" : parts.label;
            groups.add(label, std::move(*value));
            rest = parser.rest();
            for (; number < parser.line(); ++number) {
                wholeListLines.insert(number);
            }
            wholeListLines.insert(number);
        } else if (takeUnbracketedLine(groups, line, parts, number)) {
            wholeListLines.insert(number);
        }
    }

    // Before grid(), which moves the groups away.
    const ListsRead lists{.wholeLines = std::move(wholeListLines), .names = groups.names(), .groups = groups.size()};
    std::optional<Grid> grid = groups.grid();
    if (grid) {
        accountForTextAroundLists(text, lists, *grid);
    }
    return grid;
}

} // namespace ncv
