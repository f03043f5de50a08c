#pragma once

#include "core/import/readers/literals/key_kinds.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/table/findings.h"

#include <set>
#include <string>

namespace ncv {

/// Takes out of the tree whatever is surely not folds, though it may have their shape: values for each class, curves,
/// predictions, scores by epoch. Their numbers are dismissed in `findings`. Refuses an object that has a key twice.
/// Returns the keys of lists that stay, though they may run over classes.
std::set<std::string> pruneLiteral(Literal& root, KeyCache& keys, Findings& findings);

} // namespace ncv
