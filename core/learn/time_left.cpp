#include "core/learn/time_left.h"

#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>

namespace ncv {

std::string TimeLeft::textAt(double share) const {
    return timeLeftText(share, secondsSoFar());
}

std::string timeLeftText(double share, double seconds) {
    constexpr double minute = 60;
    if (share <= 0 || seconds < 1) {
        return "";
    }
    const double left = seconds * (1 - share) / share;
    const auto about = [](double amount, std::string_view unit) {
        return cat("about ", counted(static_cast<std::size_t>(std::ceil(amount)), unit), " left");
    };
    if (left < minute) {
        return about(std::max(std::ceil(left / 5), 1.0) * 5, "second");
    }
    return left < 2 * minute * minute ? about(left / minute, "minute") : about(left / minute / minute, "hour");
}

} // namespace ncv
