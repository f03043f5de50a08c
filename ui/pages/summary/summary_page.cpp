#include "ui/pages/summary/summary_page.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/charts/fold_chart.h"
#include "core/report/prose/notes.h"
#include "core/report/prose/reading_text.h"
#include "core/report/report.h"
#include "core/report/view.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/edits/edit.h"
#include "core/study/study.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/export/share_menus.h"

#include <QBoxLayout>
#include <QFont>
#include <QFrame>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QMenu>
#include <QPalette>
#include <QRadioButton>
#include <QStringList>
#include <QStyle>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <iterator>

namespace ncv::ui {
namespace {

constexpr int figureRows = 5;
constexpr int figureColumns = 3;

QFrame* rule() {
    auto* line = new QFrame;
    line->setFrameStyle(QFrame::HLine | QFrame::Plain);
    line->setForegroundRole(QPalette::Midlight);
    line->setFixedHeight(1);
    return line;
}

/// Every figure that the page shows.
Table tableOfFigures(const MetricView& view, const ModelAnalysis& model) {
    FigureList figures{{meanFigure(view, model)}};
    for (const IntervalKind kind : intervalKinds) {
        FigureLine& line = figures.lines.emplace_back(intervalFigure(view, model, kind));
        line.label = cat(view.level(), " CI (", intervalName(kind), ")");
    }
    std::ranges::move(summaryFigures(view, model), std::back_inserter(figures.lines));
    std::erase_if(figures.lines, [](const FigureLine& line) { return !line.present; });
    return figures.asTable();
}

} // namespace

SummaryPage::SummaryPage(Document& document)
    : ResultPage(document),
      subject_(wrappingLabel({}, Tone::Muted)),
      mean_(new FigureLabel),
      interval_(wrappingLabel()),
      remark_(wrappingLabel({}, Tone::Muted)),
      question_(new DirectionQuestion(document)),
      chart_(new ChartView),
      notes_(new NoteList) {

    addHeadline();
    addIntervals();
    column()->addWidget(rule());
    addFigures();
    column()->addWidget(rule());
    column()->addWidget(chart_, 10);
    addShareButtons();
    column()->addWidget(notes_);
    column()->addStretch(1);

    chart_->describeFoldsWith(
        [&document](std::size_t row) { return foldDetails(document.view(), *document.result(), row); });
    connect(chart_, &ChartView::foldClicked, this, &SummaryPage::foldClicked);
}

void SummaryPage::addHeadline() {
    mean_->setFont(scaled(font(), 2.5, QFont::Bold));
    interval_->setFont(scaled(font(), 1.25));
    interval_->setObjectName("headline");
    remark_->setObjectName("remark");
    auto* row = new QHBoxLayout;
    row->setSpacing(18);
    row->addWidget(mean_);
    row->addWidget(interval_, 1);
    auto* block = new QVBoxLayout;
    block->setSpacing(0);
    block->addWidget(subject_);
    block->addLayout(row);
    block->addWidget(remark_);
    column()->addLayout(block);

    column()->addWidget(question_);
}

void SummaryPage::addIntervals() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    for (const IntervalKind kind : intervalKinds) {
        const auto index = static_cast<int>(kind);
        const auto& [button, bounds] =
            intervals_.at(index) = {new QRadioButton(qs(capitalised(intervalName(kind)))), new FigureLabel};
        button->setToolTip(tr("Lead with this interval"));
        bounds->setIndent(style()->pixelMetric(QStyle::PM_ExclusiveIndicatorWidth) +
                          style()->pixelMetric(QStyle::PM_RadioButtonLabelSpacing));
        grid->addWidget(button, 0, index);
        grid->addWidget(bounds, 1, index);
        connect(button, &QRadioButton::clicked, this, [this, kind] {
            rememberInterval(kind);
            document().edit(tr("Interval"), [&](StudyEditor& editor) { editor.settings().headline = kind; });
        });
    }
    column()->addLayout(grid);
}

void SummaryPage::addFigures() {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(3);
    grid->setHorizontalSpacing(4);
    for (int index = 0; index < figureRows * figureColumns; ++index) {
        const auto& [name, value] = figures_.emplace_back(plainLabel({}, Tone::Muted), new FigureLabel);
        name->setTextInteractionFlags(Qt::NoTextInteraction);
        const int first = 3 * (index / figureRows);
        grid->addWidget(name, index % figureRows, first);
        grid->addWidget(value, index % figureRows, first + 1, Qt::AlignRight);
        grid->setColumnStretch(first, 1);
        if (first > 0) {
            grid->setColumnMinimumWidth(first - 1, 18);
        }
    }
    column()->addLayout(grid);
}

void SummaryPage::addShareButtons() {
    auto* chartMenu = new QMenu(this);
    addChartCommands(*chartMenu, this, [this] {
        return foldChart(document().view(), *document().result(), document().analysis().forPaper);
    });
    auto* tableMenu = new QMenu(this);
    addTableCommands(*tableMenu, [this] { return tableOfFigures(document().view(), *document().result()); });
    auto* row = new QHBoxLayout;
    row->addStretch(1);
    row->addWidget(shareButton(tr("Copy figures"), tableMenu, widget()));
    row->addWidget(shareButton(tr("Export chart"), chartMenu, chart_));
    column()->addLayout(row);
}

void SummaryPage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    const MetricView view = document().view();
    const Estimate estimate = estimateOf(view, *model);
    const bool named = document().study().models.size() > 1 || !document().model().name.empty();
    subject_->setText(named ? tr("%1 of %2").arg(qs(estimate.metric), qs(model->name)) : qs(estimate.metric));
    mean_->setFigure(meanFigure(view, *model));
    QStringList intervals{qs(estimate.headline.phrase)};
    if (estimate.recommended) {
        intervals << qs(estimate.recommended->phrase);
    }
    interval_->setText(intervals.join('\n'));
    remark_->setText(qs(cat(estimate.basis, " ", estimate.warning)).trimmed());
    for (const IntervalKind kind : intervalKinds) {
        const auto& [button, bounds] = intervals_.at(static_cast<std::size_t>(kind));
        button->setChecked(kind == view.analysis.headline);
        bounds->setFigure(intervalFigure(view, *model, kind));
    }
    const std::vector<FigureLine> lines = summaryFigures(view, *model);
    for (std::size_t index = 0; index < figures_.size(); ++index) {
        const auto& [name, value] = figures_[index];
        name->setText(qs(lines.at(index).label));
        value->setFigure(lines.at(index));
        name->setToolTip(value->toolTip());
    }
    chart_->setChart(foldChart(view, *model, view.analysis.headline));
    std::vector<Diagnostic> notes = modelNotes(view, *model);
    question_->takeFrom(notes);
    std::ranges::move(readingNotes(view.study.reading), std::back_inserter(notes));
    notes_->setNotes(notes);
}

} // namespace ncv::ui
