#include "ui/pages/results_panel.h"

#include "core/report/sections/section_list.h"
#include "core/report/view.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/pages/page_list.h"
#include "ui/pages/result_page.h"

#include <QFrame>
#include <QLabel>
#include <QPalette>
#include <QString>
#include <QTabWidget>
#include <Qt>

namespace ncv::ui {

namespace {

/// The comparison is brought to the front when it first has something to say.
bool comesForward(const Section& section) {
    return section.key == comparisonSection().key;
}

} // namespace

ResultsPanel::ResultsPanel(Document& document, QWidget* parent)
    : QStackedWidget(parent), document_(document), invitation_(new QLabel) {
    invitation_->setText(tr("<p>Type each fold’s outer score, <a href='paste'>paste a table</a>, or <a "
                            "href='example'>open an example</a>.</p>"
                            "<p>No scores yet? <a href='run'>Run on a data table</a>.</p>"));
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
        } else if (link == "paste") {
            emit pasteRequested();
        } else {
            emit exampleRequested();
        }
    });
    connect(&document, &Document::changed, this, &ResultsPanel::follow);
    follow();
}

void ResultsPanel::createTabs() {
    tabs_ = new QTabWidget;
    tabs_->setAccessibleName(tr("Results"));
    for (const Section& section : allSections()) {
        if (!section.page) {
            continue;
        }
        ResultPage* page = createPage(section, document_);
        page->setAccessibleName(qs(section.page->title));
        connect(page, &ResultPage::foldClicked, this, &ResultsPanel::foldClicked);
        const int tab = tabs_->addTab(page, qs(section.page->title));
        if (comesForward(section)) {
            tabs_->setTabVisible(tab, false);
        }
        sections_.push_back(&section);
    }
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
    showWantedTabs();
    setCurrentWidget(tabs_);
}

void ResultsPanel::showWantedTabs() {
    const MetricView view = document_.view();
    for (int tab = 0; tab < tabs_->count(); ++tab) {
        const Section& section = *sections_[tab];
        const bool wanted = section.hasPageFor(view);
        // In Qt 6.4, a call that changes nothing cancels the layout that the call before it asked for.
        if (tabs_->isTabVisible(tab) == wanted) {
            continue;
        }
        if (!wanted && tabs_->currentIndex() == tab) {
            tabs_->setCurrentIndex(0);
        }
        tabs_->setTabVisible(tab, wanted);
        if (wanted && comesForward(section)) {
            tabs_->setCurrentIndex(tab);
        }
    }
}

} // namespace ncv::ui
