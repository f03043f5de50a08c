#pragma once

#include "core/report/sections/section.h"
#include "ui/document/document.h"
#include "ui/pages/result_page.h"

namespace ncv::ui {

/// The tab of a section that has one.
ResultPage* createPage(const Section& section, Document& document);

} // namespace ncv::ui
