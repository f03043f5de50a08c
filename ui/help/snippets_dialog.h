#pragma once

class QWidget;

namespace ncv::ui {

/// Scripts for scikit-learn, mlr3 and tidymodels that write a full fold table.
void showSnippets(QWidget* parent);

} // namespace ncv::ui
