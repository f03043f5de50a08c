#pragma once

#include "core/base/limits.h"
#include "core/study/cell.h"
#include "ui/common/buttons.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/number_field.h"
#include "ui/document/document.h"
#include "ui/settings/metric_box.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QLineEdit>
#include <QWidget>

class QComboBox;
class QHBoxLayout;
class QLabel;
class QSpinBox;
class QToolButton;

namespace ncv::ui {

/// The study's settings, and those of the current metric and model.
class SettingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit SettingsPanel(Document& document, QWidget* parent = nullptr);

    /// Applies a number of folds or repeats that is still being typed, so that a command sees it.
    void finishTyping();

    MetricBox* metricBox() const { return metric_; }

private:
    void arrange();
    void setUpFields();
    void connectMetric();
    void connectNumbers();

    void changeDesign();
    void follow();
    void followMetric();
    void followNonNested();
    /// What a run on data has settled cannot be typed over, since the scores would not follow.
    void lockWhatWasRun();
    void showRareSettings(bool shown);
    void showComplaints();

    Document& document_;
    QLineEdit* title_ = new QLineEdit;
    QComboBox* problem_ = narrowableBox({tr("Classification"), tr("Regression"), tr("Time to an event")});
    MetricBox* metric_;
    QToolButton* pencil_ = iconButton(Icon::Pencil, tr("Rename the metric, or set its direction"));
    QComboBox* direction_ = narrowableBox({tr("Higher"), tr("Lower")});
    QComboBox* sameSplits_;
    QComboBox* heldOut_ = narrowableBox({tr("Out of fold"), tr("Of one fixed model on new rows")});
    QHBoxLayout* scoringRow_ = nullptr;
    QHBoxLayout* designRow_ = nullptr;
    QSpinBox* outerFolds_;
    QSpinBox* repeats_;
    NumberField* innerFolds_;
    NumberField* candidates_ = new NumberField({.whole = true, .wanted = tr("a whole number")});
    NumberField* level_;
    NumberField* z_ = new NumberField({.least = 0.5, .most = 7, .wanted = tr("a number from 0.5 to 7, such as 1.96")});
    NumberField* ratio_ = new NumberField({.least = 1e-6, .most = 1e6, .wanted = tr("a number above 0, such as 0.25")});
    NumberField* rope_ = new NumberField({.most = limits::score, .wanted = tr("a number of at least 0")});
    QLineEdit* nonNested_ = new QLineEdit;
    QToolButton* more_ = textButton(tr("More settings"), Emphasis::Plain);
    QLabel* complaints_ = wrappingLabel({}, Tone::Error);
    QWidget* rareSettings_ = new QWidget;
    Cell shownNonNested_;
    bool hadRareValues_ = false;
    bool isChangingDesign_ = false;
};

} // namespace ncv::ui
