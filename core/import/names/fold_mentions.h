#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline import {

/// A fold, and perhaps a repeat, that are named in a text such as "Fold3.Rep2" or "fold_1_auc".
struct FoldMention {
    std::string repeat;
    std::string fold;
    std::string rest; ///< The other words of the text, such as "auc".
};

std::optional<FoldMention> foldMentionedIn(std::string_view text);

/// "Repeat3", "rep 3".
bool namesRepeat(std::string_view text);

/// Whether the text numbers a repeat, a seed or a run: "Repeat3", "seed_42", "run 2".
bool numbersRepeat(std::string_view text);
/// "1", "Fold 1" or "Fold1.Rep2".
bool isFoldLabel(std::string_view text);

} // namespace ncv::inline import
