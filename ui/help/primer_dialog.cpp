#include "ui/help/help_dialogs.h"

#include "core/report/charts/chart.h"
#include "ui/charts/chart_style.h"
#include "ui/common/dialogs.h"
#include "ui/common/labels.h"
#include "ui/common/scrolling_page.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QObject>
#include <QPaintEvent>
#include <QPainter>
#include <QRectF>
#include <QString>
#include <QVBoxLayout>
#include <QWidget>
#include <Qt>

namespace ncv::ui {
namespace {

/// Five outer folds, the last of which opens into its three inner ones.
class Diagram : public QWidget {
public:
    Diagram() {
        setFixedHeight(10 * pitch());
        setAccessibleName(QObject::tr("Diagram of nested cross-validation"));
        setAccessibleDescription(
            QObject::tr("Each outer fold holds out one fifth of the rows. Its training rows are split again "
                        "into three inner folds."));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const ChartStyle style = ChartStyle::forScreen();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double left = labelWidth();
        const double full = width() - left;
        const Split outer{.folds = 5, .width = full, .ink = Ink::Blue, .use = QObject::tr("outer score")};
        for (int fold = 0; fold < outer.folds; ++fold) {
            paintFold(painter, style, fold * pitch(), QObject::tr("Outer fold %1").arg(fold + 1), outer, fold);
        }

        const double training = full * (outer.folds - 1) / outer.folds;
        painter.setPen(colours().text);
        painter.drawText(QRectF(left, 5.2 * pitch(), training, 1.6 * pitch()), Qt::AlignCenter,
                         QObject::tr("↓  the training rows of each outer fold are split again  ↓"));

        const Split inner{.folds = 3, .width = training, .ink = Ink::Orange, .use = QObject::tr("inner score")};
        for (int fold = 0; fold < inner.folds; ++fold) {
            const int line = outer.folds + 2 + fold;
            paintFold(painter, style, line * pitch(), QObject::tr("Inner fold %1").arg(fold + 1), inner, fold);
        }
    }

private:
    struct Split {
        int folds = 0;
        double width = 0;
        Ink ink = Ink::Grey;
        QString use; ///< What the held-out part gives.
    };

    int pitch() const { return fontMetrics().height() + 7; }
    int labelWidth() const { return fontMetrics().horizontalAdvance(QObject::tr("Outer fold %1").arg(5)) + 14; }

    void paintFold(QPainter& painter, const ChartStyle& style, double top, const QString& name, const Split& split,
                   int heldOut) const {
        constexpr int gap = 3;
        painter.setPen(colours().text);
        painter.drawText(QRectF(0, top, labelWidth(), pitch() - gap), Qt::AlignVCenter, name);

        const double partWidth = split.width / split.folds;
        for (int part = 0; part < split.folds; ++part) {
            const bool isHeldOut = part == heldOut;
            const QRectF cell(labelWidth() + part * partWidth, top, partWidth - gap, pitch() - gap);
            painter.setPen(Qt::NoPen);
            painter.setBrush(isHeldOut ? style.tint(split.ink, 80) : colours().panel);
            painter.drawRoundedRect(cell, gap, gap);
            painter.setPen(isHeldOut ? colours().text : colours().quiet);
            painter.drawText(cell, Qt::AlignCenter, isHeldOut ? split.use : QObject::tr("train"));
        }
    }
};

QLabel* passage(const QString& html) {
    auto* label = new QLabel(html);
    label->setTextFormat(Qt::RichText);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

} // namespace

void showPrimer(QWidget* parent) {
    auto* page = new ScrollingPage;
    QVBoxLayout* column = page->column();
    column->addWidget(titleLabel(QObject::tr("Score the whole search on rows that it never saw"), Type::Figure));
    column->addWidget(passage(QObject::tr(
        "The best score of a hyperparameter search is too good: the winner won partly by luck on those very rows. "
        "Nested cross-validation scores the whole search on rows that it never saw.")));
    column->addWidget(new Diagram);
    column->addWidget(passage(QObject::tr(
        "<p>In each outer fold, the <b>inner folds</b> try every candidate and pick the best. That candidate is "
        "refitted on all the fold’s training rows, and scored once on the held-out rows. The mean of these <b>outer "
        "scores</b> is the estimate. It describes the procedure, not one setting: for the model that you will use, "
        "run the search once more on all the data.</p>"
        "<p><b>Publish the interval beside the estimate.</b> Folds share training rows, so the normal and Student t "
        "intervals are too narrow. When models are compared, the <b>ROPE</b> is the largest difference that would not "
        "matter to "
        "you.</p>"
        "<p><b>Nesting is worth its cost</b> for final benchmarks, for comparing model families, for small data and "
        "for formal reporting.</p>"
        "<p><b>It is not worth it</b> for quick prototyping, or for very large data, where one hold-out set is precise "
        "enough. It takes outer folds × inner folds × candidates fits; Study ▸ Count the fits works out the "
        "time.</p>")));
    column->addStretch(1);

    showPageInDialog(parent, QObject::tr("How nested cross-validation works"), page, {720, 660});
}

} // namespace ncv::ui
