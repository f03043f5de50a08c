#include "core/report/sections/section.h"

#include "core/base/text.h"

#include <utility>

namespace ncv::inline report {

Blocks underHeading(std::string heading, Blocks blocks) {
    if (!blocks.empty()) {
        blocks.insert(blocks.begin(), Heading{std::move(heading)});
    }
    return blocks;
}

Blocks underSubheading(std::string heading, Blocks blocks) {
    if (!blocks.empty()) {
        blocks.insert(blocks.begin(), Heading{.text = std::move(heading), .level = 2});
    }
    return blocks;
}

Blocks forEachModel(const ReportScope& scope, std::string_view subject,
                    const std::function<Blocks(const MetricView&, const ModelAnalysis&)>& make) {
    Blocks all;
    for (const MetricView& view : scope.views) {
        for (const ModelAnalysis& model : view.metric.models) {
            const std::string names = subjectOf(view, model, scope.views.size() > 1);
            const std::string heading = scope.isSingle() ? std::string(subject) : cat(subject, ": ", names);
            append(all, underSubheading(heading, make(view, model)));
        }
    }
    return all;
}

Blocks listOfNotes(const std::vector<Diagnostic>& notes) {
    return notes.empty() ? Blocks() : Blocks{BulletList{transformed(notes, &Diagnostic::message)}};
}

} // namespace ncv::inline report
