#include "ui/results/results_panel.h"

#include "ui/common/look.h"
#include "ui/results/gaps_page.h"
#include "ui/results/summary_page.h"

#include <QLabel>
#include <QTabWidget>

namespace ncv::ui {

ResultsPanel::ResultsPanel(Document& document, QWidget* parent)
    : QStackedWidget(parent), document_(document), invitation_(new QLabel) {
    invitation_->setText(
        "Type each fold’s outer score, <a href='paste'>paste a table</a>, or <a href='example'>open an example</a>.");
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

    connect(invitation_, &QLabel::linkActivated, this,
            [this](const QString& link) { emit link == "paste" ? pasteRequested() : exampleRequested(); });
    connect(&document, &Document::changed, this, &ResultsPanel::follow);
    follow();
}

void ResultsPanel::createTabs() {
    tabs_ = new QTabWidget;
    tabs_->setAccessibleName("Results");
    auto* summary = new SummaryPage(document_);
    connect(summary, &SummaryPage::foldClicked, this, &ResultsPanel::foldClicked);
    tabs_->addTab(summary, "Summary");
    tabs_->addTab(new GapsPage(document_), "Gaps");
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
    setCurrentWidget(tabs_);
}

} // namespace ncv::ui
