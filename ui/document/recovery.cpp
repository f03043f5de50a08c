#include "ui/document/recovery.h"

#include "core/study/file/study_file.h"
#include "ui/common/atomic_write.h"
#include "ui/common/qt_text.h"

#include <QDir>
#include <QElapsedTimer>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

// A recovery file is one line of JSON with the study's identity, and then the study file.
namespace ncv::ui {
namespace {

constexpr int leastDelay = 1000; // ms

QDir folder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

} // namespace

std::vector<Orphan> Orphan::findAll() {
    std::vector<Orphan> orphans;
    for (const QFileInfo& entry : folder().entryInfoList({"*.unsaved"}, QDir::Files, QDir::Time)) {
        Orphan orphan;
        orphan.path_ = entry.filePath();
        orphan.lock_ = std::make_unique<QLockFile>(orphan.path_ + ".lock");
        orphan.lock_->setStaleLockTime(0); // Only a dead process makes a lock stale, however old it is.
        QFile file(orphan.path_);
        if (!orphan.lock_->tryLock(0) || !file.open(QIODevice::ReadOnly)) {
            continue;
        }
        const QJsonObject identity = QJsonDocument::fromJson(file.readLine()).object();
        if (auto study = fromStudyFile(file.readAll().toStdString())) {
            orphan.study_ = std::move(*study);
            orphan.identity_ = {identity["name"].toString(), identity["path"].toString(),
                                identity["fingerprint"].toString().toLatin1()};
            orphan.time_ = entry.lastModified();
            orphans.push_back(std::move(orphan));
        }
    }
    return orphans;
}

void Orphan::discard() const {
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
    const auto error = writeAtomically(path_, QJsonDocument(header).toJson(QJsonDocument::Compact) + "\n" +
                                                  QByteArray::fromStdString(toStudyFile(document_.study())));
    // A huge study must not spend its time saving.
    timer_.setInterval(std::max(leastDelay, 10 * static_cast<int>(clock.elapsed())));
    if (!std::exchange(hasFailed_, error.has_value()) && error) {
        emit failed("Unsaved work would not survive a crash, so save often. " + qs(error->message));
    }
    return !error;
}

} // namespace ncv::ui
