#pragma once

#include <chrono>
#include <string>

namespace ncv::inline learn {

/// Tells from a run's progress how long it will yet take.
class TimeLeft {
public:
    /// "about 3 minutes left". Empty while that would be a wild guess.
    std::string textAt(double share) const;

    double secondsSoFar() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// "5 seconds", "3 minutes". Rounded up, and coarsely.
std::string roughDuration(double seconds);

/// "about 3 minutes left", from the seconds that `share` of the work has taken. Empty in the first second.
std::string timeLeftText(double share, double seconds);

} // namespace ncv::inline learn
