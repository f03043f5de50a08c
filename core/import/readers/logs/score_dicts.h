#pragma once

#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/logs/log_line.h"

#include <string>
#include <vector>

namespace ncv {

/// The values of a dict of results, such as {'acc': 0.84} or {'svm': {'acc': 0.84}}, with their labels but no topics.
/// Empty for any other dict, such as one of hyperparameters. `heading` is the words before it, such as "Test results".
std::vector<LabelledValue> resultsInDict(const Literal& dict, const std::string& heading, NameCache& meaning);

} // namespace ncv
