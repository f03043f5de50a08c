#pragma once

#include <QByteArray>
#include <QFile>
#include <QIODevice>
#include <QString>

namespace ncv::ui {

/// The bytes of a file that is built into the program, such as ":/docs/window.md". Empty if there is none.
inline QByteArray readResource(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace ncv::ui
