#include "core/base/codes.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/list_syntax.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/tabulate.h"
#include "core/import/readers/readers.h"
#include "core/table/grid.h"
#include "core/table/number_lists.h"

#include <algorithm>
#include <optional>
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

/// Collects labelled lists in groups, under the headings above them.
class ListGroups {
public:
    void setHeading(std::string_view heading) { heading_ = heading; }

    /// A list without a label takes the heading for one. A new heading or a repeated label starts a group.
    void add(std::string_view label, Literal list) {
        if (label.empty()) {
            label = std::exchange(heading_, {});
        }

        if (groups_.empty() || !heading_.empty() || lastGroupHas(label)) {
            groups_.push_back({.kind = Kind::Object, .line = list.line, .key = heading_});
            heading_ = {};
        }
        list.key = label;
        groups_.back().items.push_back(std::move(list));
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
            if (group.key.empty()) {
                throw Refusal(codes::repeatedFold, "The same lists start again, with nothing to tell them apart.",
                              {"Put each model's name on a line above its lists."}, {.line = group.line});
            }
            // The heading "Model: SVM" names the group "SVM".
            const std::size_t colon = group.key.find(':');
            if (colon != std::string_view::npos) {
                group.key = trim(group.key.substr(colon + 1));
            }
        }
        return tabulate({.kind = Kind::Object, .line = 1, .items = std::move(groups_)});
    }

private:
    bool lastGroupHas(std::string_view label) const {
        return std::ranges::count(groups_.back().items, label, &Literal::key) > 0;
    }

    std::vector<Literal> groups_;
    std::string_view heading_;
};

/// Takes a line with no bracketed list: a list without brackets, a heading, or something to ignore.
void takeUnbracketedLine(ListGroups& groups, std::string_view line, const LabelAndContent& parts, std::size_t number) {
    constexpr std::size_t fewestItems = 3; // Two numbers could be a mean and its spread.
    const std::vector<std::string_view> items = listItems(parts.content);
    if (items.size() >= fewestItems && isListOfValues(items) && !parts.label.empty()) {
        groups.add(parts.label, listOfScalars(items, number));
        return;
    }

    if (trim(line).empty()) {
        return;
    }
    if (parts.content.empty() || understand(parts.label).topic == Topic::Model) {
        groups.setHeading(asLabel(line));
    }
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
    std::size_t number = 0;
    for (std::string_view rest = text; !rest.empty(); rest = afterFirstLine(rest)) {
        ++number;
        const std::string_view line = rest.substr(0, rest.find('\n'));
        const LabelAndContent parts = splitAtLabel(line);
        const std::string_view beforeContent = parts.hasSeparator ? parts.label : line;
        if (foldMentionedIn(beforeContent)) {
            return std::nullopt; // A log, in which a list holds one fold's inner scores.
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
            number = parser.line();
        } else {
            takeUnbracketedLine(groups, line, parts, number);
        }
    }
    return groups.grid();
}

} // namespace ncv
