#pragma once

#include "core/learn/data/encoded_data.h"
#include "core/study/plan/run_record.h"

#include <vector>

namespace ncv::inline learn {

/// Completes the codings of the numbers.
void findMediansAndSpreads(EncodedData& data);

/// Who was studied: a line that counts the rows, one for a numeric target, and then the first few dozen columns.
std::vector<CaseLine> caseLinesOf(const EncodedData& data, const std::string& target);

} // namespace ncv::inline learn
