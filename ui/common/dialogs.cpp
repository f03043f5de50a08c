#include "ui/common/dialogs.h"

#include "ui/common/fields.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QAbstractButton>
#include <QApplication>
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
#include <Qt>

namespace ncv::ui {
namespace {

constexpr auto folderKey = "lastFolder";

QString lastFolder() {
    const QString folder = QSettings().value(folderKey).toString();
    return QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

QStringList chosenIn(QFileDialog& dialog) {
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
    return chosenIn(dialog);
}

QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& filter, const QString& suggestion) {
    QFileDialog dialog(parent, caption, lastFolder(), filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
    dialog.selectFile(suggestion);
    return chosenIn(dialog).value(0);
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

Dialog::Dialog(QWidget* parent, const QString& title, QDialogButtonBox::StandardButtons standard)
    : QDialog(parent), buttons_(new QDialogButtonBox(standard)) {
    setWindowTitle(title);
    connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

bool Dialog::run(QVBoxLayout* content) {
    content->setContentsMargins(inset(space::page, space::page));
    content->addWidget(buttons_);
    setLayout(content);
    return exec() == Accepted;
}

void showPageInDialog(QWidget* parent, const QString& title, QWidget* page, QSize size) {
    Dialog dialog(parent, title, QDialogButtonBox::Close);
    page->setAccessibleName(title);
    QDialogButtonBox* buttons = dialog.buttons();
    buttons->setContentsMargins(space::page, space::close, space::page, space::apart);
    dialog.setLayout(columnOf({stretched(page), buttons}));
    buttons->button(QDialogButtonBox::Close)->setFocus();
    resizeWithinScreen(dialog, size);
    dialog.exec();
}

std::optional<std::string> askName(QWidget* parent, const QString& thing, const std::string& current,
                                   const std::function<bool(const std::string&)>& isTaken) {
    constexpr int leastWidth = 440; // For the title, which ends in the program's name.
    QString prompt = QObject::tr("Name of the %1:").arg(thing);
    std::string name = current;
    while (true) {
        QInputDialog dialog(parent);
        dialog.setWindowTitle(QObject::tr("Name the %1").arg(thing));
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
        prompt = QObject::tr("Each %1 needs a name of its own. Choose another:").arg(thing);
    }
}

} // namespace ncv::ui
