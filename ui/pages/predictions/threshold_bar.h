#pragma once

#include "ui/common/layouts.h"
#include "ui/common/number_field.h"

#include <QMouseEvent>
#include <QPaintEvent>
#include <QRectF>
#include <QSlider>
#include <QTimer>
#include <QWheelEvent>

#include <vector>

namespace ncv::ui {

class NumberField;

/// A slider from 0 to 1, under a histogram of the probabilities.
class ThresholdSlider : public QSlider {
    Q_OBJECT
public:
    ThresholdSlider();

    /// The histogram of the values from 0 to `most`, which the slider spans.
    void setHistogram(std::vector<double> counts, double most);
    double most() const { return most_; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    QRectF track() const;

    std::vector<double> counts_;
    double most_ = 1;
};

/// The slider with a field for an exact value.
class ThresholdBar : public Canvas {
    Q_OBJECT
public:
    ThresholdBar(const QString& title, const QString& hint, NumberField::Rule rule);

    void present(double threshold, std::vector<double> histogram, double most = 1);

signals:
    /// At every step, for what can be shown at once.
    void moved(double threshold);
    /// When the user has let go, or paused. Scoring every fold again takes too long for each step.
    void settled(double threshold);

private:
    void showValue(double threshold);
    void moveTo(double threshold);
    void settle();

    ThresholdSlider* slider_ = new ThresholdSlider;
    NumberField* field_;
    QTimer pause_;
    double threshold_ = 0;
};

} // namespace ncv::ui
