#pragma once

#include "core/base/diagnostic.h"

#include <QByteArray>
#include <QFile>
#include <QIODevice>
#include <QString>

#include <optional>

namespace ncv::ui {

/// Also for a file that is built into the program, such as ":/docs/window.md". Empty if there is none.
inline QByteArray bytesAt(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// Why the file could not be written, as far as that can be told without touching it.
[[nodiscard]] std::optional<Diagnostic> obstacleToWriting(const QString& path);

/// Replaces the file only once all bytes are on disk, so that a failure spares the old one.
[[nodiscard]] std::optional<Diagnostic> writeAtomically(const QString& path, const QByteArray& bytes);

} // namespace ncv::ui
