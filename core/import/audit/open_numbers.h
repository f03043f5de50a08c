#pragma once

#include "core/base/omission.h"
#include "core/import/audit/ledger.h"
#include "core/import/audit/score_profile.h"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace ncv::inline import {

// Judges the numbers that no cell holds and no reader has dismissed.

/// The tokens that make one number as its writer meant it: "0,85" is two, and "2,099,574" three.
struct OpenNumber {
    std::size_t first = 0;
    std::size_t count = 1;
    std::string text;
    std::optional<OmissionReason> reason; ///< Why it is no fold's score. Absent if it may well be one.
};

struct OpenNumberContext {
    std::vector<ScoreProfile> profiles; ///< One for each study that was read.
    bool mayHaveDecimalCommas = true;
};

/// The ledger's open numbers in order, each with the reason that arithmetic, its size or its words give.
std::vector<OpenNumber> judgeOpenNumbers(const Ledger& ledger, const OpenNumberContext& context);

} // namespace ncv::inline import
