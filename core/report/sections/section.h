#pragma once

#include "core/base/diagnostic.h"
#include "core/base/ranges.h"
#include "core/report/checks/checks.h"
#include "core/report/report.h"
#include "core/report/tables/overview.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/study.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline report {

/// What the sections of one document share.
struct ReportScope {
    const Study& study;
    std::vector<MetricView> views;
    bool showsCharts = true; ///< False for plain text, and for markup without files beside it.

    /// Validations and subgroups take pages of their own, so a document with them leaves lesser tables and charts out.
    bool isCrowded = false;

    /// One model on one metric, so that no heading has to name them.
    bool isSingle() const { return !hasOverview(views); }
    const MetricView& firstView() const { return views.front(); }
    const ModelAnalysis& firstModel() const { return views.front().metric.models.front(); }
};

using Blocks = std::vector<Block>;
using BlocksOfStudy = Blocks (*)(const ReportScope&);
using BlocksOfModel = Blocks (*)(const MetricView&, const ModelAnalysis&);

using ChecksOfModel = std::vector<Check> (*)(const MetricView&, const ModelAnalysis&);

/// A tab of the window, about the model and the metric that are shown.
struct SectionPage {
    std::string_view title;
    BlocksOfModel blocks = nullptr; ///< Null if the window lays the page out itself.
    bool (*isShown)(const MetricView&) = [](const MetricView&) { return true; };
    ChecksOfModel checks = nullptr; ///< The checks follow the blocks.
};

/// What a section speaks of, where there are several data sets.
enum class SectionExtent { EachDataSet, AllDataSets, WholeStudy };

/// One subject of a report, which the user can leave out. A document has the body of each section in turn, and then,
/// if the user asks, the appendix of each. Either may be null.
struct Section {
    std::string_view key; ///< On the command line and in the study file, so it never changes.
    std::string_view title;
    bool (*appliesTo)(const Study&) = [](const Study&) { return true; };

    BlocksOfStudy body = nullptr;     ///< What a reviewer reads.
    BlocksOfStudy appendix = nullptr; ///< Every fold, pair and formula.

    std::optional<SectionPage> page;
    bool needsFolds = true; ///< False if predictions without folds, or means, are enough.
    SectionExtent extent = SectionExtent::EachDataSet;

    bool suits(const Study& study) const { return appliesTo(study) && (!needsFolds || hasFoldScores(study)); }

    bool hasPageFor(const MetricView& view) const { return page && suits(view.study) && page->isShown(view); }
};

/// Leaves out the blocks of one kind.
template <typename Kind>
Blocks without(Blocks blocks) {
    std::erase_if(blocks, [](const Block& block) { return std::holds_alternative<Kind>(block); });
    return blocks;
}

/// The blocks under that heading, or nothing if there are none.
Blocks underHeading(std::string heading, Blocks blocks);
/// The blocks under a subheading of the appendix, or nothing if there are none.
Blocks underSubheading(std::string heading, Blocks blocks);

/// What `make` gives for each model and metric, under a subheading of `subject` and their names.
Blocks forEachModel(const ReportScope& scope, std::string_view subject,
                    const std::function<Blocks(const MetricView&, const ModelAnalysis&)>& make);
/// One list of the notes' messages, or nothing if there are none.
Blocks listOfNotes(const std::vector<Diagnostic>& notes);

} // namespace ncv::inline report
