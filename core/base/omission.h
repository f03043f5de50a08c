#pragma once

#include "core/base/place.h"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ncv {

/// Why a part of a source gave no scores.
enum class OmissionReason {
    Remark, ///< A title, a footnote or other prose
    Summary,
    Spread,
    Duration,
    NotAScore,
    Unrecognised,
    Unpaired,
    OtherTable,
    UsersChoice,
    Progress,   ///< Epochs, batches or boosting rounds on the way to a fold's score
    Setting,    ///< Part of a configuration
    Repetition, ///< Scores that were read elsewhere in the source
    PerClass,
    Hidden,   ///< Hidden or struck out, and so not meant to be read
    Footnote, ///< A mark beside a number
    Empty,
    Training,     ///< A score on training rows that belongs to no fold
    UnlikeScores, ///< Fractions that no reader explained, far from the scores in size
    Incidental    ///< Whole numbers that no reader explained, such as those of dates and headings
};

constexpr auto keywordsOf(OmissionReason /*any*/) {
    return std::to_array<std::string_view>({"remark", "summary", "spread", "duration", "not_a_score", "unrecognised",
                                            "unpaired", "other_table", "users_choice", "progress", "setting",
                                            "repetition", "per_class", "hidden", "footnote", "empty", "training",
                                            "unlike_scores", "incidental"});
}

/// Both ends are included.
struct LineRange {
    std::size_t first = 0;
    std::size_t last = 0;

    bool holds(std::size_t line) const { return line >= first && line <= last; }
    bool operator==(const LineRange&) const = default;
};

/// Parts of a source that are not in the study, and have one name and one reason.
struct Omission {
    Place place;      ///< Where the first part stands.
    std::string text; ///< The parts' header, label or name.
    OmissionReason reason = OmissionReason::Unrecognised;
    std::size_t numbers = 0;
    std::optional<LineRange> lines; ///< Where the parts' numbers stand.

    bool operator==(const Omission&) const = default;
};

} // namespace ncv
