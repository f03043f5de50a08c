#include "ui/export/chart_editor.h"

#include "core/base/limits.h"
#include "core/report/charts/chart_description.h"
#include "core/report/charts/chart_look.h"
#include "core/study/edits/edit.h"
#include "core/study/presentation.h"
#include "ui/charts/chart_item.h"
#include "ui/common/dialogs.h"
#include "ui/common/fields.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/number_field.h"
#include "ui/common/qt_text.h"
#include "ui/render/chart_image.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QPointF>
#include <QPushButton>
#include <QRectF>
#include <QSizeF>
#include <QString>
#include <QStringList>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

/// The chart as on paper, made smaller if it must be.
class PaperPreview : public QWidget {
public:
    void setChart(Chart chart) {
        chart_ = std::move(chart);
        setAccessibleName(QObject::tr("The chart as it will be exported"));
        setAccessibleDescription(qs(textAlternative(chart_)));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintBox(painter, rect(), colours().panel);

        const QSizeF sheet = chartSize(chart_).grownBy({space::close, space::close, space::close, space::close});
        const QSizeF room = size().shrunkBy({space::apart, space::apart, space::apart, space::apart});
        const double zoom = std::min({1.0, room.width() / sheet.width(), room.height() / sheet.height()});
        painter.translate(QRectF(rect()).center());
        painter.scale(zoom, zoom);

        const QRectF target(QPointF(-sheet.width() / 2, -sheet.height() / 2), sheet);
        painter.fillRect(target, lightColours().page);
        paintChart(painter, chart_, target.adjusted(space::apart, space::related, -space::related, -space::apart));
    }

private:
    Chart chart_;
};

NumberField* axisEndField() {
    auto* field = new NumberField({.least = -limits::score, .most = limits::score, .wanted = QObject::tr("a number")});
    field->setPlaceholderText(QObject::tr("from the data"));
    return field;
}

class ChartEditor : public Dialog {
public:
    ChartEditor(Document& document, std::function<Chart()> chart, QWidget* parent)
        : Dialog(parent, QObject::tr("Edit chart"), QDialogButtonBox::Reset | QDialogButtonBox::Close),
          document_(document),
          chart_(std::move(chart)) {
        arrange();
        connectFields();
        connect(&document, &Document::changed, this, [this] { follow(); });
        follow();
    }

private:
    void arrange() {
        const bool hasTwo = hasTwoFreeRanges(chart_());
        auto* range = new QGridLayout(range_);
        range->setContentsMargins({});
        range->addWidget(captioned(low_, hasTwo ? QObject::tr("Y axis &from") : QObject::tr("Axis &from")), 0, 0);
        range->addWidget(captioned(high_, hasTwo ? QObject::tr("Y axis t&o") : QObject::tr("Axis t&o")), 0, 1);
        range->addWidget(captioned(left_, QObject::tr("&X axis from")), 1, 0);
        range->addWidget(captioned(right_, QObject::tr("X ax&is to")), 1, 1);
        left_->parentWidget()->setVisible(hasTwo);
        right_->parentWidget()->setVisible(hasTwo);

        QVBoxLayout* fields = columnOf({titleLabel(qs(chart_().title)), captioned(title_, QObject::tr("&Title")),
                                        range_, trouble_, captioned(width_, QObject::tr("&Width"))},
                                       space::related);
        if (const std::string name = chart_().name; name == "ranking" || name == "means") {
            addTo(*fields,
                  {captioned(ranking_, QObject::tr("R&anking")), captioned(errorBar_, QObject::tr("&Error bars"))});
        } else {
            ranking_->hide();
            errorBar_->hide();
        }
        addTo(*fields,
              {greyscale_, Stretch(),
               captionLabel(QObject::tr("These choices are saved with the study, and hold in every export."))});
        buttons()->button(QDialogButtonBox::Close)->setDefault(true);
        connect(buttons()->button(QDialogButtonBox::Reset), &QPushButton::clicked, this, [this] { reset(); });

        auto* grid = new QGridLayout(this);
        grid->setSpacing(space::page);
        grid->addWidget(preview_, 0, 0);
        grid->addLayout(fields, 0, 1);
        grid->addWidget(buttons(), 1, 0, 1, 2);
        grid->setColumnStretch(0, 1);
        grid->setColumnMinimumWidth(1, scaled(240));
        resizeWithinScreen(*this, {1040, 520});
    }

