#include "core/import/readers/literals/trees.h"

#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace ncv::inline import {
namespace {

using Kind = Literal::Kind;

bool isPairLiteral(const Literal& item) {
    return item.kind == Kind::List && item.items.size() == 2 && item.items.front().isScalar();
}

bool listsKeysWithValues(const Literal& list) {
    if (list.kind != Kind::List || list.items.size() < 2 || !std::ranges::all_of(list.items, isPairLiteral)) {
        return false;
    }
    std::set<std::string_view> keys;
    bool hasContent = false;
    for (const Literal& pair : list.items) {
        const std::string_view key = pair.items[0].source;
        const Literal& value = pair.items[1];
        const bool isFold = !contains(key, '.') && isFoldLabel(literalText(key));
        // Folds may recur, in repeats.
        const bool isNewName =
            contains("'\"", key.front()) && (value.isFraction() || !value.isScalar()) && keys.insert(key).second;
        if (!isFold && !isNewName) {
            return false;
        }
        // Pairs of whole numbers are more likely a confusion matrix.
        hasContent = hasContent || value.isFraction() || !value.isScalar();
    }
    return hasContent;
}

} // namespace

Literal objectOfPairs(Literal list) {
    for (Literal& pair : list.items) {
        if (pair.kind == Kind::List && pair.items.size() == 2) {
            Literal member = std::move(pair.items[1]);
            member.key = pair.items[0].source;
            pair = std::move(member);
        }
    }
    list.kind = Kind::Object;
    return list;
}

void turnPairsIntoMembers(Literal& node) {
    if (listsKeysWithValues(node)) {
        node = objectOfPairs(std::move(node));
    }
    for (Literal& item : node.items) {
        turnPairsIntoMembers(item);
    }
}

} // namespace ncv::inline import
