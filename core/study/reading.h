#pragma once

#include "core/base/diagnostic.h"
#include "core/base/keywords.h"
#include "core/base/place.h"

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// Why a part of a source gave no scores.
enum class OmissionReason {
    Remark,
    Summary,
    Spread,
    Duration,
    NotAScore,
    Unrecognised,
    Unpaired,
    OtherTable,
    UsersChoice
};

template <>
struct Keywords<OmissionReason> {
    static constexpr std::array<std::string_view, 9> words{"remark",   "summary",     "spread",
                                                           "duration", "not_a_score", "unrecognised",
                                                           "unpaired", "other_table", "users_choice"};
};

/// A row, a column or a table of a source that is not in the study.
struct Omission {
    Place place;
    std::string text; ///< Its header, its label or its name.
    OmissionReason reason = OmissionReason::Unrecognised;
    bool operator==(const Omission&) const = default;
};

struct SourceRecord {
    std::string name;     ///< Without its folder, since a study is passed on to others.
    std::string encoding; ///< Empty for a workbook.
    bool operator==(const SourceRecord&) const = default;
};

/// How the scores came in. It tells of the import, so later edits leave it as it is. Empty for typed scores.
struct Reading {
    std::vector<SourceRecord> sources;
    std::vector<Omission> leftOut;
    std::vector<Diagnostic> notes;

    /// Adds what `other` has and this lacks.
    void merge(const Reading& other);
    bool operator==(const Reading&) const = default;
};

} // namespace ncv