    void connectFields() {
        connect(title_, &QLineEdit::textEdited, this, [this] { apply(); });
        for (NumberField* end : {low_, high_, left_, right_}) {
            connect(end, &NumberField::entered, this, [this] { apply(); });
        }
        connect(width_, &QComboBox::activated, this, [this] { apply(); });
        connect(greyscale_, &QCheckBox::clicked, this, [this] { apply(); });
        connect(ranking_, &QComboBox::activated, this, [this](int index) {
            edit([&](Presentation& presentation) { presentation.ranking = static_cast<RankingStyle>(index); });
        });
        connect(errorBar_, &QComboBox::activated, this, [this](int index) {
            edit([&](Presentation& presentation) { presentation.errorBar = static_cast<ErrorBar>(index); });
        });
    }

    void edit(const std::function<void(Presentation&)>& change) {
        document_.edit(
            QObject::tr("Chart"), [&](StudyEditor& editor) { change(editor.presentation()); },
            Document::Merge::WithSameText);
    }

    void apply() {
        const ChartSubject subject = chart_().subject;
        const ChartLook look{
            trimmed(title_->text()), low_->value(),  high_->value(), static_cast<ChartWidth>(width_->currentIndex()),
            greyscale_->isChecked(), left_->value(), right_->value()};
        edit([&](Presentation& presentation) { presentation.setLook(subject, look); });
        follow();
    }

    void reset() {
        const ChartSubject subject = chart_().subject;
        std::ranges::for_each(std::array{low_, high_, left_, right_}, &NumberField::dropInvalidText);
        edit([&](Presentation& presentation) { presentation.setLook(subject, {}); });
        follow();
    }

    QString troubleWith(const Chart& chart) const {
        const Axis& axis = chart.axisOfValues();
        const bool isUsed = chart.look.low.value_or(axis.min) == axis.min &&
                            chart.look.high.value_or(axis.max) == axis.max &&
                            chart.look.left.value_or(chart.x.min) == chart.x.min &&
                            chart.look.right.value_or(chart.x.max) == chart.x.max;
        if (hasFreeRange(chart) && !isUsed) {
            return QObject::tr("The axis must end above its start, so this range is not used.");
        }
        QString complaints = QStringList{low_->complaint(), high_->complaint(), left_->complaint(), right_->complaint()}
                                 .join(' ')
                                 .simplified();
        if (complaints.isEmpty() && chart.isCut) {
            return QObject::tr("Some values lie beyond this range, and are not drawn.");
        }
        return complaints;
    }

    void follow() {
        const Chart chart = chart_();
        if (trimmed(title_->text()) != chart.look.title) {
            title_->setText(qs(chart.look.title));
        }
        low_->showValue(chart.look.low);
        high_->showValue(chart.look.high);
        left_->showValue(chart.look.left);
        right_->showValue(chart.look.right);
        range_->setVisible(hasFreeRange(chart));
        showText(trouble_, troubleWith(chart));
        width_->setCurrentIndex(static_cast<int>(chart.look.width));
        greyscale_->setChecked(chart.look.isGreyscale);
        ranking_->setCurrentIndex(static_cast<int>(document_.study().presentation.ranking));
        errorBar_->setCurrentIndex(static_cast<int>(document_.study().presentation.errorBar));
        preview_->setChart(chart);
    }

    QComboBox* ownBox(const QStringList& items) {
        QComboBox* box = narrowableBox(items);
        box->setParent(this);
        return box;
    }

    Document& document_;
    std::function<Chart()> chart_;
    PaperPreview* preview_ = new PaperPreview;
    QLineEdit* title_ = new QLineEdit;
    QWidget* range_ = new QWidget;
    NumberField* low_ = axisEndField();
    NumberField* high_ = axisEndField();
    NumberField* left_ = axisEndField();
    NumberField* right_ = axisEndField();
    QLabel* trouble_ = wrappingLabel({}, Tone::Error);
    QComboBox* width_ = ownBox({QObject::tr("Two columns, 178 mm"), QObject::tr("One column, 85 mm")});
    QComboBox* ranking_ = ownBox({QObject::tr("Dots"), QObject::tr("Bars, from zero")});
    QComboBox* errorBar_ = ownBox({QObject::tr("Interval"), QObject::tr("SD"), QObject::tr("SE")});
    QCheckBox* greyscale_ = new QCheckBox(QObject::tr("&Greyscale"));
};

} // namespace

void editChart(Document& document, const std::function<Chart()>& chart, QWidget* parent) {
    ChartEditor(document, chart, parent).exec();
}

} // namespace ncv::ui
