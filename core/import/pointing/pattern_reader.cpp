#include "core/import/pointing/pattern_reader.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/pointing/pattern.h"
#include "core/import/readers/literals/trees.h"
#include "core/import/readers/logs/line_template.h"
#include "core/import/readers/logs/masked_line.h"
#include "core/study/fold_labels.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace ncv::inline import {
namespace {

/// All that the patterns took from one line.
struct MatchedLine {
    LogicalLine line;
    std::vector<Capture> captures;

    bool hasScore() const {
        return std::ranges::any_of(captures, [](const Capture& any) { return isScore(any.slot.role); });
    }
    bool heads(Role role) const {
        return !hasScore() && std::ranges::any_of(captures, [&](const Capture& any) { return any.slot.role == role; });
    }
};

/// If scores come before the first name, and none after the last, each name closes its scores. It is then moved above
/// them, with a doubt.
std::optional<Diagnostic> liftClosingNames(std::vector<MatchedLine>& lines, Role role) {
    const auto heads = [&](const MatchedLine& line) { return line.heads(role); };
    const auto first = std::ranges::find_if(lines, heads);
    const auto afterLast = std::find_if(lines.rbegin(), lines.rend(), heads).base();
    if (first == lines.end() || std::ranges::none_of(lines.begin(), first, &MatchedLine::hasScore) ||
        std::ranges::any_of(afterLast, lines.end(), &MatchedLine::hasScore)) {
        return std::nullopt;
    }

    const Place place{.line = first->line.number};
    for (auto begin = lines.begin(); begin != afterLast;) {
        const auto name = std::find_if(begin, afterLast, heads);
        std::rotate(begin, name, name + 1);
        begin = name + 1;
    }
    return Diagnostic::question("names_below_scores",
                                "No score follows the last name, so each name was given to the scores above it.", {},
                                place);
}

class PatternReader {
public:
    void take(const MatchedLine& matched) {
        const auto& [line, captures] = matched;
        Said own = said_;
        for (const Capture& capture : captures) {
            if (!isScore(capture.slot.role)) {
                own[capture.slot.role] = {std::string(capture.text), originAt(line.number, 0)};
            }
        }
        if (!matched.hasScore()) {
            if (matched.heads(Role::Fold)) {
                unscored_.push_back(own[Role::Fold]);
            }
            said_ = std::move(own);
            result_.findings.dismissLine(OmissionReason::Incidental, "", line.number);
            return;
        }

        for (const Capture& capture : captures) {
            if (!isScore(capture.slot.role)) {
                continue;
            }
            const Quantity quantity{capture.slot.metric.empty() ? own[Role::Metric].text : capture.slot.metric,
                                    capture.slot.role};
            if (!capture.slot.isList) {
                addScore(own, quantity, capture.text, line.numberOf(capture.text));
                continue;
            }
            std::size_t fold = 0;
            for (const std::string_view item : itemsOf(capture.text)) {
                own[Role::Fold].text = cat(++fold);
                addScore(own, quantity, item, line.numberOf(item));
            }
        }
    }

    Observations finish() {
        const std::optional<std::int64_t> last = labelNumber(lastScore_.first.fold);
        if (last && !unscored_.empty() && labelNumber(unscored_.back().text) == *last + 1) {
            addFailed(unscored_.back(), lastScore_.first, lastScore_.second);
        }
        result_.areOfEpochs = recursWithinFold_ == std::set{true};
        return std::move(result_);
    }

private:
    using Said = std::map<Role, Excerpt>;

    struct SeriesSoFar {
        std::size_t rows = 0;
        std::size_t visit = 0;
    };

    /// A fold with a heading but no score has failed.
    void addFailed(const Excerpt& fold, Address address, const Quantity& quantity) {
        address.fold = fold.text;
        if (series_.try_emplace({address, quantity}, SeriesSoFar{.rows = 1}).second) {
            result_.add(address, quantity, "", fold.origin.line);
            result_.findings.questions.push_back(Diagnostic::question(
                "fold_without_score", "No pattern finds a score of this fold, so it was counted as failed.", {},
                {.line = fold.origin.line}));
        }
    }

