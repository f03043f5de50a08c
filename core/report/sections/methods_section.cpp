#include "core/base/text.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/references.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"

namespace ncv::inline report {
namespace {

Blocks methodsAndResults(const ReportScope& scope) {
    const MethodsText text = methodsText(scope.views);
    Blocks blocks{Heading{"Methods"}};
    for (const std::string_view paragraph : split(text.methods, '\n')) {
        if (!paragraph.empty()) {
            blocks.emplace_back(Paragraph{std::string(paragraph)});
        }
    }
    append(blocks, {Heading{"Results"}, Paragraph{text.results}});
    append(blocks, referenceBlocks(text.references));
    return blocks;
}

} // namespace

Section methodsSection() {
    return {.key = "methods",
            .title = "Methods and results",
            .body = methodsAndResults,
            .page = SectionPage{"Paper"},
            .needsFolds = false,
            .extent = SectionExtent::WholeStudy};
}

} // namespace ncv::inline report
