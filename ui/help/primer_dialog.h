#pragma once

class QWidget;

namespace ncv::ui {

/// One page on how nested cross-validation works, and when it is worth its cost.
void showPrimer(QWidget* parent);

} // namespace ncv::ui
