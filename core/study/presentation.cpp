#include "core/study/presentation.h"

#include <utility>

namespace ncv::inline study {

ChartLook Presentation::lookOf(const ChartSubject& subject) const {
    const auto found = charts.find(subject);
    return found == charts.end() ? ChartLook() : found->second;
}

void Presentation::setLook(const ChartSubject& subject, const ChartLook& look) {
    if (look == ChartLook()) {
        charts.erase(subject);
    } else {
        charts[subject] = look;
    }
}

void Presentation::renameInCharts(std::string ChartSubject::* part, const std::string& before,
                                  const std::string& after) {
    std::map<ChartSubject, ChartLook> renamed;
    for (const auto& [subject, look] : charts) {
        ChartSubject next = subject;
        if (next.*part == before) {
            next.*part = after;
        }
        renamed[next] = look;
    }
    charts = std::move(renamed);
}

} // namespace ncv::inline study
