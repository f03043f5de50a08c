#include "core/report/sections/section.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace ncv {

void append(Blocks& blocks, Blocks more) {
    std::ranges::move(more, std::back_inserter(blocks));
}

Blocks underHeading(std::string heading, Blocks blocks) {
    if (!blocks.empty()) {
        blocks.insert(blocks.begin(), Heading{std::move(heading)});
    }
    return blocks;
}

Blocks forEachModel(const ReportScope& scope,
                    const std::function<Blocks(const MetricView&, const ModelAnalysis&)>& make) {
    Blocks all;
    for (const MetricView& view : scope.views) {
        for (const ModelAnalysis& model : view.metric.models) {
            Blocks blocks = make(view, model);
            if (!blocks.empty() && !scope.isSingle()) {
                const bool severalMetrics = scope.views.size() > 1;
                all.emplace_back(Heading{.text = subjectOf(view, model, severalMetrics), .level = 2});
            }
            append(all, std::move(blocks));
        }
    }
    return all;
}

Blocks listOfNotes(const std::vector<Diagnostic>& notes) {
    if (notes.empty()) {
        return {};
    }
    BulletList list;
    std::ranges::transform(notes, std::back_inserter(list.items), &Diagnostic::message);
    return {std::move(list)};
}

} // namespace ncv
