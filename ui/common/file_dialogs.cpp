#include "ui/common/file_dialogs.h"

#include <QFileDialog>
#include <QSettings>

namespace ncv::ui {
namespace {

constexpr auto folderKey = "lastFolder";

QString lastFolder() {
    const QString folder = QSettings().value(folderKey).toString();
    return QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

QStringList run(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted || dialog.selectedFiles().isEmpty()) {
        return {};
    }
    QSettings().setValue(folderKey, QFileInfo(dialog.selectedFiles().front()).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QStringList chooseFilesToOpen(QWidget* parent, const QString& caption, const QString& filter) {
    QFileDialog dialog(parent, caption, lastFolder(), filter);
    dialog.setFileMode(QFileDialog::ExistingFiles);
    return run(dialog);
}

QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& filter, const QString& suggestion) {
    QFileDialog dialog(parent, caption, lastFolder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(suggestion);
    return run(dialog).value(0);
}

} // namespace ncv::ui
