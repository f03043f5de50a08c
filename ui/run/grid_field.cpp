#include "ui/run/grid_field.h"

#include "core/base/limits.h"
#include "core/learn/param_grid.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/number_field.h"
#include "ui/theme/tokens.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QSignalBlocker>
#include <QSpinBox>
#include <QString>
#include <QWidget>

#include <cstddef>
#include <string>

namespace ncv::ui {
namespace {

constexpr int gridNumberWidth = 76;

NumberField* endOfGrid(const Hyperparameter& parameter) {
    const double least = parameter.takesZero && parameter.usual.spacing == Spacing::Linear ? 0 : parameter.least;
    QString wanted = parameter.isWhole ? GridField::tr("a whole number above 0") : GridField::tr("a number above 0");
    if (parameter.most < limits::gridValues) {
        wanted += GridField::tr(", up to %1").arg(parameter.most);
    }
    return new NumberField({.least = least, .most = parameter.most, .whole = parameter.isWhole, .wanted = wanted});
}

void layOutGridFields(QWidget& owner, std::initializer_list<QWidget*> parts) {
    auto* row = new QHBoxLayout(&owner);
    row->setContentsMargins({});
    row->setSpacing(space::close);
    for (QWidget* part : parts) {
        part->setFixedWidth(scaled(gridNumberWidth));
        row->addWidget(part);
    }
}

} // namespace

GridField::GridField(const QString& name, const Hyperparameter& parameter)
    : name_(name),
      spacing_(parameter.usual.spacing),
      from_(endOfGrid(parameter)),
      to_(endOfGrid(parameter)),
      steps_(countBox(1, limits::gridValues, 1)) {
    from_->setAccessibleName(tr("%1 from").arg(name));
    to_->setAccessibleName(tr("%1 to").arg(name));
    steps_->setAccessibleName(tr("%1 steps").arg(name));
    steps_->setToolTip(spacing_ == Spacing::Linear ? tr("The values are evenly spaced")
                                                   : tr("Each value is the same multiple of the one before"));
    layOutGridFields(*this, {from_, to_, steps_});
    showRange(parameter.usual);

    const auto takeEdit = [this] {
        isUsers_ = true;
        givenText_.reset();
        to_->setEnabled(steps_->value() > 1);
        emit changed();
    };
    for (NumberField* end : {from_, to_}) {
        connect(end, &NumberField::entered, this, takeEdit);
        connect(end, &NumberField::complaintChanged, this, &GridField::changed);
    }
    connect(steps_, &QSpinBox::valueChanged, this, takeEdit);
}

QWidget* GridField::captions() {
    auto* all = new QWidget;
    layOutGridFields(*all, {captionLabel(tr("From")), captionLabel(tr("To")), captionLabel(tr("Steps"))});
    return all;
}

void GridField::showRange(const GridRange& range) {
    const QSignalBlocker quiet(steps_);
    from_->showValue(range.from);
    to_->showValue(range.to);
    steps_->setValue(static_cast<int>(range.steps));
    to_->setEnabled(range.steps > 1);
}

void GridField::setUsual(const GridRange& usual) {
    if (!isUsers_) {
        showRange(usual);
    }
}

void GridField::setText(const std::string& text) {
    if (const auto values = parseGrid(text)) {
        showRange({values->front(), values->back(), values->size()});
        givenText_ = text;
        isUsers_ = true;
    }
}

std::string GridField::text() const {
    const GridRange range{from_->value().value_or(0), to_->value().value_or(0),
                          static_cast<std::size_t>(steps_->value()), spacing_};
    return givenText_.value_or(range.text());
}

QString GridField::complaint() const {
    for (const NumberField* end : {from_, to_}) {
        const bool isInUse = !givenText_ && (end == from_ || steps_->value() > 1);
        if (isInUse && (!end->value() || !end->complaint().isEmpty())) {
            return end->complaint().isEmpty() ? tr("%1 needs a number.").arg(end->accessibleName()) : end->complaint();
        }
    }
    return {};
}

} // namespace ncv::ui
