#include "ui/document/study_files.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/report/predictions/prediction_text.h"
#include "core/study/file/study_file.h"
#include "core/study/predictions/fold_scores.h"
#include "core/table/source.h"
#include "ui/common/dialogs.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/document/preferences.h"
#include "ui/import/review/review_outcome.h"

#include <QByteArray>
#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QIODevice>
#include <QStringList>

#include <utility>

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
    enum Answer { Save, Discard };
    const Identity& identity = document_.identity();
    const QString question = identity.path.isEmpty() ? tr("Save the changes to this study?")
                                                     : tr("Save the changes to %1?").arg(identity.name);
    const auto answer = ask(window_, question, tr("Otherwise they will be lost."), {tr("&Save"), tr("&Don’t save")});
    return answer == Save ? save() : answer == Discard;
}

void StudyFiles::start(Study study, const QString& name) {
    if (mayDiscard()) {
        banner_.hide();
        document_.reset(std::move(study), {name});
    }
}

bool StudyFiles::holdsStudy(const QString& path) {
    constexpr int headBytes = 4096; // The format's name stands at the top.
    QFile file(path);
    // Reading from a pipe would take the bytes from whoever opens it next.
    const bool canPeek = QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly);
    return isStudyFile(path.toStdString(), canPeek ? file.read(headBytes).toStdString() : "");
}

void StudyFiles::open(const QString& path) {
    // Asked first, because the answer may be to save to this very file.
    if (!mayDiscard()) {
        return;
    }
    Study study;
    Identity identity;
    const auto refusal = waitFor(window_, tr("Opening the study…"), [&] {
        const Source source = orRefuse(loadFile(path.toStdString(), limits::dataBytes));
        Result<Study> read = fromStudyFile(source.bytes, QFileInfo(path).filesystemAbsolutePath());
        study = read ? std::move(*read) : throw Refusal(read.error().inSource(source.name));
        identity = identityOf(path, QByteArray::fromStdString(source.bytes));
        refuseIfCancelled();
    });
    if (refusal) {
        refusal->code == codes::cancelled ? banner_.hide() : banner_.warn(*refusal);
        return;
    }
    banner_.hide();
    pathWithPredictions_ = hasPredictions(study) ? identity.path : QString();
    document_.reset(std::move(study), identity);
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
    enum Answer { SaveAs, Overwrite };
    const auto answer = ask(window_, tr("%1 was changed by another program.").arg(identity.name),
                            tr("Saving over it would lose those changes."), {tr("Save &as…"), tr("&Overwrite")});
    return answer == SaveAs ? saveAs() : answer == Overwrite && write(identity.path);
}

bool StudyFiles::saveAs() {
    const QString path =
        chooseFileToSave(window_, tr("Save the study"), tr("Studies (*.ncv)"), document_.fileStem() + ".ncv");
    return !path.isEmpty() && write(path);
}

bool StudyFiles::settlePredictions() {
    enum Answer { Keep, Drop };
    QStringList answers{tr("Save &with predictions")};
    QString detail = tr("Whoever gets the file can read them.");
    if (hasFoldScores(document_.study())) {
        answers << tr("Save with&out them");
        detail += tr(" Without them the fold scores stay, but the curves and the pooled figures are lost.");
    }
    const auto answer = ask(window_, qs(outcomesWarning(document_.study())), detail, answers);
    if (answer == Drop) {
        document_.restructure(tr("Remove predictions"), dropPredictions, document_.current());
    }
    return answer.has_value();
}

bool StudyFiles::write(const QString& path) {
    const QString fullPath = QFileInfo(path).absoluteFilePath();
    if (hasPredictions(document_.study()) && fullPath != pathWithPredictions_ && !settlePredictions()) {
        return false;
    }
    pathWithPredictions_ = hasPredictions(document_.study()) ? fullPath : QString();

    const QByteArray bytes =
        QByteArray::fromStdString(toStudyFile(document_.study(), QFileInfo(path).filesystemAbsolutePath()));
    if (const auto error = writeAtomically(path, bytes)) {
        banner_.warn(*error);
        return false;
    }
    banner_.retire();
    document_.markSaved(identityOf(path, bytes));
    rememberRecentFile(path);
    if (recovery_) {
        recovery_->saveNow();
    }
    return true;
}

void StudyFiles::recover(const RecoveryFile& file) {
    document_.reset(file.study(), file.identity());
    document_.history().resetClean();
    if (recovery_->saveNow()) {
        file.discard();
        banner_.inform(QObject::tr("This work was recovered, and is not saved yet."));
    }
}

} // namespace ncv::ui
