#pragma once

#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/observations.h"

namespace ncv::inline import {

/// Finds the scores in a tree of lists and objects. The keys above a fold give its address, and those below it the
/// labels of its values.
Observations tabulate(Literal root);

} // namespace ncv::inline import
