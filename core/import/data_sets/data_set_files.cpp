#include "core/import/data_sets/data_set_files.h"

#include "core/base/ranges.h"
#include "core/import/assembly/file_names.h"
#include "core/import/names/data_set_words.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/study/data_sets.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>

namespace ncv::inline import {
namespace {

/// For each file. The models are empty unless the paths name them too.
struct NamesInPaths {
    std::vector<std::string> dataSets;
    std::vector<std::string> models;
};

/// The ways to cut each path into two names: "svm/iris.csv", "svm_breast_cancer.csv" and "breast_cancer_svm.csv".
std::array<NamesInPaths, 3> cutsOf(const std::vector<NamedStudy>& files) {
    std::array<NamesInPaths, 3> cuts;
    for (const NamedStudy& file : files) {
        const std::string stem = stemOf(file.path);
        cuts[0].dataSets.push_back(stem);
        cuts[0].models.push_back(folderNameOf(file.path));
        const std::size_t first = stem.find_first_of("_- ");
        const std::size_t last = stem.find_last_of("_- ");
        cuts[1].dataSets.push_back(stem.substr(first + 1));
        cuts[1].models.push_back(stem.substr(0, first));
        cuts[2].dataSets.push_back(stem.substr(0, last));
        cuts[2].models.push_back(stem.substr(last + 1));
    }
    return cuts;
}

/// For a file for each data set and model: the cut in which both kinds of name recur, and one is recognised.
std::optional<NamesInPaths> gridInPaths(const std::vector<NamedStudy>& files) {
    for (NamesInPaths& cut : cutsOf(files)) {
        if (nameLearners(cut.dataSets) || nameDataSets(cut.models)) {
            std::swap(cut.dataSets, cut.models);
        }
        const auto recur = [&](const std::vector<std::string>& names) {
            return setOf(names).size() > 1 && setOf(names).size() < files.size();
        };
        if (recur(cut.dataSets) && recur(cut.models) && (nameDataSets(cut.dataSets) || nameLearners(cut.models))) {
            return std::move(cut);
        }
    }
    return std::nullopt;
}

/// Whether the names tell of folds, repeats, parts or metrics of one data set.
bool nameOtherThings(const std::vector<std::string>& names) {
    return std::ranges::any_of(names, [](const std::string& name) {
        return foldMentionedIn(name) || namesRepeat(name) || understand(name).topic == Topic::Score;
    });
}

/// Whether the first two files have a score for the same fold and metric of two models of the same names.
bool shareModels(const std::vector<NamedStudy>& files) {
    const Study& first = files[0].study;
    const Study& second = files[1].study;
    const auto isInSecond = [&](const Model& model) {
        const auto other = modelOn(second, 0, model.name);
        return other && second.models[*other].folds.front().label == model.folds.front().label &&
               second.models[*other].folds.front().repeat == model.folds.front().repeat;
    };
    return first.metrics == second.metrics && hasAnyScore(first, &Scores::outer) &&
           hasAnyScore(second, &Scores::outer) && std::ranges::count_if(first.models, isInSecond) > 1;
}

} // namespace

std::optional<Diagnostic> takeFilesForDataSets(std::vector<NamedStudy>& files, const ReadOptions& options) {
    const auto namesDataSets = [](const NamedStudy& file) { return file.study.dataSets != Study().dataSets; };
    if (files.size() < 2 || options.filesAre == FilesAre::Models || std::ranges::any_of(files, namesDataSets)) {
        return std::nullopt;
    }

    const bool haveOneModel =
        std::ranges::all_of(files, [](const NamedStudy& file) { return file.study.models.size() == 1; });
    const std::optional<NamesInPaths> grid = haveOneModel ? gridInPaths(files) : std::nullopt;
    const NamesInPaths names = grid ? *grid : NamesInPaths{distinctNamesOf(pathsOf(files))};
    if (!options.filesAre && !nameDataSets(names.dataSets)) {
        const bool couldBe = (grid || shareModels(files)) && !nameOtherThings(names.dataSets);
        return couldBe ? std::optional(whetherFilesAreDataSets(/*mayBeModels=*/true)) : std::nullopt;
    }

    for (std::size_t index = 0; index < files.size(); ++index) {
        Study& study = files[index].study;
        study.dataSets.front().name = names.dataSets[index];
        if (grid && study.models.front().name.empty()) {
            study.models.front().name = names.models[index];
        }
    }
    return std::nullopt;
}

bool areNamedAsDataSets(const Study& study) {
    const std::vector<std::string> names = transformed(study.dataSets, &DataSet::name);
    return nameDataSets(names);
}

Diagnostic whetherFilesAreDataSets(bool mayBeModels) {
    Remedy remedy{.choices = {choiceOf(FilesAre::DataSets, "Each is a data set")}};
    if (mayBeModels) {
        remedy.choices.push_back(choiceOf(FilesAre::Models, "They are further models, on the same folds"));
    } else {
        remedy.advice = "If not, they hold only summaries: export the per-fold scores instead.";
    }
    return Diagnostic::question("files_or_data_sets",
                                "The files or sheets hold the same models. Is each from a different data set?",
                                std::move(remedy));
}

} // namespace ncv::inline import
