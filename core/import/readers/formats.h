#pragma once

#include "core/import/read_options.h"
#include "core/import/readers/observations.h"
#include "core/table/grid.h"

#include <span>
#include <string_view>
#include <vector>

namespace ncv::inline import {

/// How a reader knows a text for its own.
enum class Evidence {
    Layout, ///< Only by its looks, which a text of another format may share.
    Syntax  ///< By marks that nothing else has: tags, braces, rules.
};

/// A reader has either `readTables` or `observe`. The function gives nothing if the text is not of its kind, and
/// refuses if it is but is damaged.
struct TextReader {
    TextFormat format = TextFormat::Delimited;
    Evidence evidence = Evidence::Layout;
    std::vector<Grid> (*readTables)(std::string_view text) = nullptr;
    Observations (*observe)(std::string_view text) = nullptr;
    bool isMarkup = false; ///< Much of the text is not meant to be seen.
};

/// Every reader is asked, and their order does not matter.
std::span<const TextReader> allReaders();

} // namespace ncv::inline import
