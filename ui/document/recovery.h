#pragma once

#include "core/study/study.h"
#include "ui/document/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QObject>
#include <QString>
#include <QTimer>

#include <memory>
#include <vector>

namespace ncv::ui {

/// Unsaved work that a window left behind when it died. It is locked, so that no other window offers it too.
class RecoveryFile {
public:
    /// The files of no living window, the newest first.
    static std::vector<RecoveryFile> findAll();

    const Study& study() const { return study_; }
    const Identity& identity() const { return identity_; }
    const QDateTime& time() const { return time_; }
    void discard() const;

private:
    QString path_;
    std::unique_ptr<QLockFile> lock_;
    Study study_;
    Identity identity_;
    QDateTime time_;
};

/// Keeps a copy of a document's unsaved work on disk, a file for each window, and removes it when it is destroyed.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(Document& document, QObject* parent = nullptr);
    ~Recovery() override;

    /// False if the copy could not be written.
    bool saveNow();

signals:
    void failed(const QString& message);

private:
    void schedule();

    Document& document_;
    QString path_;
    QLockFile lock_;
    QTimer timer_;
    bool hasFailed_ = false;
};

} // namespace ncv::ui
