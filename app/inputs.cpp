#include "app/inputs.h"

#include "core/base/limits.h"
#include "core/study/file/study_file.h"
#include "ui/run/plan_tables.h"

#include <filesystem>
#include <iostream>
#include <memory>

namespace ncv::app {

Study studyIn(const Source& source, const std::string& file) {
    return orRefuse(attemptOn(
        source.name, [&] { return orRefuse(fromStudyFile(source.bytes, std::filesystem::path(file).parent_path())); }));
}

PlannedTable tableNamed(const std::string& file) {
    return {file == "-" ? std::string(pipedTable)
                        : std::filesystem::absolute(file.empty() ? "." : file).lexically_normal().string()};
}

TableLoader tableLoader() {
    return [piped = std::make_shared<std::optional<Result<Source>>>()](const PlannedTable& table) {
        if (table.path != pipedTable || !table.fingerprint.empty()) {
            return ui::loadPlannedTable(table);
        }
        return *piped ? **piped : piped->emplace(loadStream(std::cin, std::string(pipedTable), limits::dataBytes));
    };
}

} // namespace ncv::app
