#pragma once

#include "core/report/view.h"

namespace ncv {

/// What a reader should know about one model's figures.
std::vector<Note> modelNotes(const MetricView& view, const ModelAnalysis& model);
/// The notes of every model and metric, each naming its subject. General advice is given once.
std::vector<Note> studyNotes(const std::vector<MetricView>& views);

} // namespace ncv
