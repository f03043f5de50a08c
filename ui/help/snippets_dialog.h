#pragma once

#include <QString>

class QWidget;

namespace ncv::ui {

/// Scripts for scikit-learn, mlr3 and tidymodels that write a full fold table.
/// It opens on that of `library`, if there is one.
void showSnippets(QWidget* parent, const QString& library = {});

} // namespace ncv::ui
