#include "core/base/codes.h"
#include "core/base/numbers.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/tabulate.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/lines.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The readers of lists, in all their notations. Each builds a Literal and leaves the layout to tabulate().
namespace ncv {
namespace {

using Kind = Literal::Kind;

/// Where a list or an object starts, if `text` starts with one.
bool startsLiteral(std::string_view text) {
    const std::string_view name = text.substr(0, text.substr(0, 20).find('('));
    return text.starts_with('[') || text.starts_with('{') || text.starts_with('(') ||
           isOneOf(name, "array|np.array|numpy.array|tensor|c|list|dict|defaultdict|OrderedDict");
}

/// After a notebook's "Out[3]:".
std::string_view afterPrompt(std::string_view text) {
    const std::string_view rest = trim(text);
    return rest.starts_with("Out[") && contains(rest.substr(0, 12), "]:") ? trim(rest.substr(rest.find(':') + 1))
                                                                          : rest;
}

std::size_t lineOf(std::string_view text, std::string_view part) {
    return 1 + static_cast<std::size_t>(std::count(text.data(), part.data(), '\n'));
}

Literal listOf(const std::vector<std::string_view>& items, std::size_t line) {
    Literal list{.kind = Kind::List, .line = static_cast<std::uint32_t>(line)};
    for (const std::string_view item : items) {
        list.items.push_back({.line = list.line, .source = item});
    }
    return list;
}

bool isValue(std::string_view item) {
    return looksNumeric(item) || isMissing(item) || isEllipsis(item);
}

bool isListOfValues(const std::vector<std::string_view>& items) {
    return items.size() > 1 && std::ranges::all_of(items, isValue) && std::ranges::any_of(items, looksNumeric);
}

std::string_view asLabel(std::string_view text) {
    const std::size_t last = text.find_last_not_of(" \t:=<-");
    return last == std::string_view::npos ? "" : trim(text.substr(0, last + 1));
}

/// Collects labelled lists under the headings above them.
class ListTree {
public:
    void setHeading(std::string_view heading) { heading_ = heading; }

    void add(std::string_view label, Literal list) {
        if (label.empty()) {
            label = std::exchange(heading_, {});
        }
        const bool isTaken = !groups_.empty() && std::ranges::count(groups_.back().items, label, &Literal::key) > 0;
        if (groups_.empty() || !heading_.empty() || isTaken) {
            groups_.push_back({.kind = Kind::Object, .line = list.line, .key = std::exchange(heading_, {})});
        }
        list.key = label;
        groups_.back().items.push_back(std::move(list));
    }

