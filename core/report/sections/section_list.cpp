#include "core/report/sections/section_list.h"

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
    std::vector<std::string> keys;
    for (const Section& section : allSections()) {
        keys.emplace_back(section.key);
    }
    return keys;
}

} // namespace ncv::inline report
