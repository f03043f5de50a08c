#include "core/report/prose/methods.h"
#include "core/report/report.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"

namespace ncv {
namespace {

Blocks methodsAndResults(const ReportScope& scope) {
    const MethodsText text = methodsText(scope.views);
    return {Heading{"Methods and results"}, Paragraph{text.methods}, Paragraph{text.results},
            Heading{.text = "References", .level = 2}, BulletList{text.references}};
}

} // namespace

Section methodsSection() {
    return {
        .key = "methods", .title = "Methods and results", .closing = methodsAndResults, .page = SectionPage{"Paper"}};
}

} // namespace ncv
