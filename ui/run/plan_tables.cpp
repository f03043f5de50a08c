#include "ui/run/plan_tables.h"

#include "core/base/limits.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"

#include <QObject>

#include <filesystem>
#include <system_error>

namespace ncv::ui {

Result<Source> loadPlannedTable(const PlannedTable& table) {
    if (table.path.starts_with(exampleFolder)) {
        return Source{table.name(), bytesAt(qs(exampleFolder) + qs(table.name())).toStdString()};
    }
    if (std::error_code ignored;
        !table.fingerprint.empty() && (table.path == pipedTable || !std::filesystem::exists(table.path, ignored))) {
        return refusalOf("table_missing", QObject::tr("The table is no longer at %1.").arg(qs(table.path)),
                         QObject::tr("Put it back, or say where it is now."));
    }
    Result<Source> source = loadFile(table.path, limits::dataBytes);
    if (source) {
        source->name = std::filesystem::path(source->name).filename().string();
    }
    return source;
}

} // namespace ncv::ui
