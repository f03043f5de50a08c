#include "ui/help/primer_dialog.h"

#include "ui/charts/chart_style.h"
#include "ui/common/look.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QLabel>
#include <QPainter>
#include <QVBoxLayout>

namespace ncv::ui {
namespace {

/// Five outer folds, the last of which opens into its three inner ones.
class Diagram : public QWidget {
public:
    Diagram() {
        setFixedHeight(10 * pitch());
        setAccessibleName("Diagram of nested cross-validation");
        setAccessibleDescription("Each outer fold holds out one fifth of the rows. Its training rows are split again "
                                 "into three inner folds.");
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const ChartStyle style = ChartStyle::forScreen(palette(), font());
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double left = fontMetrics().horizontalAdvance("Outer fold 5") + 14;
        const double full = width() - left;
        const auto row = [&](double line, const QString& name, int parts, int held, double span, Ink ink,
                             const QString& use) {
            const double top = line * pitch();
            painter.setPen(style.text);
            painter.drawText(QRectF(0, top, left, pitch() - 3), Qt::AlignVCenter, name);
            for (int part = 0; part < parts; ++part) {
                const QRectF cell(left + span * part / parts, top, span / parts - 3, pitch() - 3);
                painter.setPen(Qt::NoPen);
                painter.setBrush(part == held ? style.tint(ink, 130) : style.tint(Ink::Grey, 45));
                painter.drawRoundedRect(cell, 3, 3);
                painter.setPen(part == held ? style.text : mutedColour(palette()));
                painter.drawText(cell, Qt::AlignCenter, part == held ? use : "train");
            }
        };
        for (int fold = 0; fold < 5; ++fold) {
            row(fold, QString("Outer fold %1").arg(fold + 1), 5, fold, full, Ink::Blue, "outer score");
        }
        painter.setPen(style.text);
        painter.drawText(QRectF(left, 5.2 * pitch(), 0.8 * full, 1.6 * pitch()), Qt::AlignCenter,
                         "↓  the training rows of each outer fold are split again  ↓");
        for (int fold = 0; fold < 3; ++fold) {
            row(7 + fold, QString("Inner fold %1").arg(fold + 1), 3, fold, 0.8 * full, Ink::Orange, "inner score");
        }
    }

private:
    int pitch() const { return fontMetrics().height() + 7; }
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
    QDialog dialog(parent);
    dialog.setWindowTitle("How nested cross-validation works");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* column = new QVBoxLayout(&dialog);
    column->setContentsMargins(20, 16, 20, 14);
    column->setSpacing(12);
    column->addWidget(passage(
        "The best score of a hyperparameter search is too good: the winner won partly by luck on those very rows. "
        "Nested cross-validation scores the whole search on rows that it never saw."));
    column->addWidget(new Diagram);
    column->addWidget(passage(
        "<p>In each outer fold, the <b>inner folds</b> try every candidate and pick the best. That candidate is "
        "refitted on all the fold’s training "
        "rows, and scored once on the held-out rows. The mean of these <b>outer scores</b> is the estimate. It "
        "describes the procedure, not one "
        "setting: for the model that you will use, run the search once more on all the data.</p>"
        "<p><b>Publish the corrected t interval.</b> Folds share training rows, so the normal and Student t intervals "
        "are too narrow. When models are compared, the <b>ROPE</b> is the largest difference that would not matter to "
        "you.</p>"
        "<p><b>Nesting is worth its cost</b> for final benchmarks, for comparing model families, for small data and "
        "for "
        "formal reporting.</p>"
        "<p><b>It is not</b> for quick prototyping, or for very large data, where one hold-out set is precise enough. "
        "It takes outer folds × inner folds × candidates fits; Study ▸ Plan a run works out the time.</p>"));
    column->addStretch(1);
    column->addWidget(buttons);
    dialog.setFixedSize(640, column->heightForWidth(640));
    dialog.exec();
}

} // namespace ncv::ui
