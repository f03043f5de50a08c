#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/study/study.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline study {

// New results for some of a study's models, which leave the others and the presentation as they are.

/// Gives the metrics and models of `newer` the names that the user has since given them in the study. Of another file
/// than was read before, a metric that the catalogue knows keeps its name, since that says what it is.
void takeChangedNames(Study& newer, const Study& study);

/// A lone list has no other to tell its model from its metric. The study can: beside a model "SVM" and a metric "AUC",
/// scores of "SVM AUC" are that model's on that metric.
void takeModelFromMetricName(Study& newer, const Study& study);

/// The longest name of a model whose words all stand in the text, one after another.
std::optional<std::string> modelMentionedIn(std::string_view text, const Study& study);

/// The models of `study` that `newer` would replace: those with the names of its models, if all have one there.
/// Otherwise a lone model replaces the shown one if either has no name, and no other model is replaced.
std::vector<std::size_t> modelsToReplace(const Study& study, const Study& newer, SeriesId shown);

/// Each model of modelsToReplace() keeps its name and place, and takes all else from `newer`. There must be one.
Result<Study> withModelsReplaced(Study study, Study newer, SeriesId shown);

/// The metrics of `study` in which a replaced model has scores now, and would have none afterwards.
std::vector<std::size_t> metricsLostByReplacing(const Study& study, const Study& newer, SeriesId shown);

// A model's fold scores and its predictions, which a script often writes to two files, as one model.

struct Joined {
    Study study;
    /// Set if some model's outer scores are not those of its predictions. That model is then not joined.
    std::optional<Diagnostic> doubt;
};

/// The study with the results of `newer`. They replace the models of the same names, but keep from them what they lack
/// and agree with: the predictions, or else the training and inner scores, the settings and further metrics. The other
/// models are added. A lone model without a name is for a study of one model only.
Result<Joined> withNewResults(Study study, Study newer);

} // namespace ncv::inline study
