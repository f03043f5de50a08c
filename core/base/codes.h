#pragma once

// The codes of diagnostics that several files raise, or that a caller tells apart. Others stand where they are raised.
namespace ncv::codes {

constexpr const char* bestEpoch = "best_epoch";
constexpr const char* bestIteration = "best_iteration";
constexpr const char* cancelled = "cancelled";
constexpr const char* damagedInput = "damaged_input";
constexpr const char* gridEdge = "grid_edge";
constexpr const char* invalidCell = "invalid_cell";
constexpr const char* noScores = "no_scores";
constexpr const char* onlySummaries = "only_summaries";
constexpr const char* pastLimit = "past_limit";
constexpr const char* repeatedFold = "repeated_fold";
constexpr const char* tableOfCases = "table_of_cases";
constexpr const char* unexplainedNumbers = "unexplained_numbers";
constexpr const char* unknownName = "unknown_name";

} // namespace ncv::codes