    void addScore(Said& said, const Quantity& quantity, std::string_view score, std::size_t line) {
        const Address address{said[Role::DataSet].text, said[Role::Model].text, said[Role::Repeat].text,
                              said[Role::Fold].text};
        if (quantity.role == Role::Outer) {
            // Earlier headings may be those of a model that the patterns do not take.
            const std::optional<std::int64_t> number = labelNumber(address.fold);
            const std::vector<Excerpt> headings = std::exchange(unscored_, {});
            if (number && headings.size() > 1 && labelNumber(headings.rbegin()[1].text) == *number - 1) {
                addFailed(headings.rbegin()[1], address, quantity);
            }
            lastScore_ = {address, quantity};
        }
        visit_ += std::exchange(fold_, address.fold) == address.fold ? 0U : 1U;
        SeriesSoFar& series = series_[{address, quantity}];
        if (series.rows > 0 && !address.fold.empty()) {
            recursWithinFold_.insert(series.visit == visit_);
        }
        const std::size_t row = series.rows;
        series = {row + 1, visit_};
        result_.add(address, quantity, score, line);

        for (const Role role : {Role::Size, Role::Params}) {
            const Excerpt& value = said[role];
            std::size_t& rows = series_[{address, {.role = role}}].rows;
            if (!value.text.empty() && rows <= row) {
                result_.add(address, {.role = role}, value.text, value.origin.line, row);
                rows = row + 1;
            }
        }
    }

    Said said_;                     ///< By the lines without a score.
    std::vector<Excerpt> unscored_; ///< The folds' headings since the last outer score.
    std::pair<Address, Quantity> lastScore_;
    std::string fold_;
    std::size_t visit_ = 0; ///< Rises whenever the fold changes.
    std::map<std::pair<Address, Quantity>, SeriesSoFar> series_;
    std::set<bool> recursWithinFold_;
    Observations result_;
};

bool anyLineMatches(std::string_view text, const std::vector<std::string>& patterns) {
    const std::vector<Pattern> all = compiled(patterns, text);
    return std::ranges::any_of(logicalLinesOf(text), [&](const LogicalLine& line) {
        return std::ranges::any_of(all, [&](const Pattern& pattern) { return pattern.match(line.text).has_value(); });
    });
}

} // namespace

std::string textForPatterns(std::string_view text, const std::vector<std::string>& patterns) {
    std::optional<std::string> leaves = leavesOf(text);
    return leaves && (anyLineMatches(*leaves, patterns) || !anyLineMatches(text, patterns)) ? std::move(*leaves)
                                                                                            : std::string(text);
}

Observations readByPatterns(std::string_view text, const std::vector<std::string>& patterns) {
    const std::vector<Pattern> all = compiled(patterns, text);
    std::set<const Pattern*> matching;
    std::vector<MatchedLine> lines;
    for (const LogicalLine& line : logicalLinesOf(text)) {
        refuseIfCancelled();
        std::vector<Capture> captures;
        for (const Pattern& pattern : all) {
            for (Capture& capture : pattern.match(line.text).value_or(std::vector<Capture>())) {
                matching.insert(&pattern);
                // Two patterns may take one number.
                if (std::ranges::none_of(
                        captures, [&](const Capture& other) { return other.text.data() == capture.text.data(); })) {
                    captures.push_back(std::move(capture));
                }
            }
        }
        if (!captures.empty()) {
            lines.push_back({line, std::move(captures)});
        }
    }

    for (const Pattern& pattern : all) {
        if (!matching.contains(&pattern)) {
            throw Refusal("pattern_unmatched", cat("The pattern \"", pattern.text(), "\" matches no line."),
                          {"Copy a line exactly, capitals included, and put slots such as {outer} where it varies."});
        }
    }
    if (std::ranges::none_of(all, [](const Pattern& pattern) { return pattern.has(Role::Outer); })) {
        throw Refusal(codes::noScores, "No pattern has an outer score.", {"Put {outer} where the score is."});
    }
    std::vector<Diagnostic> doubts;
    for (const Role role : {Role::Fold, Role::Model, Role::DataSet}) {
        appendIfAny(doubts, liftClosingNames(lines, role));
    }
    PatternReader reader;
    std::ranges::for_each(lines, [&](const MatchedLine& line) { reader.take(line); });
    Observations observations = reader.finish();
    append(observations.findings.questions, std::move(doubts));
    return observations;
}

} // namespace ncv::inline import
