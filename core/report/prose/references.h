#pragma once

#include "core/report/report.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// A sentence cites a work by its first author and its year. The references are found in the text, so none can be
// missed.

namespace ncv::inline report {

/// In alphabetical order.
std::vector<std::string> worksCitedIn(std::string_view text);
std::vector<std::string> worksCitedIn(std::span<const Block> blocks);

/// A .bib file of the works that the blocks cite.
std::string toBibtex(std::span<const Block> blocks);

/// The works under their heading. Empty if there are none.
std::vector<Block> referenceBlocks(std::vector<std::string> cited);

} // namespace ncv::inline report
