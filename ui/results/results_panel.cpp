#include "ui/results/results_panel.h"

#include "core/report/hyperparameter_blocks.h"
#include "core/report/run_blocks.h"
#include "ui/common/look.h"
#include "ui/results/blocks_page.h"
#include "ui/results/compare_page.h"
#include "ui/results/paper_page.h"
#include "ui/results/summary_page.h"

#include <QLabel>
#include <QTabWidget>

namespace ncv::ui {

namespace {

constexpr int compareTab = 1;
constexpr int runTab = 4;

std::vector<Block> runPageBlocks(const MetricView& view, const ModelAnalysis& model) {
    if (!view.study.run) {
        return {};
    }
    BulletList notes;
    std::ranges::transform(runNotes(view.study), std::back_inserter(notes.items), &Note::text);
    std::vector<Block> blocks = fittingBlocks(view, model);
    blocks.insert(blocks.begin(), {runTable(view.study), std::move(notes)});
    return blocks;
}

} // namespace

ResultsPanel::ResultsPanel(Document& document, QWidget* parent)
    : QStackedWidget(parent), document_(document), invitation_(new QLabel) {
    invitation_->setText("<p>Type each fold’s outer score, <a href='paste'>paste a table</a>, or <a "
                         "href='example'>open an example</a>.</p>"
                         "<p>No scores yet? <a href='run'>Run on a data table</a>.</p>");
    invitation_->setObjectName("invitation");
    invitation_->setFont(scaled(font(), 1.15));
    invitation_->setAlignment(Qt::AlignCenter);
    invitation_->setWordWrap(true);
    invitation_->setMargin(24);
    invitation_->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    invitation_->setFrameShape(QFrame::StyledPanel);
    invitation_->setBackgroundRole(QPalette::Base);
    invitation_->setAutoFillBackground(true);
    addWidget(invitation_);

    connect(invitation_, &QLabel::linkActivated, this, [this](const QString& link) {
        if (link == "run") {
            emit runRequested();
        } else {
            emit link == "paste" ? pasteRequested() : exampleRequested();
        }
    });
    connect(&document, &Document::changed, this, &ResultsPanel::follow);
    follow();
}

void ResultsPanel::createTabs() {
    tabs_ = new QTabWidget;
    tabs_->setAccessibleName("Results");
    auto* summary = new SummaryPage(document_);
    connect(summary, &SummaryPage::foldClicked, this, &ResultsPanel::foldClicked);
    tabs_->addTab(summary, "Summary");
    tabs_->addTab(new ComparePage(document_), "Compare");
    tabs_->addTab(new BlocksPage(document_, "Gaps", gapBlocks), "Gaps");
    tabs_->addTab(new BlocksPage(document_, "Hyperparameters",
                                 [](const MetricView& view, const ModelAnalysis& model) {
                                     std::vector<Block> blocks = hyperparameterBlocks(view, model, true);
                                     return blocks.empty() ? std::vector<Block>{Paragraph{
                                                                 "Enter what each fold’s search chose, such as C=1, "
                                                                 "gamma=0.1, to see how stable the tuning is."}}
                                                           : blocks;
                                 }),
                  "Hyperparameters");
    tabs_->addTab(new BlocksPage(document_, "Run", runPageBlocks), "Run");
    tabs_->addTab(new PaperPage(document_), "Paper");
    tabs_->setTabVisible(compareTab, false);
    addWidget(tabs_);
}

void ResultsPanel::follow() {
    if (!document_.result()) {
        setCurrentWidget(invitation_);
        return;
    }
    if (!tabs_) {
        createTabs();
    }
    // The comparison comes forward when it first has something to say.
    const bool compares = document_.analysis().metrics[document_.current().metric].models.size() > 1;
    const bool isNew = compares && !tabs_->isTabVisible(compareTab);
    if ((tabs_->currentIndex() == compareTab && !compares) ||
        (tabs_->currentIndex() == runTab && !document_.study().run)) {
        tabs_->setCurrentIndex(0);
    }
    for (const auto& [tab, wanted] : {std::pair{compareTab, compares}, {runTab, document_.study().run.has_value()}}) {
        // In Qt 6.4, a call that changes nothing cancels the layout that the call before it asked for.
        if (tabs_->isTabVisible(tab) != wanted) {
            tabs_->setTabVisible(tab, wanted);
        }
    }
    if (isNew) {
        tabs_->setCurrentIndex(compareTab);
    }
    setCurrentWidget(tabs_);
}

} // namespace ncv::ui
