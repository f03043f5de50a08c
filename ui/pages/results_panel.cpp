#include "ui/pages/results_panel.h"

#include "core/base/unicode.h"
#include "core/report/prose/figures.h"
#include "core/report/sections/section_list.h"
#include "core/stats/analysis.h"
#include "core/study/data_sets.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/study.h"
#include "ui/common/qt_text.h"
#include "ui/pages/blocks/blocks_page.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/compare/ranks_page.h"
#include "ui/pages/final_model_bar.h"
#include "ui/pages/paper/paper_page.h"
#include "ui/pages/predictions/predictions_page.h"
#include "ui/pages/summary/summary_page.h"

#include <QKeySequence>
#include <QPalette>
#include <QSignalBlocker>
#include <QString>
#include <Qt>

#include <algorithm>
#include <utility>

namespace ncv::ui {
namespace {

/// The tab of a section that has one.
ResultPage* createPage(const Section& section, Document& document) {
    // A page with controls of its own has a class, in a folder of its own. The others only show their section's blocks.
    if (section.key == summarySection().key) {
        return new SummaryPage(document);
    }
    if (section.key == dataSetsSection().key) {
        return new RanksPage(document);
    }
    if (section.key == comparisonSection().key) {
        return new ComparePage(document);
    }
    if (section.key == predictionsSection().key) {
        return new PredictionsPage(document);
    }
    if (section.key == methodsSection().key) {
        return new PaperPage(document);
    }
    auto* page = new BlocksPage(document, *section.page);
    if (section.key == predictorsSection().key || section.key == runSection().key) {
        auto* bar = new FinalModelBar(document);
        page->column()->insertWidget(1, bar); // Under the blocks.
        bar->follow();
    }
    return page;
}

/// Stands in for the results while the shown series has no scores, though others have.
QWidget* waitingPage(Document& document) {
    auto* page = new ScrollingPage;
    page->setAccessibleName(ResultsPanel::tr("No scores yet"));
    QLabel* title = titleLabel({}, Type::Figure);
    const QString hint = ResultsPanel::tr("Type or paste them into the Outer column, or open a file. The study’s other "
                                          "results are unchanged: choose their model or metric to see them.");
    page->add({title, wrappingLabel(hint, Tone::Muted), Stretch()});

    const auto follow = [title, &document] {
        constexpr std::size_t longestName = 60;
        const QString model = qs(shortenedInMiddle(modelName(document.study(), document.current().model), longestName));
        const QString metric = qs(shortened(metricLabel(document.metric().name), longestName));
        title->setText(document.study().metrics.size() > 1
                           ? ResultsPanel::tr("%1 has no scores of %2 yet").arg(model, metric)
                           : ResultsPanel::tr("%1 has no scores yet").arg(model));
    };
    QObject::connect(&document, &Document::changed, page, follow);
    follow();
    return page;
}

/// The comparison is brought to the front when it first has something to say.
bool comesForward(const Section* section) {
    return section != nullptr &&
           (section->key == comparisonSection().key || section->extent == SectionExtent::AllDataSets);
}

} // namespace

ResultsPanel::ResultsPanel(Document& document) : document_(document), waiting_(waitingPage(document)) {
    filled(this, QPalette::Base);
    bar_->setAccessibleName(tr("Results"));
    bar_->setExpanding(false);
    bar_->setDrawBase(false);
    stack_->addWidget(welcome_);
    stack_->addWidget(waiting_);

    setLayout(columnOf({header_, estimate_, stretched(stack_)}, 0));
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
