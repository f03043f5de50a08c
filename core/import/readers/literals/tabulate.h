#pragma once

#include "core/import/readers/literals/literal_parser.h"
#include "core/table/grid.h"

namespace ncv {

/// Finds the scores in a tree of lists and objects, and lays them out under a header row. Keys that name models,
/// folds or repeats become columns; settings and summaries beside the scores are left out, each with its reason in the
/// findings.
Grid tabulate(Literal root);

} // namespace ncv
