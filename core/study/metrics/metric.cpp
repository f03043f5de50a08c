#include "core/study/metrics/metric.h"

#include "core/study/metrics/catalogue.h"

#include <utility>

namespace ncv::inline study {

Metric::Metric(std::string givenName) {
    rename(std::move(givenName));
}

void Metric::rename(std::string newName) {
    name = std::move(newName);
    kind = metricKindOf(name);
}

bool Metric::isNamed() const {
    return plainMetricName(name) != plainMetricName("");
}

} // namespace ncv::inline study
