#include "core/import/origins.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/arguments.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_replacing.h"
#include "core/table/source.h"

#include <boost/crc.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace ncv::inline import {
namespace {

std::vector<std::string> absolutePaths(std::vector<std::string> paths) {
    for (std::string& path : paths) {
        path = std::filesystem::absolute(path).lexically_normal().string();
    }
    return paths;
}

} // namespace

std::optional<std::string> checksumOfFiles(const std::vector<std::string>& paths) {
    boost::crc_32_type checksum;
    for (const std::string& path : paths) {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored) || path.starts_with("/dev/") || !isUtf8(path)) {
            return std::nullopt;
        }
        const Result<Source> source = loadFile(path, limits::tableBytes);
        if (!source) {
            return std::nullopt;
        }
        checksum.process_bytes(source->bytes.data(), source->bytes.size());
    }
    return cat(checksum.checksum());
}

void rememberOrigin(Study& study, const std::vector<std::string>& paths) {
    if (const std::optional<std::string> checksum = paths.empty() ? std::nullopt : checksumOfFiles(paths)) {
        study.reading.origins = {{absolutePaths(paths), *checksum, study.reading.arguments, distinctModelNames(study)}};
    }
}

std::vector<std::string> changedFilesOf(const Study& study) {
    std::vector<std::string> changed;
    for (const ImportOrigin& origin : study.reading.origins) {
        if (checksumOfFiles(origin.paths).value_or(origin.checksum) != origin.checksum) {
            changed.push_back(origin.paths.front());
        }
    }
    return changed;
}

ImportOrigin originOf(const Study& study, const std::vector<std::string>& paths) {
    const auto found =
        std::ranges::find_if(study.reading.origins, [wanted = absolutePaths(paths)](const ImportOrigin& origin) {
            return std::ranges::is_permutation(origin.paths, wanted);
        });
    return found != study.reading.origins.end() ? *found : ImportOrigin{paths};
}

Result<ImportedStudy> readAgain(const ImportOrigin& origin, const Study& study) {
    return attempt([&] {
        std::vector<Source> sources = transformed(
            origin.paths, [&](const std::string& path) { return orRefuse(loadFile(path, limits::tableBytes)); });
        ReadOptions options = optionsOf(origin.arguments);
        options.metric = study.metrics.front().name;
        options.hasOwnThreshold = study.settings.threshold.has_value();
        options.foldsRecur = !study.models.front().folds.empty() && !study.models.front().folds.front().repeat.empty();
        ImportedStudy imported = orRefuse(importStudy(std::move(sources), options));
        takeModelFromMetricName(imported.study, study);
        rememberOrigin(imported.study, origin.paths);
        takeChangedNames(imported.study, study);
        if (std::string& name = imported.study.models.front().name; name.empty() && study.models.size() > 1) {
            const std::string stem = std::filesystem::path(origin.paths.front()).stem().string();
            const bool hadName = origin.models.size() == 1 && !origin.models.front().empty();
            name = hadName ? origin.models.front() : modelMentionedIn(stem, study).value_or("");
            for (ImportOrigin& own : imported.study.reading.origins) {
                own.models = {name};
            }
            takeChangedNames(imported.study, study);
        }
        return imported;
    });
}

std::optional<Diagnostic> doubtAboutOldAnswers(const ImportOrigin& origin, const Study& newer, const Study& study) {
    const ReadOptions options = optionsOf(origin.arguments);
    if (origin.models.empty() || newer.reading.origins.empty() || (!options.lines && !options.acceptsGuess)) {
        return std::nullopt;
    }
    const std::vector<std::string>& models = newer.reading.origins.front().models;
    const auto wasThere = [&](const std::string& name) { return name.empty() || contains(origin.models, name); };
    const auto keepsItsFolds = [&](const Model& model) {
        return std::ranges::all_of(study.models, [&](const Model& old) {
            const bool isSame = old.name == model.name && study.dataSets[old.dataSet] == newer.dataSets[model.dataSet];
            return !isSame || old.folds.size() == model.folds.size();
        });
    };
    if (std::ranges::all_of(models, wasThere) && std::ranges::all_of(newer.models, keepsItsFolds) &&
        (!options.lines || models.size() == origin.models.size())) {
        return std::nullopt;
    }
    if (options.lines) {
        return Diagnostic::question("answers_outdated",
                                    cat("Only lines ", options.lines->first, " to ", options.lines->last,
                                        " were read, and they now hold other models or folds."),
                                    {"Choose the lines again."});
    }
    return Diagnostic::question("answers_outdated", "Its reading was a guess, which now gives other models or folds.",
                                {});
}

std::vector<std::string> modelsGoneFrom(const ImportOrigin& origin, const Study& newer, const Study& study) {
    std::vector<std::string> gone;
    for (const Model& model : study.models) {
        const bool wasThere = contains(origin.models, model.readAs.empty() ? model.name : model.readAs);
        if (wasThere && origin.models.size() > 1 && !contains(newer.models, model.name, &Model::name) &&
            !contains(gone, model.name)) {
            gone.push_back(model.name);
        }
    }
    return gone;
}

} // namespace ncv::inline import
