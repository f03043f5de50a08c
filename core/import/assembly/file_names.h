#pragma once

#include "core/import/names/fold_mentions.h"

#include <string>
#include <vector>

// What the paths of several files say of the models and folds in them.
namespace ncv::inline import {

/// The file's name without its folder and its extension.
std::string stemOf(const std::string& path);
/// "svm" of "results/svm/scores.csv".
std::string folderNameOf(const std::string& path);

/// The files' stems, or their folders where the stems are alike, as in svm/scores.csv and forest/scores.csv.
/// Failing both, the whole paths. Refuses a path that is given twice.
std::vector<std::string> distinctNamesOf(const std::vector<std::string>& paths);

/// The number at the end of a file's name, or after its "fold", and the rest of the name.
FoldMention foldInName(const std::string& path);

/// For files of one fold each, the model that their paths suggest: svm/fold1.json or svm_fold1.json.
std::vector<std::string> modelNamesOf(const std::vector<std::string>& paths);

/// Whether a file's stem says that it has the inner or the training scores to another file's outer ones, as
/// "svm_train" does beside "svm_test". Beside "forest", the stem "svm_self_training" is only a model's name.
bool namesSelectionPart(const std::string& stem, const std::vector<std::string>& paths);

} // namespace ncv::inline import
