#pragma once

#include "core/import/readers/literals/literal_parser.h"

#include <deque>
#include <optional>
#include <string>
#include <string_view>

// Texts that are one tree of lists and objects.

namespace ncv::inline import {

/// JSON, JSON Lines or Python's values. The tree points into the text. Refuses one that is damaged.
std::optional<Literal> literalTreeOf(std::string_view text);

/// The tree points into `texts`. Absent unless the YAML nests, since any line with a colon is YAML too.
std::optional<Literal> yamlTreeOf(std::string_view text, std::deque<std::string>& texts);

/// A line such as "runs.svm.auc[0] = 0.81" for each leaf. Absent if the text is no tree.
std::optional<std::string> leavesOf(std::string_view text);

} // namespace ncv::inline import
