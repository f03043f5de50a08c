#pragma once

#include "core/report/report.h"
#include "core/report/writers/word/word_writer.h"
#include "core/study/presentation.h"

#include <cstddef>
#include <string>
#include <vector>

namespace ncv::inline report {

/// The id by which the document refers to the picture of that index.
std::string pictureId(std::size_t index);

/// The part word/document.xml.
std::string wordDocument(const Report& report, Paper paper, const std::vector<ChartPicture>& pictures);

/// The part docProps/core.xml.
std::string wordProperties(const Report& report);

} // namespace ncv::inline report
