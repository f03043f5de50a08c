#pragma once

#include "core/report/view.h"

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

} // namespace ncv::inline report
