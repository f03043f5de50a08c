#include "core/study/file/study_file.h"

#include "core/base/ranges.h"
#include "core/study/file/member_reader.h"
#include "core/study/file/migration.h"
#include "core/study/file/study_members.h"

namespace ncv::inline study {
namespace {

constexpr const char* formatName = "ncv-study";

/// `change` gets each path of a file, and the folder of the study file as an absolute path.
void changePaths(StoredParts& stored, const std::filesystem::path& folder, auto change) {
    const auto changeOne = [&](std::string& path) {
        if (path != pipedTable && !path.starts_with(exampleFolder)) {
            path = change(path, std::filesystem::absolute(folder.empty() ? "." : folder).lexically_normal());
        }
    };
    for (ImportOrigin& origin : stored.origins) {
        std::ranges::for_each(origin.paths, changeOne);
    }
    if (stored.plan) {
        changeOne(stored.plan->table.path);
        std::ranges::for_each(stored.plan->validations, changeOne, &PlannedTable::path);
    }
}

/// The predictions of all models and validations, by their sets of rows.
std::vector<PredictionSet> predictionSetsOf(const Study& study) {
    std::vector<PredictionSet> sets;
    for (std::size_t index = 0; index < study.models.size(); ++index) {
        const Model& model = study.models[index];
        const auto add = [&](const Shared<Predictions>& predictions) {
            const std::size_t set = appendOnce(sets, {predictions->rows}, &PredictionSet::rows);
            sets[set].models.push_back({index, model.predictionsAreOfRun, predictions});
        };
        if (model.predictions) {
            add(model.predictions);
        }
        std::ranges::for_each(model.validations, add);
    }
    return sets;
}

void handOutPredictions(const std::vector<PredictionSet>& sets, Study& study) {
    for (const PredictionSet& set : sets) {
        for (const auto& [index, isOfRun, predictions] : set.models) {
            Model& model = study.models[index];
            if (set.rows->name.empty()) {
                model.predictions = predictions;
                model.predictionsAreOfRun = isOfRun;
            } else {
                model.validations.push_back(predictions);
            }
        }
    }
}

nlohmann::json parseJson(std::string_view bytes) {
    try {
        return nlohmann::json::parse(bytes);
    } catch (const nlohmann::json::parse_error& error) {
        refuseDamagedStudy(" or cut short", {.line = 1 + std::ranges::count(bytes.substr(0, error.byte), '\n')});
    } catch (const nlohmann::json::exception&) {
        refuseDamagedStudy(": it holds a number that is too large");
    }
}

int versionOf(const MemberReader& root) {
    if (root.get<std::string>(mayLack("format")) != formatName) {
        throw Refusal("not_a_study", R"(This is not a study: it lacks "format": "ncv-study".)",
                      {"If it holds scores, give it an extension other than .ncv."});
    }
    const int version = root.get<int>("version", {1});
    if (version > studyFormatVersion) {
        throw Refusal("newer_format",
                      cat("The study was saved by a newer version of the program (format ", version,
                          "; this one reads up to ", studyFormatVersion, ")."),
                      {"The file was left as it is. Update the program to open it."});
    }
    return version;
}

} // namespace

std::string toStudyFile(const Study& study, const std::filesystem::path& folder) {
    StoredParts stored{predictionSetsOf(study), study.reading.origins,
                       study.run ? std::optional(study.run->plan) : std::nullopt};
    changePaths(stored, folder, [](const std::filesystem::path& path, const std::filesystem::path& base) {
        return path.lexically_proximate(base).generic_string();
    });
    JsonStream json;
    json.object([&] {
        json.member("format", formatName);
        json.member("version", studyFormatVersion);
        MemberWriter file(json);
        membersOf(file, study, std::as_const(stored));
    });
    return json.take();
}

Result<Study> fromStudyFile(std::string_view bytes, const std::filesystem::path& folder) {
    return attempt([&] {
        const nlohmann::json json = parseJson(bytes);
        ParamSetCache paramSets;
        const MemberReader root(json, paramSets);
        const int version = versionOf(root);
        Study study;
        StoredParts stored;
        membersOf(root, study, stored);
        changePaths(stored, folder, [](const std::string& path, const std::filesystem::path& base) {
            return (base / path).lexically_normal().string();
        });
        handOutPredictions(stored.predictions, study);
        study.reading.origins = std::move(stored.origins);
        if (version == 1) {
            migrateFromFormat1(study, root);
        }
        if (version <= 2) {
            migrateFromFormat2(study, root, folder);
        } else if (study.run) {
            root["run"].require(stored.plan.has_value(), "plan", "an object");
            study.run->plan = std::move(*stored.plan);
        }
        return study;
    });
}

bool isStudyFile(std::string_view name, std::string_view bytes) {
    // The format is the file's first key, unless an editor has sorted them.
    constexpr std::size_t inspectedBytes = 4096;
    const std::string_view head = bytes.substr(0, inspectedBytes);
    return lowerCase(name).ends_with(".ncv") || (trim(head).starts_with('{') && contains(head, "\"ncv-study\""));
}

} // namespace ncv::inline study
