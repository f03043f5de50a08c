#include "core/import/pointing/pattern.h"

#include "core/base/codes.h"
#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/readers/logs/masked_line.h"

#include <algorithm>

namespace ncv::inline import {
namespace {

constexpr std::size_t mostPatterns = 100;
constexpr std::size_t longestPattern = 1000;
constexpr std::string_view anySpaces = R"([\s\x{A0}])";

[[noreturn]] void refusePattern(std::string_view pattern, std::string_view fault, std::string advice) {
    throw Refusal("invalid_pattern", cat("The pattern \"", pattern.substr(0, longestPattern), "\" ", fault, "."),
                  {std::move(advice)});
}

std::optional<PatternSlot> slotNamed(std::string_view name) {
    const std::size_t colon = std::min(name.find(':'), name.size());
    PatternSlot slot{.isList = contains(name, '*')};
    slot.metric = trim(replaceAll(name.substr(std::min(colon + 1, name.size())), "*", ""));
    const std::optional<Role> role = fromKeyword<Role>(lowerCase(trim(replaceAll(name.substr(0, colon), "*", ""))));
    if (!role || role == Role::Ignore || *role > Role::DataSet ||
        (!isScore(*role) && (slot.isList || colon < name.size()))) {
        return std::nullopt;
    }
    slot.role = *role;
    return slot;
}

std::string numberExpression(DecimalMark mark) {
    const std::string_view digits =
        mark == DecimalMark::Point ? R"(\d{1,3}(?:,\d{3})+\.\d+|\d+\.?\d*|\.\d+)" : R"(\d+(?:,\d+)?)";
    return cat(R"((?:[-+−]?(?:)", digits, R"()(?:[eE][-+]?\d+)?(?: ?%)?|\b(?:nan|NaN|NA|None|null)\b))");
}

std::string expressionOf(const PatternSlot& slot, bool isLast, DecimalMark mark) {
    const std::string number = numberExpression(mark);
    if (slot.isList) {
        const std::string item = cat(R"((?:np\.\w+\()", number, R"(\)|)", number, ")");
        return cat(anySpaces, "*(", item, R"((?:[\s,;]+)", item, ")*)", anySpaces, "*");
    }
    if (isScore(slot.role) || slot.role == Role::Size) {
        return cat(anySpaces, "*(", slot.role == Role::Size ? R"(\d{1,3}(?:,\d{3})+\b|\d+)" : number, ")");
    }
    return isLast ? R"((\s*\S.*))" : R"((\s*\S.*?))";
}

} // namespace

std::string PatternSlot::text() const {
    return cat("{", keyword(role), isList ? "*" : "", metric.empty() ? "" : ":", metric, "}");
}

Pattern::Pattern(std::string_view text, DecimalMark mark) : text_(text) {
    if (text.size() > longestPattern) {
        refusePattern(text, "is too long", "Keep only the part of the line around the scores.");
    }
    std::string expression;
    std::string_view rest = trim(text);
    // What follows the last slot may be nothing, so the space before it need not be there.
    rest = rest.ends_with(" {}") ? trim(rest.substr(0, rest.size() - 2)) : rest;
    const bool mayGoOn = rest.size() < trim(text).size();
    while (!rest.empty()) {
        const std::size_t close = rest.find('}');
        std::size_t length = 1;
        if (rest.starts_with("{{") || rest.starts_with("}}")) {
            expression += cat("\\", rest.front());
            length = 2;
        } else if (isSpace(rest.front())) {
            expression += cat(anySpaces, "+");
            length = rest.find_first_not_of(" \t\n\v\f\r");
        } else if (rest.front() != '{') {
            expression += RE2::QuoteMeta(pieceOf(rest.substr(0, 1)));
        } else if (close == std::string_view::npos) {
            refusePattern(text, "has a brace that does not close", "Write {{ to match a brace in the line.");
        } else if (const std::string_view name = rest.substr(1, close - 1); isOneOf(name, "^|$|#") || name.empty()) {
            expression += name == "^"   ? R"(^\s*)"
                          : name == "$" ? R"(\s*$)"
                          : name == "#" ? numberExpression(mark)
                                        : ".*?";
            length = close + 1;
        } else if (const std::optional<PatternSlot> slot = slotNamed(name)) {
            length = close + 1;
            const bool isLast = length == rest.size();
            expression += isLast && mayGoOn && !isScore(slot->role) ? R"((\S+))" : expressionOf(*slot, isLast, mark);
            slots_.push_back(*slot);
        } else {
            refusePattern(text, cat("has the unknown slot {", name, "}"),
                          "The slots are {outer}, {inner}, {train}, {size}, {model}, {metric}, {dataset}, {repeat}, "
                          "{fold}, {params} and {}.");
        }
        rest.remove_prefix(length);
    }

    expression_ = std::make_shared<RE2>(expression, RE2::Quiet);
    if (slots_.empty() || !expression_->ok()) {
        refusePattern(text, "has no slot that reads a value", "Put {outer} where the score stands.");
    }
}

bool Pattern::has(Role role) const {
    return contains(slots_, role, &PatternSlot::role);
}

std::optional<std::vector<Capture>> Pattern::match(std::string_view line) const {
    std::vector<re2::StringPiece> groups(slots_.size() + 1);
    if (!expression_->Match(pieceOf(line), 0, line.size(), RE2::UNANCHORED, groups.data(),
                            static_cast<int>(groups.size()))) {
        return std::nullopt;
    }
    return transformed(indices(slots_.size()), [&](std::size_t index) {
        return Capture{slots_[index], trim({groups[index + 1].data(), groups[index + 1].size()})};
    });
}

std::vector<Pattern> compiled(const std::vector<std::string>& patterns, std::string_view text) {
    if (patterns.size() > mostPatterns) {
        throw Refusal(codes::pastLimit, cat("There are more than ", mostPatterns, " patterns, which is the limit."));
    }
    const DecimalMark mark = decimalMarkOfLog(text);
    return transformed(patterns, [&](const std::string& pattern) { return Pattern(pattern, mark); });
}

} // namespace ncv::inline import