    std::optional<Grid> grid() {
        if (groups_.size() <= 1) {
            return groups_.empty() ? std::nullopt : std::optional(tabulate(groups_.front()));
        }
        for (Literal& group : groups_) {
            if (group.key.empty()) {
                throw Refusal(codes::repeatedFold, "The same lists start again, with nothing to tell them apart.",
                              {"Put each model's name on a line above its lists."}, {.line = group.line});
            }
            const std::size_t colon = group.key.find(':');
            group.key = colon == std::string_view::npos ? group.key : trim(group.key.substr(colon + 1));
        }
        return tabulate({.kind = Kind::Object, .line = 1, .items = std::move(groups_)});
    }

private:
    std::vector<Literal> groups_;
    std::string_view heading_;
};

/// The number in R's "[12]" at the start of a line.
std::optional<std::size_t> vectorIndex(std::string_view line) {
    const std::size_t close = line.find_first_not_of("0123456789", 1);
    if (!line.starts_with('[') || close < 2 || close > 8 || line[close] != ']') {
        return std::nullopt;
    }
    return std::stoul(std::string(line.substr(1, close - 1)));
}

} // namespace

std::optional<Grid> readLiteral(std::string_view text) {
    const std::string_view start = afterPrompt(text);
    if (!startsLiteral(start) || vectorIndex(start)) {
        return std::nullopt;
    }
    LiteralParser parser(start, lineOf(text, start));
    Literal all{.kind = Kind::List, .line = static_cast<std::uint32_t>(parser.line())};
    while (parser.skipToNext() && startsLiteral(parser.rest())) {
        auto value = parser.value();
        if (!value && (start.starts_with('{') || trim(start.substr(1)).starts_with('{') || start.ends_with(','))) {
            throw Refusal(codes::damagedInput, "The JSON or Python text is damaged or cut short.",
                          {"Copy it again, from its first bracket to its last."}, {.line = parser.line()});
        }
        if (!value) {
            return std::nullopt;
        }
        all.items.push_back(std::move(*value));
    }
    // A log may start with "[INFO]", and a table with a dict in its first cell; after a real literal, the line ends.
    const std::string_view before(start.data(), parser.rest().data());
    const bool endsLine = parser.rest().empty() || contains(before.substr(before.find_last_not_of(" \t\n") + 1), '\n');
    if (!endsLine ||
        (all.items.front().kind == Kind::List && all.items.front().items.size() < 2 && !parser.rest().empty())) {
        return std::nullopt;
    }
    if (contains(parser.rest(), "\n{")) {
        throw Refusal(codes::damagedInput, "This line is not JSON like those around it.", {"Remove it."},
                      {.line = parser.line()});
    }
    return tabulate(all.items.size() == 1 ? all.items.front() : all);
}

std::optional<Grid> readLabelledLists(std::string_view text) {
    ListTree tree;
    std::size_t number = 0;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        std::size_t used = line.size();
        ++number;
        const std::size_t mark = std::min(line.find_first_of(":=["), line.find("<-"));
        const std::string_view label = asLabel(line.substr(0, mark));
        const std::size_t begin = mark == std::string_view::npos ? mark : line.find_first_not_of(":=<- \t", mark);
        const std::size_t start =
            begin != std::string_view::npos && begin > mark + 1 && line[begin - 1] == '-' && line[begin - 2] != '<'
                ? begin - 1
                : begin;
        const std::string_view content = line.substr(std::min(start, line.size()));
        if (foldMentionedIn(mark == std::string_view::npos ? line : label)) {
            return std::nullopt; // A log, in which a list holds one fold's inner scores.
        }
        LiteralParser parser(rest.substr(std::min(start, line.size())), number);
        auto value = startsLiteral(content) ? parser.value() : std::nullopt;
        const bool holdsScores =
            value && !value->items.empty() &&
            (value->kind == Kind::List ? value->items.size() > 1 : value->items.front().kind != Kind::Scalar);
        const auto isWord = [](const Literal& item) {
            return item.kind == Kind::Scalar && !isValue(item.source) && !isDigit(item.source.front());
        };
        if (holdsScores && (value->kind == Kind::Object || std::ranges::none_of(value->items, isWord))) {
            tree.add(label == "array(" ? "" : label, std::move(*value));
            used = std::min(rest.find('\n', static_cast<std::size_t>(parser.rest().data() - rest.data())), rest.size());
            number = parser.line();
        } else if (const auto items = listItems(content); items.size() > 2 && isListOfValues(items) && !label.empty()) {
            tree.add(label, listOf(items, number));
        } else if (!trim(line).empty() && (content.empty() || understand(label).topic == Topic::Model)) {
            tree.setHeading(asLabel(line));
        }
        rest.remove_prefix(std::min(used + 1, rest.size()));
    }
    return tree.grid();
}

std::optional<Grid> readRVectors(std::string_view text) {
    const auto startsVector = [](std::string_view line) {
        line = trim(line);
        return line.starts_with("[1] ") && isValue(split(trim(line.substr(4)), ' ').front());
    };
    if (std::ranges::none_of(sampleLines(text), startsVector)) {
        return std::nullopt;
    }
    Literal root{.kind = Kind::Object, .line = 1};
    GridInfo info;
    std::string_view name;
    std::size_t number = 0;
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        takePrinterRemark(line, ++number, info);
        const auto index = vectorIndex(line);
        if (!index) {
            name = line.starts_with('$') || line.starts_with("> ") ? trim(line.substr(1)) : name;
            continue;
        }
        if (*index == 1) {
            root.items.push_back(
                {.kind = Kind::List, .line = static_cast<std::uint32_t>(number), .key = std::exchange(name, {})});
        }
        if (root.items.empty() || *index != root.items.back().items.size() + 1) {
            throw Refusal("truncated_print",
                          cat("The vector goes on at value ", *index, ", so values before it were left out."),
                          {"Copy the whole vector."}, {.line = number});
        }
        std::ranges::move(listOf(listItems(line.substr(line.find(']') + 1)), number).items,
                          std::back_inserter(root.items.back().items));
    }
    // mean(x), printed under x.
    if (std::ranges::any_of(root.items, [](const Literal& list) { return list.items.size() > 1; })) {
        std::erase_if(root.items, [](const Literal& list) { return list.items.size() == 1; });
    }
    const bool unnamed = std::ranges::all_of(root.items, [](const Literal& list) { return list.key.empty(); });
    root.kind = unnamed ? Kind::List : Kind::Object;
    return tabulate(root.items.size() == 1 && unnamed ? root.items.front() : root);
}

std::optional<Grid> readPlainList(std::string_view text) {
    const std::string_view content = trim(text);
    if (contains(content, '\n') && !contains(content, ",\n")) {
        return std::nullopt;
    }
    const std::vector<std::string_view> items = listItems(content);
    if (!isListOfValues(items)) {
        return std::nullopt;
    }
    Grid grid;
    for (std::size_t index = 0; index < items.size(); ++index) {
        grid.startRow();
        grid.add(items[index].empty() ? "NA" : items[index], originAt(1, index + 1));
    }
    return grid;
}

} // namespace ncv
