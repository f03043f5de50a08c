#include "core/table/markup/css.h"

#include "core/base/text.h"

#include <vector>

namespace ncv::inline table {
namespace {

/// Bounds the work for each element, whatever the style sheet holds.
constexpr std::size_t longestDeclarations = 2000;

std::string withoutComments(std::string_view css) {
    std::string kept;
    for (std::size_t at = css.find("/*"); at != std::string_view::npos; at = css.find("/*")) {
        kept += css.substr(0, at);
        const std::size_t end = css.find("*/", at + 2);
        css = end == std::string_view::npos ? std::string_view() : css.substr(end + 2);
    }
    kept += css;
    // Office wraps its rules in the marks of an HTML comment, which CSS ignores.
    return replaceAll(replaceAll(kept, "<!--", ""), "-->", "");
}

} // namespace

Appearance appearanceOf(std::string_view declarations) {
    const std::string lowered = lowerCase(declarations);
    std::map<std::string_view, std::string_view> values;
    for (const std::string_view declaration : split(lowered, ';')) {
        const std::size_t colon = declaration.find(':');
        if (colon != std::string_view::npos) {
            const std::string_view value = declaration.substr(colon + 1);
            values[trim(declaration.substr(0, colon))] = trim(value.substr(0, value.find('!')));
        }
    }

    if (values["display"] == "none") {
        return {.style = TextStyle::Hidden, .takesNoRoom = true};
    }
    if (isOneOf(values["visibility"], "hidden|collapse") || values["opacity"] == "0") {
        return {.style = TextStyle::Hidden};
    }
    if (contains(values["text-decoration"], "line-through") ||
        contains(values["text-decoration-line"], "line-through")) {
        return {.style = TextStyle::Struck};
    }
    if (values["vertical-align"] == "super" || values["mso-special-character"] == "footnote") {
        return {.style = TextStyle::Raised};
    }
    if (values["vertical-align"] == "sub") {
        return {.style = TextStyle::Lowered};
    }
    return {};
}

void StyleSheet::addRules(std::string_view css) {
    const std::string text = withoutComments(css);
    std::size_t depth = 0;
    std::size_t ruleStart = 0;
    std::size_t blockStart = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '{' && depth++ == 0) {
            blockStart = at;
        } else if (text[at] == '}' && depth > 1) {
            --depth;
        } else if (text[at] == '}' && depth == 1) {
            depth = 0;
            // A block such as @media is taken whole, and matches no element.
            const std::string_view all = text;
            addRule(all.substr(ruleStart, blockStart - ruleStart), all.substr(blockStart + 1, at - blockStart - 1));
            ruleStart = at + 1;
        }
    }
}

void StyleSheet::addRule(std::string_view selectors, std::string_view declarations) {
    const std::string_view bounded = declarations.substr(0, longestDeclarations);
    const std::string lowered = lowerCase(bounded);
    if (appearanceOf(bounded).style == TextStyle::Plain && !contains(lowered, "display")) {
        return;
    }
    for (const std::string_view selector : split(selectors, ',')) {
        std::string& known = bySelector_[std::string(trim(selector))];
        if (known.size() < longestDeclarations) {
            known += cat(bounded, ";");
        }
    }
}

std::string StyleSheet::declarationsFor(std::string_view element, std::string_view classes, std::string_view id) const {
    if (bySelector_.empty()) {
        return {};
    }
    std::vector<std::string> selectors;
    for (const std::string_view name : split(classes, ' ')) {
        selectors.push_back(cat(".", name));
        selectors.push_back(cat(element, ".", name));
    }
    selectors.push_back(cat("#", id));

    std::string declarations;
    for (const std::string& selector : selectors) {
        const auto found = bySelector_.find(selector);
        if (found != bySelector_.end() && declarations.size() < longestDeclarations) {
            declarations += found->second;
        }
    }
    return declarations;
}

} // namespace ncv::inline table
