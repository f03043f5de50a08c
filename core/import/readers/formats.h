#pragma once

#include "core/import/read_options.h"
#include "core/table/grid.h"

#include <span>
#include <string_view>
#include <vector>

namespace ncv {

/// How a reader knows a text for its own.
enum class Evidence {
    Layout, ///< Only by its looks, which a text of another format may share.
    Syntax  ///< By marks that nothing else has: tags, braces, rules.
};

struct TextReader {
    TextFormat format = TextFormat::Delimited;
    Evidence evidence = Evidence::Layout;
    /// Gives nothing if the text is not of its kind, and refuses if it is but is damaged.
    std::vector<Grid> (*read)(std::string_view text) = nullptr;
    bool isMarkup = false; ///< Much of the text is not meant to be seen.
};

/// Every reader is asked, and their order does not matter.
std::span<const TextReader> allReaders();

/// The ways to read a log that has only epochs. Which of them is right, only the user can say.
std::span<const TextReader> epochReaders();

/// Whether the text starts as a delimited table whose rows are equally wide and each have a number.
bool startsAsPlainTable(std::string_view text);

} // namespace ncv
