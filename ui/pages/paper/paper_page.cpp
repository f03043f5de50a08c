#include "ui/pages/paper/paper_page.h"

#include "core/base/text.h"
#include "core/report/prose/faults.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/reviewer_questions.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/study/study.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"

#include <QClipboard>
#include <QFont>
#include <QFormLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <Qt>

#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {

namespace {

Verdict titled(const QString& title, const std::string& text) {
    return {title.toStdString(), text};
}

} // namespace

PaperPage::PaperPage(Document& document)
    : ResultPage(document),
      questions_(new QuestionForm(document)),
      copy_(new QPushButton(tr("Copy text"))),
      text_(new BlockList),
      unstated_(new BlockList) {
    copy_->setToolTip(tr("Methods, results and references"));

    column()->addWidget(copy_, 0, Qt::AlignRight);
    column()->addWidget(text_);
    column()->addSpacing(8);
    QLabel* heading = plainLabel(tr("Reviewers will ask"));
    heading->setFont(scaled(font(), 1.15, QFont::Bold));
    column()->addWidget(heading);
    column()->addWidget(questions_);
    column()->addWidget(unstated_);
    column()->addStretch(1);
    connect(copy_, &QPushButton::clicked, this, [this] { QGuiApplication::clipboard()->setText(plain_); });
}

void PaperPage::refresh() {
    const Study& study = document().study();
    questions_->refresh();
    const auto obstacle = obstacleToReport(study, document().analysis());
    copy_->setEnabled(!obstacle);
    if (obstacle) {
        text_->setBlocks({Paragraph{obstacle->message()}});
        unstated_->setBlocks({});
        return;
    }
    const std::vector<MetricView> views = viewsOf(study, document().analysis());
    const MethodsText text = methodsText(views);
    plain_ = qs(text.plain());
    text_->setBlocks({titled(tr("Methods"), text.methods), titled(tr("Results"), text.results),
                      titled(tr("References"), join(text.references, "\n"))});
    std::vector<Block> blocks;
    if (std::vector<std::string> missing = missingInputs(views); !missing.empty()) {
        const QString guidelines = tr("Guidelines such as TRIPOD+AI and REFORMS also ask for:");
        blocks = {Paragraph{guidelines.toStdString()}, BulletList{std::move(missing)}};
    }
    unstated_->setBlocks(std::move(blocks));
}

} // namespace ncv::ui
