#pragma once

#include "core/base/omission.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/table/findings.h"

#include <string>
#include <string_view>

namespace ncv {

inline bool isScalarLiteral(const Literal& node) {
    return node.kind == Literal::Kind::Scalar;
}

bool isQuoted(std::string_view source);

/// A number with decimals, quoted or not.
bool isFractionLiteral(const Literal& node);

/// Null if the object has no such member. `keys` has bars between its alternatives, which are in lower case.
const Literal* memberWithKey(const Literal& object, std::string_view keys);

/// Gives one reason for all the numbers in and below the node, each on its own line.
void dismissLiteral(Findings& findings, const Literal& node, OmissionReason reason, const std::string& label);

} // namespace ncv
