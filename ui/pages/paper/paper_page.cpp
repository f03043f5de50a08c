#include "ui/pages/paper/paper_page.h"

#include "core/base/text.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/view.h"
#include "core/study/study.h"
#include "ui/common/buttons.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QToolButton>
#include <Qt>

#include <string>
#include <vector>

namespace ncv::ui {

PaperPage::PaperPage(Document& document)
    : ResultPage(document),
      questions_(new QuestionForm(document)),
      copy_(textButton(tr("Copy text"), Emphasis::Plain, Icon::Copy)),
      obstacle_(wrappingLabel({}, Tone::Error)),
      text_(new QWidget),
      unstated_(captionLabel()) {
    copy_->setToolTip(tr("Methods, results and references"));
    connect(copy_, &QToolButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(plain_); });
    addTool(copy_);

    auto* passages = new QVBoxLayout(text_);
    passages->setContentsMargins({});
    results_ = addPassage(*passages, tr("Results"));
    methods_ = addPassage(*passages, tr("Methods"));
    references_ = addPassage(*passages, tr("References"));
    results_->setFont(fontOf(Type::Heading));
    references_->setFont(fontOf(Type::Caption));
    passages->addStretch(1);

    auto* asked = new QWidget;
    auto* form = new QVBoxLayout(asked);
    form->setContentsMargins({});
    form->addWidget(titleLabel(tr("Reviewers will ask")));
    form->addWidget(questions_);
    form->addWidget(unstated_);
    form->addStretch(1);

    auto* both = new FlowLayout(scaled(extent::checks), space::columns, FlowLayout::Columns::LastFixed);
    both->addWidget(text_);
    both->addWidget(asked);
    column()->addWidget(obstacle_);
    column()->addLayout(both);
    column()->addStretch(1);
}

QLabel* PaperPage::addPassage(QVBoxLayout& column, const QString& title) {
    QLabel* passage = wrappingLabel();
    passage->setTextInteractionFlags(Qt::TextSelectableByMouse);
    passage->setContextMenuPolicy(Qt::DefaultContextMenu);
    passage->setObjectName(title);
    column.addWidget(titleLabel(title));
    column.addWidget(passage);
    column.addSpacing(space::apart);
    return passage;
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
