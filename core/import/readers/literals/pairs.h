#pragma once

#include "core/import/readers/literals/literal_parser.h"

namespace ncv::inline import {

/// Makes an object of each list of pairs in the tree, if they are a fold with its score, as in [(1, 0.8), (2, 0.9)], or
/// a name with its list, as in [("svm", [0.8, 0.9])].
void turnPairsIntoMembers(Literal& node);

/// Makes an object of the list in OrderedDict([('a', 1), ('b', 2)]).
Literal objectOfPairs(Literal list);

} // namespace ncv::inline import
