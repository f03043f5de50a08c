#pragma once

#include "core/import/readers/literals/key_kinds.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/records.h"
#include "core/table/findings.h"

#include <unordered_set>

namespace ncv {

/// The objects that were each read as the record of one fold.
using FoldRecords = std::unordered_set<const Literal*>;

/// Gives a reason for each number of the tree that is not in `records`, going by its keys and its place. Numbers that
/// may be the scores of folds get none, so that the audit asks about them.
void explainLeftovers(const Literal& root, const Records& records, const FoldRecords& folds, KeyCache& keys,
                      Findings& findings);

} // namespace ncv
