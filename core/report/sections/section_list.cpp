#include "core/report/sections/section_list.h"

#include "core/base/ranges.h"

#include <array>

namespace ncv::inline report {

std::span<const Section> allSections() {
    static const std::array sections{
        dataSetsSection(),    summarySection(),    comparisonSection(), modelChoiceSection(), foldsSection(),
        predictionsSection(), predictorsSection(), validationSection(), notesSection(),       hyperparametersSection(),
        casesSection(),       runSection(),        methodsSection(),    formulasSection()};
    return sections;
}

std::vector<std::string> sectionKeys() {
    return transformed(allSections(), [&](const Section& section) { return std::string(section.key); });
}

} // namespace ncv::inline report
