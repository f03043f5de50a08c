#include "ui/pages/results_panel.h"

#include "core/report/prose/figures.h"
#include "core/report/sections/section_list.h"
#include "core/stats/analysis.h"
#include "core/study/data_sets.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/pages/page_list.h"
#include "ui/pages/waiting_page.h"
#include "ui/theme/tokens.h"

#include <QHBoxLayout>
#include <QKeySequence>
#include <QPalette>
#include <QSignalBlocker>
#include <QStackedWidget>
#include <QTabBar>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <utility>

namespace ncv::ui {
namespace {

/// The comparison is brought to the front when it first has something to say.
bool comesForward(const Section* section) {
    return section != nullptr &&
           (section->key == comparisonSection().key || section->extent == SectionExtent::AllDataSets);
}

} // namespace

ResultsPanel::ResultsPanel(Document& document)
    : document_(document),
      header_(new QWidget),
      headerRow_(new QHBoxLayout),
      bar_(new QTabBar),
      estimate_(wrappingLabel()),
      stack_(new QStackedWidget),
      welcome_(new WelcomePage),
      waiting_(new WaitingPage(document)) {
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    bar_->setAccessibleName(tr("Results"));
    bar_->setExpanding(false);
    bar_->setDrawBase(false);
    stack_->addWidget(welcome_);
    stack_->addWidget(waiting_);

    headerRow_->setContentsMargins(space::related, 0, space::apart, 0);
    headerRow_->addWidget(bar_, 1);
    auto* headerColumn = new QVBoxLayout(header_);
    headerColumn->setContentsMargins({});
    headerColumn->setSpacing(0);
    headerColumn->addLayout(headerRow_);
    headerColumn->addWidget(ruleLine());

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(header_);
    column->addWidget(estimate_);
    column->addWidget(stack_, 1);
    estimate_->setObjectName("estimate in view");
    estimate_->setFont(fontOf(Type::Text, QFont::Medium));
    estimate_->setContentsMargins(space::apart, space::close, space::apart, space::close);

    addAction({}, QKeySequence::NextChild, this, [this] { stepThroughTabs(1); });
    addAction({}, QKeySequence::PreviousChild, this, [this] { stepThroughTabs(-1); });
    connect(bar_, &QTabBar::currentChanged, this, &ResultsPanel::showTab);
    connect(&document, &Document::changed, this, &ResultsPanel::follow);
    connect(&document, &Document::changed, this, &ResultsPanel::showEstimate);
    connect(&document, &Document::started, this, &ResultsPanel::start);
    follow();
}

std::vector<ResultsPanel::Tab> ResultsPanel::wantedTabs() const {
    std::vector<Tab> tabs;
    if (inputs_ != nullptr) {
        tabs.push_back({inputs_});
    }
    const bool showsAll = document_.showsAllDataSets() || hasOnlyMeans(document_.study());
    if (document_.result() == nullptr && !showsAll) {
        const auto hasResults = [](const MetricAnalysis& metric) { return !metric.models.empty(); };
        tabs.push_back({std::ranges::any_of(document_.analysis().metrics, hasResults) ? waiting_ : welcome_});
        return tabs;
    }
    for (const Section& section : allSections()) {
        const SectionExtent other = showsAll ? SectionExtent::EachDataSet : SectionExtent::AllDataSets;
        if (section.extent != other && section.hasPageFor(document_.view())) {
            tabs.push_back({.section = &section});
        }
    }
    return tabs;
}

void ResultsPanel::follow() {
    const std::vector<Tab> wanted = wantedTabs();
    if (wanted == tabs_) {
        return;
    }
    const bool staysOnInputs = showsInputs();
    const Tab shown = tabs_.empty() ? Tab() : tabs_[bar_->currentIndex()];
    tabs_ = wanted;

    auto next = std::ranges::find(tabs_, shown);
    const auto comparison = std::ranges::find_if(tabs_, comesForward, &Tab::section);
    const bool isComparing = comparison != tabs_.end();
    const bool losesItsTab = next == tabs_.end() && comesForward(shown.section);
    const bool wasComparing = std::exchange(wasComparing_, isComparing);
    if (isComparing && (!wasComparing || losesItsTab) && !staysOnInputs) {
        next = comparison;
    } else if (next == tabs_.end()) {
        next = tabs_.begin() + (inputs_ != nullptr ? 1 : 0);
    }

    const QSignalBlocker quiet(bar_);
    while (bar_->count() > 0) {
        bar_->removeTab(0);
    }
    for (const Tab& tab : tabs_) {
        bar_->addTab(tab.section != nullptr ? qs(tab.section->page->title) : tab.widget->accessibleName());
    }
    bar_->setCurrentIndex(static_cast<int>(next - tabs_.begin()));
    header_->setVisible(tabs_.size() > 1);
    showTab(bar_->currentIndex());
}

/// A study that comes with scores opens on its answer, and an empty one where they are typed.
void ResultsPanel::start() {
    if (inputs_ == nullptr) {
        return;
    }
    if (document_.result() == nullptr) {
        showInputs();
    } else if (showsInputs()) {
        const auto comparison = std::ranges::find_if(tabs_, comesForward, &Tab::section);
        bar_->setCurrentIndex(comparison == tabs_.end() ? 1 : static_cast<int>(comparison - tabs_.begin()));
    }
}

ResultPage* ResultsPanel::pageOf(const Section& section) {
    ResultPage*& page = pages_[&section];
    if (page == nullptr) {
        page = createPage(section, document_);
        page->setAccessibleName(qs(section.page->title));
        connect(page, &ResultPage::foldClicked, this, &ResultsPanel::foldClicked);
        connect(page, &ResultPage::foldPointedAt, this, &ResultsPanel::foldPointedAt);
        connect(page, &ResultPage::reviewRequested, this, &ResultsPanel::reviewRequested);
        headerRow_->addWidget(page->tools());
        stack_->addWidget(page);
    }
    return page;
}

void ResultsPanel::showTab(int index) {
    const Tab& tab = tabs_.at(index);
    if (tab.section != nullptr) {
        lastResults_ = tab;
    }
    stack_->setCurrentWidget(tab.section != nullptr ? pageOf(*tab.section) : tab.widget);
    for (const auto& [section, page] : pages_) {
        page->tools()->setVisible(section == tab.section);
    }
    showEstimate();
}

void ResultsPanel::showEstimate() {
    const ModelAnalysis* model = showsInputs() ? document_.result() : nullptr;
    estimate_->setVisible(showsInputs());
    if (model == nullptr || !model->summary.mean) {
        estimate_->setText(tr("No estimate yet"));
        return;
    }
    const Estimate estimate = estimateOf(document_.view(), *model);
    const bool hasInterval = estimate.interval.bounds != EstimateInterval::none;
    estimate_->setText(
        qs(cat(estimate.metric, " ", estimate.value, hasInterval ? ", " + estimate.interval.phrase : "")));
}

void ResultsPanel::stepThroughTabs(int step) {
    bar_->setCurrentIndex((bar_->currentIndex() + bar_->count() + step) % bar_->count());
}

bool ResultsPanel::showsInputs() const {
    return inputs_ != nullptr && stack_->currentWidget() == inputs_;
}

void ResultsPanel::hostInputs(QWidget* inputs) {
    if (inputs != nullptr) {
        stack_->addWidget(inputs);
    } else {
        stack_->removeWidget(inputs_);
    }
    inputs_ = inputs;
    follow();
    if (document_.result() == nullptr) {
        showInputs();
    }
}

void ResultsPanel::showInputs() {
    if (inputs_ != nullptr) {
        bar_->setCurrentIndex(0);
    }
}

void ResultsPanel::focusResults() {
    if (showsInputs()) {
        const auto last = std::ranges::find(tabs_, lastResults_);
        bar_->setCurrentIndex(last == tabs_.end() ? 1 : static_cast<int>(last - tabs_.begin()));
    }
    stack_->currentWidget()->setFocus(Qt::TabFocusReason);
}

} // namespace ncv::ui
