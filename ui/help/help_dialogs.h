#pragma once

#include "ui/document/document.h"

#include <QString>
#include <QWidget>

class QWidget;

class QWidget;

class QWidget;

namespace ncv::ui {

/// The pages of docs/ that concern users, in a window that can stay open beside the study.
void showManual(QWidget* parent);

/// One page on how nested cross-validation works, and when it is worth its cost.
void showPrimer(QWidget* parent);

/// Scripts for scikit-learn, mlr3 and tidymodels that write a full fold table.
/// It opens on that of `library`, if there is one.
void showSnippets(QWidget* parent, const QString& library = {});

/// What a nested cross-validation would cost, and what more repeats of the open study could buy.
void showPlanning(Document& document, QWidget* parent);

} // namespace ncv::ui
