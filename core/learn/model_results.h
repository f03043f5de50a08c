#pragma once

#include "core/learn/prepared_run.h"
#include "core/learn/search.h"

#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace ncv::inline learn {

struct ModelResults {
    std::vector<SearchResult> byFold;
    SearchResult onAllRows;
    std::optional<PermutationTest> permutation;

    double meanScore() const;
};

/// Some of a run's models that have the same columns, and so share the work on them.
class ModelGroup {
public:
    /// `models` are indices in the run's recipe. The run must outlive the group.
    ModelGroup(const PreparedRun& run, std::vector<std::size_t> models);

    const std::vector<std::size_t>& models() const { return models_; }
    const Recipe& recipe() const { return recipe_; }
    const EncodedData& data() const { return own_ ? *own_ : *all_; }

private:
    std::vector<std::size_t> models_;
    Recipe recipe_;
    const EncodedData* all_;
    std::optional<EncodedData> own_;
};

/// Searches those of the run's models on every fold and on all rows, and then on shuffled outcomes. The results are by
/// index in the recipe, and empty for the others. `onProgress` gets the share that is done, from any thread.
std::vector<ModelResults> searchModels(const PreparedRun& run, std::span<const std::size_t> models,
                                       const std::function<void(double)>& onProgress);

} // namespace ncv::inline learn
