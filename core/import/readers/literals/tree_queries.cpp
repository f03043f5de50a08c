#include "core/import/readers/literals/tree_queries.h"

#include "core/base/numbers.h"
#include "core/base/text.h"

namespace ncv {

bool isQuoted(std::string_view source) {
    return source.starts_with('"') || source.starts_with('\'');
}

bool isFractionLiteral(const Literal& node) {
    return isScalarLiteral(node) && contains(node.source, '.') && looksNumeric(literalText(node.source));
}

const Literal* memberWithKey(const Literal& object, std::string_view keys) {
    for (const Literal& member : object.items) {
        if (!member.key.empty() && isOneOf(lowerCase(literalText(member.key)), keys)) {
            return &member;
        }
    }
    return nullptr;
}

void dismissLiteral(Findings& findings, const Literal& node, OmissionReason reason, const std::string& label) {
    if (isScalarLiteral(node)) {
        if (node.source.find_first_of("0123456789") != std::string_view::npos) {
            findings.dismiss(reason, label, node.source, {.line = node.line});
        }
        return;
    }
    for (const Literal& item : node.items) {
        // A key may be a number too, such as a threshold.
        if (contains(item.key, '.')) {
            findings.dismiss(reason, label, item.key, {.line = item.line});
        }
        dismissLiteral(findings, item, reason, label);
    }
}

} // namespace ncv
