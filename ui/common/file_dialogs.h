#pragma once

#include <QStringList>

class QWidget;

// File dialogs that start in the folder last used.
namespace ncv::ui {

QStringList chooseFilesToOpen(QWidget* parent, const QString& caption, const QString& filter);
/// Empty if the user cancels. `suggestion` is a file name whose extension is added to a name that lacks one.
QString chooseFileToSave(QWidget* parent, const QString& caption, const QString& filter, const QString& suggestion);

} // namespace ncv::ui
