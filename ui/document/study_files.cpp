#include "ui/document/study_files.h"

#include "core/base/limits.h"
#include "core/read/source.h"
#include "core/study/file/study_file.h"
#include "ui/common/atomic_write.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>

namespace ncv::ui {
namespace {

QByteArray fingerprintOf(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

Identity identityOf(const QString& path, const QByteArray& bytes) {
    return {QFileInfo(path).fileName(), QFileInfo(path).absoluteFilePath(), fingerprintOf(bytes)};
}

/// By content, since a change within the same second keeps the time, and a backup tool changes only the time.
bool changedOnDisk(const Identity& identity) {
    QFile file(identity.path);
    return file.open(QIODevice::ReadOnly) && fingerprintOf(file.readAll()) != identity.fingerprint;
}

} // namespace

StudyFiles::StudyFiles(Document& document, Banner& banner, QWidget* window)
    : QObject(window),
      document_(document),
      banner_(banner),
      window_(window),
      recovery_(std::make_unique<Recovery>(document)) {
    connect(recovery_.get(), &Recovery::failed, this, [this](const QString& message) { banner_.warn(message); });
}

bool StudyFiles::mayDiscard() {
    if (!document_.isModified()) {
        return true;
    }
    const Identity& identity = document_.identity();
    const auto answer =
        ask(window_, "Save the changes to " + (identity.path.isEmpty() ? "this study" : identity.name) + "?",
            "Otherwise they will be lost.", {"&Save", "&Don’t save"});
    return answer && (answer == 1 || save());
}

void StudyFiles::start(Study study, const QString& name) {
    if (mayDiscard()) {
        banner_.hide();
        document_.reset(std::move(study), {name});
    }
}

bool StudyFiles::holdsStudy(const QString& path) {
    QFile file(path);
    return isStudyFile(path.toStdString(),
                       QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(4096).toStdString() : "");
}

void StudyFiles::open(const QString& path) {
    // Asked first, because the answer may be to save to this very file.
    if (!mayDiscard()) {
        return;
    }
    const auto source = loadFile(QFile::encodeName(path).toStdString(), limits::dataBytes);
    auto study = source ? fromStudyFile(source->bytes) : source.error();
    if (!study) {
        banner_.warn((source ? path + ": " : QString()) + qs(study.error().message));
        return;
    }
    banner_.hide();
    document_.reset(std::move(*study), identityOf(path, QByteArray::fromStdString(source->bytes)));
    rememberRecentFile(path);
}

bool StudyFiles::save() {
    const Identity& identity = document_.identity();
    if (identity.path.isEmpty()) {
        return saveAs();
    }
    if (!changedOnDisk(identity)) {
        return write(identity.path);
    }
    const auto answer = ask(window_, identity.name + " was changed by another program.",
                            "Saving over it would lose those changes.", {"Save &as…", "&Overwrite"});
    return answer && (answer == 0 ? saveAs() : write(identity.path));
}

bool StudyFiles::saveAs() {
    const QString& name = document_.identity().name;
    const QString path = chooseFileToSave(window_, "Save the study", "Studies (*.ncv)",
                                          (name.isEmpty() ? "study" : QFileInfo(name).completeBaseName()) + ".ncv");
    return !path.isEmpty() && write(path);
}

bool StudyFiles::write(const QString& path) {
    const QByteArray bytes = QByteArray::fromStdString(toStudyFile(document_.study()));
    if (const auto error = writeAtomically(path, bytes)) {
        banner_.warn(qs(error->message));
        return false;
    }
    banner_.hide();
    document_.markSaved(identityOf(path, bytes));
    rememberRecentFile(path);
    if (recovery_) {
        recovery_->saveNow();
    }
    return true;
}

void StudyFiles::recover(const Orphan& orphan) {
    document_.reset(orphan.study(), orphan.identity());
    document_.history().resetClean();
    if (recovery_->saveNow()) {
        orphan.discard();
        banner_.inform("This work was recovered, and is not saved yet.");
    }
}

} // namespace ncv::ui
