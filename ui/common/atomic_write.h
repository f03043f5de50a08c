#pragma once

#include "core/base/diagnostic.h"

#include <QByteArray>
#include <QString>

#include <optional>

namespace ncv::ui {

/// Replaces the file only once all bytes are on disk, so that a failure spares the old one.
[[nodiscard]] std::optional<Diagnostic> writeAtomically(const QString& path, const QByteArray& bytes);

} // namespace ncv::ui
