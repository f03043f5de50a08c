#pragma once

class QWidget;

namespace ncv::ui {

/// The pages of docs/ that concern users, in a window that can stay open beside the study.
void showManual(QWidget* parent);

} // namespace ncv::ui
