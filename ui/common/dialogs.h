#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QSize>
#include <QString>
#include <QStringList>
#include <QVBoxLayout>

#include <functional>
#include <optional>
#include <string>

// Modal dialogs. The file dialogs start in the folder last used.
namespace ncv::ui {

/// "PDF (*.pdf)", for the extension "pdf".
QString fileFilter(const QString& extension);

QStringList chooseFilesToOpen(QWidget* parent, const QString& caption, const QString& filter);
/// Empty if the user cancels. `suggestion` is a file name whose extension is added to a name that lacks one.
QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& filter, const QString& suggestion);

/// Asks, and returns the index of the chosen answer, or nothing for Cancel. The first answer is the default.
std::optional<int> ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);

/// A dialog that its buttons accept or reject.
class Dialog : public QDialog {
public:
    Dialog(QWidget* parent, const QString& title,
           QDialogButtonBox::StandardButtons standard = QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    QDialogButtonBox* buttons() const { return buttons_; }

    /// Shows the content over the buttons, until the dialog is closed. True if it was accepted.
    bool run(QVBoxLayout* content);

private:
    QDialogButtonBox* buttons_;
};

/// Shows `page` above a Close button, in a dialog of that size, until it is closed.
void showPageInDialog(QWidget* parent, const QString& title, QWidget* page, QSize size);

/// Asks for the name of a `thing`, such as "model", until it is free or is `current`. Absent if the user cancels.
std::optional<std::string> askName(QWidget* parent, const QString& thing, const std::string& current,
                                   const std::function<bool(const std::string&)>& isTaken);

} // namespace ncv::ui
