#include "ui/pages/paper/paper_page.h"

#include "core/base/text.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/view.h"
#include "core/study/study.h"
#include "ui/common/flow_layout.h"
#include "ui/common/qt_text.h"

#include <QToolButton>
#include <Qt>

#include <string>
#include <vector>

namespace ncv::ui {

PaperPage::PaperPage(Document& document) : ResultPage(document) {
    copy_->setToolTip(tr("Methods, results and references"));
    connect(copy_, &QToolButton::clicked, this, [this] { copyText(plain_); });
    addTool(copy_);

    QVBoxLayout* passages = columnOf({});
    for (const auto& [title, passage] :
         {std::pair{tr("Results"), results_}, {tr("Methods"), methods_}, {tr("References"), references_}}) {
        passage->setTextInteractionFlags(Qt::TextSelectableByMouse);
        passage->setContextMenuPolicy(Qt::DefaultContextMenu);
        passage->setObjectName(title);
        addTo(*passages, {titleLabel(title), passage, Gap{space::apart}});
    }
    passages->addStretch(1);
    text_->setLayout(passages);

    QWidget* asked = widgetOf(columnOf({titleLabel(tr("Reviewers will ask")), questions_, unstated_, Stretch()}));
    add({obstacle_,
         new FlowLayout({text_, asked}, scaled(extent::checks), space::columns, FlowLayout::Columns::LastFixed),
         Stretch()});
}

void PaperPage::refresh() {
    const Study& study = document().study();
    questions_->refresh();

    const auto obstacle = obstacleToReport(study, document().analysis());
    copy_->setEnabled(!obstacle);
    text_->setVisible(!obstacle);
    showText(obstacle_, obstacle ? qs(obstacle->message()) : QString());
    if (obstacle) {
        unstated_->hide();
        return;
    }

    const std::vector<MetricView> views = viewsOf(study, document().analysis());
    const MethodsText text = methodsText(views);
    plain_ = qs(text.plain());
    results_->setText(qs(text.results));
    methods_->setText(qs(text.methods));
    references_->setText(qs(join(text.references, "\n\n")));

    const std::vector<std::string> missing = missingInputs(views);
    const QString guidelines = tr("Guidelines such as TRIPOD+AI and REFORMS also ask for:");
    showText(unstated_, missing.empty() ? QString() : guidelines + qs(cat("\n•  ", join(missing, "\n•  "))));
}

} // namespace ncv::ui
