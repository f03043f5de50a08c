#pragma once

#include "ui/common/callout.h"
#include "ui/common/job.h"
#include "ui/document/document.h"

#include <QFileSystemWatcher>
#include <QObject>
#include <QStringList>
#include <QTimer>

#include <vector>

namespace ncv::ui {

/// Offers to reload the files that the study was read from, when they have changed on disk.
class OriginWatcher : public QObject {
    Q_OBJECT

public:
    OriginWatcher(Document& document, Banner& banner, QObject* parent);

    /// Makes the offer, also if it was made before, or says that there is nothing new.
    void offerAgain();

signals:
    /// The files can no longer be read as before, and the user wants to see why.
    void openRequested(const QStringList& paths);

private:
    struct News;

    static News newsOf(const Study& study);
    void follow();
    void check();
    void offer(const News& news);

    Document& document_;
    Banner& banner_;
    std::vector<ImportOrigin> watched_;
    std::string offered_; ///< The checksums of the last offer, which is made once.
    bool wasAsked_ = false;
    QFileSystemWatcher files_;
    QTimer pause_;
    Job job_{this};
};

} // namespace ncv::ui
