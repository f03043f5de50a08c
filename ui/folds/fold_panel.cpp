#include "ui/folds/fold_panel.h"

#include "core/report/prose/faults.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QPushButton>
#include <QString>
#include <Qt>

namespace ncv::ui {

FoldPanel::FoldPanel(Document& document) : document_(document), table_(new FoldView(document)) {
    filled(this, QPalette::Base);
    problem_->findChild<QLabel*>()->setObjectName("problem");

    lock_->setMargin(space::close);
    connect(add_, &QToolButton::clicked, table_, &FoldView::appendFold);

    QLayout* below = columnOf({aligned(add_, Qt::AlignLeft), lock_, problem_}, 0, inset(space::close, space::tight));
    setLayout(columnOf({stretched(table_), below, Stretch{0}}, 0));

    connect(&document, &Document::changed, this, &FoldPanel::follow);
    follow();
}

void FoldPanel::follow() {
    add_->setVisible(isEditable(document_.model()));
    lock_->setVisible(!isEditable(document_.model()));
    if (document_.analysis().faults.empty()) {
        problem_->hide();
        return;
    }
    const QString message = qs(obstacleToReport(document_.study(), document_.analysis())->message());
    if (message != problem_->text()) {
        problem_->present(Callout::Kind::Error, message, {{tr("Show"), [this] { goToProblem(); }}});
    }
}

void FoldPanel::goToProblem() {
    if (document_.analysis().faults.empty()) {
        return;
    }
    const Fault fault = document_.analysis().faults.front();
    document_.select({fault.cell.model, fault.cell.metric});
    if (fault.kind != Fault::Kind::InvalidNonNested) {
        table_->showCell(fault.cell.row, fault.cell.field);
        table_->setFocus();
    }
}

} // namespace ncv::ui
