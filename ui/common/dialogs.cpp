#include "ui/common/dialogs.h"

#include "ui/common/fields.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QLineEdit>
#include <QList>
#include <QMessageBox>
#include <QObject>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>
#include <QWidget>
#include <Qt>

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

QString fileFilter(const QString& extension) {
    return extension.toUpper() + " (*." + extension + ")";
}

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

std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers) {
    QMessageBox box(QMessageBox::Question, QApplication::applicationDisplayName(), question + "\n\n" + detail,
                    QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers) {
        buttons.append(box.addButton(answer, QMessageBox::AcceptRole));
    }
    box.setDefaultButton(qobject_cast<QPushButton*>(buttons.front()));
    box.exec();
    const auto index = static_cast<int>(buttons.indexOf(box.clickedButton()));
    return index < 0 ? std::nullopt : std::optional(index);
}

QDialogButtonBox* closeButtonFor(QDialog& dialog) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

void showPageInDialog(QWidget* parent, const QString& title, QWidget* page, QSize size) {
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    page->setAccessibleName(title);
    QDialogButtonBox* buttons = closeButtonFor(dialog);
    buttons->setContentsMargins(space::page, space::close, space::page, space::apart);

    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins({});
    column->addWidget(page, 1);
    column->addWidget(buttons);
    buttons->button(QDialogButtonBox::Close)->setFocus();
    resizeWithinScreen(dialog, size);
    dialog.exec();
}

std::optional<std::string> askName(QWidget* parent, const NamePrompts& prompts, const std::string& current,
                                   const std::function<bool(const std::string&)>& isTaken) {
    constexpr int leastWidth = 440; // For the title, which ends in the program's name.
    QString prompt = prompts.first;
    std::string name = current;
    while (true) {
        QInputDialog dialog(parent);
        dialog.setWindowTitle(prompts.title);
        dialog.setLabelText(prompt);
        dialog.setTextValue(qs(name));
        dialog.resize(scaled(leastWidth), dialog.sizeHint().height());
        if (dialog.exec() != QDialog::Accepted) {
            return std::nullopt;
        }
        name = trimmed(dialog.textValue());
        if (!name.empty() && (name == current || !isTaken(name))) {
            return name;
        }
        prompt = prompts.ifTaken;
    }
}

} // namespace ncv::ui
