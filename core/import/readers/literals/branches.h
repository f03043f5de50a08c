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
    bool keyIsHeading = false;
    bool keyIsModel = false; ///< Its content shows that it is, whatever its words say: "config_a".
    Records records;
};

/// How sure it is that some records hold scores, from the weakest evidence to the strongest.
enum class ScoreEvidence {
    None,
    Fractions, ///< A column has numbers with decimals, and its name does not rule out a score.
    Named      ///< A column of numbers is named like a score.
};

/// The evidence for the records that stand under `key`.
ScoreEvidence scoreEvidence(const std::string& key, const Records& records, NameCache& meaning);

/// Makes one table of an object's branches: one below another if they are models, otherwise side by side.
/// Absent if none holds scores.
std::optional<Records> joinBranches(std::vector<Branch>& branches, NameCache& meaning);

} // namespace ncv
