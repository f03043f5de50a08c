#pragma once

#include "core/base/diagnostic.h"
#include "core/report/prose/note_rules.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"

#include <vector>

namespace ncv::inline report {

/// What a reader should know about one model's figures.
std::vector<Diagnostic> modelNotes(const MetricView& view, const ModelAnalysis& model);
/// The notes of modelNotes() that explain the model's gaps.
std::vector<Diagnostic> gapNotes(const MetricView& view, const ModelAnalysis& model);

/// The notes of every model and metric, each naming its subject. General advice is given once.
std::vector<Diagnostic> studyNotes(const std::vector<MetricView>& views, NoteChoice choice = NoteChoice::All);

/// For many data sets: the cautions that bear on the models' means, one of each kind with the number of the rest.
std::vector<Diagnostic> cautionsOnMeans(const std::vector<MetricView>& views);

/// The notes on a metric's pairs of models.
std::vector<Diagnostic> comparisonNotes(const MetricView& view, NoteChoice choice = NoteChoice::All);

} // namespace ncv::inline report
