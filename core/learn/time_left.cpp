#include "core/learn/time_left.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string_view>

namespace ncv::inline learn {

std::string TimeLeft::textAt(double share) const {
    return timeLeftText(share, secondsSoFar());
}

std::string timeLeftText(double share, double seconds) {
    return share <= 0 || seconds < 1 ? "" : cat("about ", roughDuration(seconds * (1 - share) / share), " left");
}

std::string roughDuration(double seconds) {
    constexpr double minute = 60;
    const auto about = [](double amount, std::string_view unit) {
        return counted(static_cast<std::size_t>(std::ceil(amount)), unit);
    };
    if (seconds < minute) {
        return about(std::max(std::ceil(seconds / 5), 1.0) * 5, "second");
    }
    return seconds < 2 * minute * minute ? about(seconds / minute, "minute") : about(seconds / minute / minute, "hour");
}

} // namespace ncv::inline learn
