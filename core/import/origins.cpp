#include "core/import/origins.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/import/arguments.h"
#include "core/study/edits/model_replacing.h"
#include "core/table/source.h"

#include <boost/crc.hpp>

#include <algorithm>
#include <filesystem>
#include <system_error>

namespace ncv {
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
        study.reading.origins = {{absolutePaths(paths), *checksum, study.reading.arguments}};
    }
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
        std::vector<Source> sources;
        for (const std::string& path : origin.paths) {
            sources.push_back(orRefuse(loadFile(path, limits::tableBytes)));
        }
        ReadOptions options = optionsOf(origin.arguments);
        options.metric = study.metrics.front().name;
        options.hasOwnThreshold = study.settings.threshold.has_value();
        options.foldsRecur = !study.models.front().folds.empty() && !study.models.front().folds.front().repeat.empty();
        ImportedStudy imported = orRefuse(importStudy(std::move(sources), options));
        rememberOrigin(imported.study, origin.paths);

        takeModelFromMetricName(imported.study, study);
        if (std::string& name = imported.study.models.front().name; name.empty() && study.models.size() > 1) {
            const std::string stem = std::filesystem::path(origin.paths.front()).stem().string();
            name = !origin.model.empty() ? origin.model : modelMentionedIn(stem, study).value_or("");
            for (ImportOrigin& own : imported.study.reading.origins) {
                own.model = name;
            }
        }
        return imported;
    });
}

} // namespace ncv
