#pragma once

#include "core/report/view.h"
#include "core/study/study.h"

#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// Stands between the paragraphs of the methods.
constexpr std::string_view paragraphBreak = "\n\n";

/// Text for a paper. It says only what the study holds or was told.
struct MethodsText {
    std::string methods;
    std::string results;
    std::vector<std::string> references;

    /// The methods, the results and the references, ready to paste.
    std::string plain() const;
};

/// Some model must have a mean.
MethodsText methodsText(const std::vector<MetricView>& views);

/// How the estimates, their intervals and the tests were computed.
std::vector<std::string> inferenceText(const std::vector<MetricView>& views);

// The sentences of a methods text on a run that made every model of the study.

/// The rows, the columns and the target. `dataName` may be empty.
std::vector<std::string> runDataMethods(const Study& study, const std::string& dataName);

/// The learners, the steps within each fit, and the searches.
std::vector<std::string> runModelMethods(const Study& study);

/// The splits, the choice among models and the permutations.
std::vector<std::string> runSplitMethods(const Study& study);

} // namespace ncv::inline report
