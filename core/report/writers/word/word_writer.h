#pragma once

#include "core/base/result.h"
#include "core/report/report.h"
#include "core/study/presentation.h"

#include <string>
#include <vector>

namespace ncv::inline report {

/// A chart as a PNG file, with the size at which it was laid out.
struct ChartPicture {
    std::string png;
    double widthInches = 0;
    double heightInches = 0;
};

/// The bytes of a .docx file, with Word's own headings, tables and numbered captions. `pictures` has one for each of
/// the report's charts.
Result<std::string> toWord(const Report& report, Paper paper, const std::vector<ChartPicture>& pictures);

} // namespace ncv::inline report
