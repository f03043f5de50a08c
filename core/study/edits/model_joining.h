#pragma once

#include "core/base/diagnostic.h"
#include "core/base/result.h"
#include "core/study/study.h"

#include <optional>

namespace ncv::inline study {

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
