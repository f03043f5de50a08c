#include "ui/common/files.h"

#include "ui/common/qt_text.h"

#include <QDir>
#include <QFileDevice>
#include <QFileInfo>
#include <QObject>
#include <QSaveFile>

namespace ncv::ui {
namespace {

Diagnostic notWritten(const QString& path, const QString& cause, const QString& advice) {
    return refusalOf("unwritable", QObject::tr("%1 was not written: %2.").arg(path, cause), advice);
}

bool writeAll(QFileDevice& file, const QByteArray& bytes) {
    // Some versions of Qt commit a file whose last buffered bytes did not fit, so those are flushed first.
    return file.write(bytes) == bytes.size() && file.flush();
}

} // namespace

std::optional<Diagnostic> obstacleToWriting(const QString& path) {
    const QFileInfo target(path);
    if (!target.dir().exists()) {
        return notWritten(path, QObject::tr("the folder %1 does not exist").arg(target.path()),
                          QObject::tr("Create it, or choose another."));
    }
    if (target.isDir()) {
        return notWritten(path, QObject::tr("it is a folder"), QObject::tr("Name a file in it."));
    }

    const bool isStream = target.exists() && !target.isFile();
    if ((target.exists() && !target.isWritable()) || (!isStream && !QFileInfo(target.path()).isWritable())) {
        return notWritten(path, QObject::tr("you have no permission to write there"),
                          QObject::tr("Choose another folder."));
    }
    return std::nullopt;
}

std::optional<Diagnostic> writeAtomically(const QString& path, const QByteArray& bytes) {
    if (auto obstacle = obstacleToWriting(path)) {
        return obstacle;
    }

    const QFileInfo target(path);
    // A device or a pipe must be written to, not replaced.
    if (target.exists() && !target.isFile()) {
        QFile stream(path);
        if (stream.open(QIODevice::WriteOnly) && writeAll(stream, bytes)) {
            return std::nullopt;
        }
        return notWritten(path, stream.errorString(), QObject::tr("Choose another place."));
    }

    QSaveFile file(path);
    const bool isOpen = file.open(QIODevice::WriteOnly);
    if (isOpen && writeAll(file, bytes) && file.commit()) {
        return std::nullopt;
    }
    QString advice = QObject::tr("Check that you have permission to write there, or choose another folder.");
    if (isOpen || file.error() == QFileDevice::ResourceError) {
        advice = QObject::tr("Free some space, or choose another folder.");
    }
    if (target.exists()) {
        advice = QObject::tr("The old file is unchanged. %1").arg(advice);
    }
    return notWritten(path, file.errorString(), advice);
}

} // namespace ncv::ui
