#pragma once

#include "core/study/cell.h"
#include "ui/common/number_field.h"
#include "ui/document/document.h"
#include "ui/settings/metric_box.h"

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
    QLineEdit* title_;
    QComboBox* problem_;
    MetricBox* metric_;
    QToolButton* pencil_;
    QComboBox* direction_;
    QComboBox* sameSplits_;
    QComboBox* heldOut_;
    QHBoxLayout* scoringRow_ = nullptr;
    QHBoxLayout* designRow_ = nullptr;
    QSpinBox* outerFolds_;
    QSpinBox* repeats_;
    NumberField* innerFolds_;
    NumberField* candidates_;
    NumberField* level_;
    NumberField* z_;
    NumberField* ratio_;
    NumberField* rope_;
    QLineEdit* nonNested_;
    QToolButton* more_;
    QLabel* complaints_;
    QWidget* rareSettings_;
    Cell shownNonNested_;
    bool hadRareValues_ = false;
    bool isChangingDesign_ = false;
};

} // namespace ncv::ui
