#pragma once

#include "core/report/sections/section.h"
#include "core/report/view.h"

#include <span>
#include <string>
#include <vector>

namespace ncv::inline report {

/// Every section, in order. Documents, the window's tabs, the preview and the command line all go by this list.
std::span<const Section> allSections();
std::vector<std::string> sectionKeys();

// The sections, each of which is defined in the file of its subject.
Section dataSetsSection();
Section summarySection();
Section notesSection();
Section comparisonSection();
Section predictionsSection();
Section modelChoiceSection();
Section foldsSection();
Section hyperparametersSection();
Section casesSection();
Section predictorsSection();
Section validationSection();
Section runSection();
Section methodsSection();
Section formulasSection();

// The parts of the Tuning page. Each is empty if the model has nothing to show there.
Blocks hyperparametersOnPage(const MetricView& view, const ModelAnalysis& model);
Blocks modelChoiceOnPage(const MetricView& view);

/// The tables of every test between the metric's models, for the appendix and the window.
Blocks allTests(const MetricView& view);

} // namespace ncv::inline report
