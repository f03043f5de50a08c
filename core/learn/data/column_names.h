#pragma once

#include <string>
#include <string_view>

// What the name of a data table's column suggests. None of it is acted on without a question.

namespace ncv::inline learn {

/// "patient", "subject number", "store_id": something that several rows may share.
bool namesUnit(std::string_view name);

/// "hospital_code", "site", "chest pain type".
bool namesCodes(std::string_view name);

/// "status", "died", "os_event".
bool namesEvent(std::string_view name);
bool namesCensoring(std::string_view name);

enum class TimeSense {
    None,
    AnyTime, ///< "time", "days".
    FollowUp ///< "futime", "os_months", "time to death".
};

TimeSense timeSenseOf(std::string_view name);

/// Whether `name` has every word that tells what `target` is: "bin_age" for "Age", "motor_UPDRS" for "total_UPDRS".
bool isNamedAfter(std::string_view name, std::string_view target);

/// Equal for spellings of one category: in other capitals, with other spaces, or as M, F, Y and N.
std::string categoryKey(std::string_view level);

} // namespace ncv::inline learn
