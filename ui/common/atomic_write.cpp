#include "ui/common/atomic_write.h"

#include "core/base/text.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace ncv::ui {

std::optional<Error> writeAtomically(const QString& path, const QByteArray& bytes) {
    const QFileInfo target(path);
    const auto failure = [&](const QString& cause, std::string_view remedy) {
        return Error{cat(path.toStdString(), " was not written: ", cause.toStdString(), ". ", remedy)};
    };
    if (!target.dir().exists()) {
        return failure("the folder " + target.path() + " does not exist", "Create it, or choose another.");
    }
    if (target.isDir()) {
        return failure("it is a folder", "Name a file in it.");
    }
    // A device or a pipe must be written to, not replaced.
    if (target.exists() && !target.isFile()) {
        QFile stream(path);
        const bool written = stream.open(QIODevice::WriteOnly) && stream.write(bytes) == bytes.size() && stream.flush();
        return written ? std::nullopt : std::optional(failure(stream.errorString(), "Choose another place."));
    }
    QSaveFile file(path);
    // Some versions of Qt commit a file whose last buffered bytes did not fit, so those are flushed first.
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.flush() || !file.commit()) {
        return failure(file.errorString(), target.exists()
                                               ? "The old file is unchanged. Free some space, or choose another folder."
                                               : "Free some space, or choose another folder.");
    }
    return std::nullopt;
}

} // namespace ncv::ui
