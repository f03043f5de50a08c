#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/literals/records.h"

#include <optional>
#include <string>
#include <vector>

namespace ncv {

/// A member of an object that is itself a table.
struct Branch {
    const Literal* member = nullptr;
    std::string key;
    Records records;
};

/// How surely the records under `key` are scores.
enum class ScoreEvidence { None, Fractions, Named };
ScoreEvidence scoreEvidence(const std::string& key, const Records& records, NameCache& meaning);

/// Makes one table of an object's branches: one below another if they are models, otherwise side by side.
/// Absent if none holds scores.
std::optional<Records> joinBranches(std::vector<Branch>& branches, NameCache& meaning);

} // namespace ncv
