#pragma once

#include "core/import/names/fold_mentions.h"

#include <string>
#include <vector>

// What the paths of several files say of the models and folds in them.
namespace ncv {

/// The files' stems, or their folders where the stems are alike, as in svm/scores.csv and forest/scores.csv.
std::vector<std::string> namesAfter(const std::vector<std::string>& paths);

/// The number at the end of a file's name, or after its "fold", and the rest of the name.
FoldMention foldInName(const std::string& path);

/// For files of one fold each, the model that their paths suggest: svm/fold1.json or svm_fold1.json.
std::vector<std::string> groupsOf(const std::vector<std::string>& paths);

} // namespace ncv
