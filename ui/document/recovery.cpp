#include "ui/document/recovery.h"

#include "core/study/file/study_file.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"

#include <QByteArray>
#include <QDir>
#include <QElapsedTimer>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

#include <algorithm>
#include <utility>

// A recovery file is one line of JSON with the study's identity, and then the study file.
namespace ncv::ui {
namespace {

constexpr int leastDelay = 1000; // ms
/// The pause after saving is this many times what saving took, so that a huge study stays usable.
constexpr int pauseFactor = 10;

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

std::vector<RecoveryFile> RecoveryFile::findAll() {
    std::vector<RecoveryFile> found;
    for (const QFileInfo& entry : folder().entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time)) {
        RecoveryFile recovery;
        recovery.path_ = entry.filePath();
        recovery.lock_ = std::make_unique<QLockFile>(recovery.path_ + ".lock");
        recovery.lock_->setStaleLockTime(0); // Only a dead process makes a lock stale, however old it is.
        QFile file(recovery.path_);
        if (!recovery.lock_->tryLock(0) || !file.open(QIODevice::ReadOnly)) {
            continue;
        }

        const QJsonObject identity = QJsonDocument::fromJson(file.readLine()).object();
        if (auto study = fromStudyFile(file.readAll().toStdString(), folder().filesystemPath())) {
            recovery.study_ = std::move(*study);
            recovery.identity_ = {identity["name"].toString(), identity["path"].toString(),
                                  identity["fingerprint"].toString().toLatin1()};
            recovery.time_ = entry.lastModified();
            found.push_back(std::move(recovery));
        }
    }
    return found;
}

void RecoveryFile::discard() const {
    QFile::remove(path_);
}

Recovery::Recovery(Document& document, QObject* parent)
    : QObject(parent),
      document_(document),
      path_(folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".unsaved")),
      lock_(path_ + ".lock") {
    timer_.setSingleShot(true);
    timer_.setInterval(leastDelay);
    connect(&timer_, &QTimer::timeout, this, &Recovery::saveNow);
    connect(&document, &Document::changed, this, &Recovery::schedule);
}

Recovery::~Recovery() {
    QFile::remove(path_);
}

/// A running timer is left to run, so that steady typing is saved too.
void Recovery::schedule() {
    if (!timer_.isActive()) {
        timer_.start();
    }
}

bool Recovery::saveNow() {
    if (!document_.isModified()) {
        QFile::remove(path_);
        return true;
    }
    QElapsedTimer clock;
    clock.start();
    if (!lock_.isLocked() && folder().mkpath(".")) {
        lock_.tryLock(0);
    }
    const Identity& identity = document_.identity();
    const QJsonObject header{
        {"name", identity.name}, {"path", identity.path}, {"fingerprint", QString::fromLatin1(identity.fingerprint)}};
    const auto error = writeAtomically(
        path_, QJsonDocument(header).toJson(QJsonDocument::Compact) + "\n" +
                   QByteArray::fromStdString(toStudyFile(document_.study(), folder().filesystemPath())));
    timer_.setInterval(std::max(leastDelay, pauseFactor * static_cast<int>(clock.elapsed())));

    const bool failedBefore = std::exchange(hasFailed_, error.has_value());
    if (error && !failedBefore) {
        emit failed(tr("Unsaved work would not survive a crash, so save often. %1").arg(qs(error->message())));
    }
    return !error;
}

} // namespace ncv::ui
