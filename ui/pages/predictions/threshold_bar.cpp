#include "ui/pages/predictions/threshold_bar.h"

#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QLineEdit>
#include <QPainter>
#include <QPen>
#include <QPointF>
#include <QSignalBlocker>
#include <QString>
#include <Qt>

#include <algorithm>
#include <optional>
#include <utility>

namespace ncv::ui {
namespace {

constexpr int sliderSteps = 100;
constexpr double knobRadius = 7;

double roundedToShow(double value) {
    return *parseNumber(roundedText(value, 3), DecimalMark::Point);
}

} // namespace

ThresholdSlider::ThresholdSlider() : QSlider(Qt::Horizontal) {
    constexpr int sliderHeight = 66;
    setRange(0, sliderSteps);
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(scaled(sliderHeight));
}

void ThresholdSlider::setHistogram(std::vector<double> counts, double most) {
    most_ = most > 0 ? most : 1;
    counts_ = std::move(counts);
    update();
}

QRectF ThresholdSlider::track() const {
    constexpr double thickness = 4;
    constexpr double shareAbove = 0.55;
    return {space::related, shareAbove * height(), width() - 2.0 * space::related, thickness};
}

void ThresholdSlider::paintEvent(QPaintEvent* /*event*/) {
    const Colours& theme = colours();
    const QRectF line = track();
    const QColor grey = blend(theme.fieldBorder, theme.panel, 0.5F);
    QPainter painter(this);
    const double most = counts_.empty() ? 1 : std::max(std::ranges::max(counts_), 1.0);
    for (std::size_t bin = 0; bin < counts_.size(); ++bin) {
        const double pitch = line.width() / static_cast<double>(counts_.size());
        const double tall = (line.top() - space::close) * counts_[bin] / most;
        painter.fillRect(
            QRectF(line.left() + static_cast<double>(bin) * pitch, line.top() - space::tight - tall, pitch - 1, tall),
            grey);
    }

    painter.setFont(fontOf(Type::Caption));
    painter.setPen(theme.quiet);
    for (const double tick : {0.0, 0.25, 0.5, 0.75, 1.0}) {
        const QString label = qs(exactText(roundedToShow(tick * most_)));
        const double x = line.left() + tick * line.width() - painter.fontMetrics().horizontalAdvance(label) / 2.0;
        painter.drawText(QPointF(x, height() - space::tight), label);
    }

    const QPointF knob(line.left() + line.width() * value() / sliderSteps, line.center().y());
    painter.fillRect(line, grey);
    painter.fillRect(QRectF(QPointF(knob.x(), line.top()), line.bottomRight()), theme.accent);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme.accent, 2));
    painter.setBrush(theme.page);
    painter.drawEllipse(knob, knobRadius, knobRadius);
    if (showsFocus(*this)) {
        paintFocusRing(painter, rect());
    }
}

void ThresholdSlider::mousePressEvent(QMouseEvent* event) {
    setSliderDown(event->button() == Qt::LeftButton);
    mouseMoveEvent(event);
}

void ThresholdSlider::mouseMoveEvent(QMouseEvent* event) {
    if (isSliderDown()) {
        setValue(qRound(sliderSteps * (event->position().x() - track().left()) / track().width()));
    }
}

void ThresholdSlider::mouseReleaseEvent(QMouseEvent* /*event*/) {
    setSliderDown(false);
}

/// The wheel scrolls the page.
void ThresholdSlider::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

ThresholdBar::ThresholdBar(const QString& title, const QString& hint, NumberField::Rule rule)
    : Canvas(roundedGround(&Colours::panel)), field_(new NumberField(std::move(rule))) {
    slider_->setAccessibleName(tr("%1, in percent").arg(title));
    field_->setAccessibleName(title);
    field_->setFixedWidth(field_->sizeHint().width());
    leaveUndoToTheStudy(field_);

    QLayout* words =
        columnOf({Stretch(), titleLabel(title), plainLabel(hint, Tone::Muted, Type::Caption), Stretch()}, space::tight);
    setLayout(rowOf({words, stretched(slider_), field_}, space::apart, inset(space::apart, space::close)));

    constexpr int pauseLength = 300; // ms
    pause_.setSingleShot(true);
    pause_.setInterval(pauseLength);
    connect(&pause_, &QTimer::timeout, this, &ThresholdBar::settle);
    connect(slider_, &QSlider::sliderReleased, this, &ThresholdBar::settle);
    connect(field_, &QLineEdit::editingFinished, this, &ThresholdBar::settle);
    connect(slider_, &QSlider::valueChanged, this,
            [this](int step) { moveTo(roundedToShow(slider_->most() * step / sliderSteps)); });
    connect(field_, &NumberField::entered, this, [this](std::optional<double> value) {
        if (value) {
            moveTo(*value);
        }
    });
}

void ThresholdBar::present(double threshold, std::vector<double> histogram, double most) {
    slider_->setHistogram(std::move(histogram), most);
    showValue(threshold);
}

void ThresholdBar::showValue(double threshold) {
    threshold_ = threshold;
    const QSignalBlocker quiet(slider_);
    slider_->setValue(qRound(std::min(threshold / slider_->most(), 1.0) * sliderSteps));
    field_->showValue(threshold);
}

void ThresholdBar::moveTo(double threshold) {
    showValue(threshold);
    emit moved(threshold);
    if (!slider_->isSliderDown()) {
        pause_.start();
    }
}

void ThresholdBar::settle() {
    pause_.stop();
    emit settled(threshold_);
}

} // namespace ncv::ui
