#pragma once

#include "core/learn/prepared_run.h"
#include "core/study/study.h"

#include <vector>

namespace ncv::inline learn {

/// `models` has one for each of the recipe's. The study also has the record and the notes of the run.
Study studyOfRun(const PreparedRun& run, std::vector<Model> models);

} // namespace ncv::inline learn
