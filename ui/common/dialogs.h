#pragma once

#include <QSize>
#include <QString>
#include <QStringList>

#include <functional>
#include <optional>
#include <string>

class QDialog;
class QDialogButtonBox;
class QWidget;

// Modal dialogs. The file dialogs start in the folder last used.
namespace ncv::ui {

/// "PDF (*.pdf)", for the extension "pdf".
QString fileFilter(const QString& extension);

QStringList chooseFilesToOpen(QWidget* parent, const QString& caption, const QString& filter);
/// Empty if the user cancels. `suggestion` is a file name whose extension is added to a name that lacks one.
QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& filter, const QString& suggestion);

/// Asks, and returns the index of the chosen answer, or nothing for Cancel. The first answer is the default.
std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);

/// A Close button that closes `dialog`.
QDialogButtonBox* closeButtonFor(QDialog& dialog);

/// Shows `page` above a Close button, in a dialog of that size, until it is closed.
void showPageInDialog(QWidget* parent, const QString& title, QWidget* page, QSize size);

struct NamePrompts {
    QString title;
    QString first;
    QString ifTaken;
};

/// Asks until the name is free, or is `current`. Absent if the user cancels.
std::optional<std::string> askName(QWidget* parent, const NamePrompts& prompts, const std::string& current,
                                   const std::function<bool(const std::string&)>& isTaken);

} // namespace ncv::ui
