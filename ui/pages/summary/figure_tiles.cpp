#include "ui/pages/summary/figure_tiles.h"

#include "core/base/text.h"
#include "core/report/prose/figures.h"
#include "core/stats/folds/summary.h"
#include "core/study/edits/fold_editing.h"
#include "core/study/metrics/metric.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/drawing.h"

#include <QAction>
#include <QFont>
#include <QKeySequence>
#include <QPainter>
#include <QString>
#include <QStyle>
#include <QStyleOptionFocusRect>
#include <QStylePainter>

#include <algorithm>
#include <utility>

namespace ncv::ui {
namespace {

constexpr std::size_t mostTiles = 7;

} // namespace

FigureLabel::FigureLabel(Type type, Qt::Alignment side) {
    setFont(fontOf(type, type == Type::Text ? QFont::Normal : QFont::Medium));
    setAlignment(side | Qt::AlignVCenter);
    setMinimumWidth(1);
    setTextFormat(Qt::PlainText);
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    // With a plain minus and no thousands separators, so that a spreadsheet takes it for a number.
    addAction(tr("&Copy"), QKeySequence::Copy, this, [this] {
        copyText(text().replace(u'−', '-').remove(','));
    })->setShortcutContext(Qt::WidgetShortcut);
}

void FigureLabel::setFigure(const FigureLine& figure) {
    setText(qs(figure.value));
    setToolTip(plainTip(figure.explanation));
    setObjectName(qs(figure.label));
    setAccessibleName(qs(cat(figure.label, " ", figure.value)));
    setAccessibleDescription(qs(figure.explanation));
}

void FigureLabel::paintEvent(QPaintEvent* /*event*/) {
    QFont fitted = font();
    if (const int needed = fontMetrics().horizontalAdvance(text()); needed > width()) {
        fitted.setPixelSize(std::max(fitted.pixelSize() * width() / needed, 1));
    }

    QPainter painter(this);
    painter.setFont(fitted);
    painter.setPen(colours().text);
    painter.drawText(rect(), alignment().toInt(), text());
    if (showsFocus(*this)) {
        paintFocusRing(painter, rect(), space::tight);
    }
}

class FigureTiles::Tile : public Canvas {
public:
    Tile()
        : Canvas(roundedGround(&Colours::panel)),
          title_(plainLabel({}, Tone::Muted)),
          figure_(new FigureLabel(Type::Figure)),
          gist_(plainLabel({}, Tone::Muted, Type::Caption)) {
        setLayout(
            columnOf({title_, figure_, gist_}, 2, {space::related, space::related, space::close, space::related}));
    }

    void present(const FigureLine& figure, const QString& gist) {
        title_->setText(qs(figure.label));
        figure_->setFigure(figure);
        gist_->setText(gist);
    }

private:
    QLabel* title_;
    FigureLabel* figure_;
    QLabel* gist_;
};

FigureTiles::FigureTiles() {
    constexpr int narrowestTile = 140;
    setLayout(new FlowLayout({}, scaled(narrowestTile), space::close, FlowLayout::Columns::Natural));
    while (tiles_.size() < mostTiles) {
        layout()->addWidget(tiles_.emplace_back(new Tile));
    }
}

void FigureTiles::present(const MetricView& view, const ModelAnalysis& model) {
    const Summary& summary = model.summary;
    const bool isHigher = view.metric.direction == Direction::Higher;
    const auto gapTo = [&](const QString& score) {
        return (isHigher ? tr("%1 − outer") : tr("Outer − %1")).arg(score);
    };
    std::vector<std::pair<const Figure*, QString>> wanted{
        {&summary.mean, tr("Equal weights")},
        {&summary.weightedMean, tr("By fold size")},
        {&summary.sd, tr("Between folds")},
        {&summary.se, tr("SD / √%1").arg(summary.n)},
        {&summary.optimismGap, gapTo(isHigher ? tr("Inner best") : tr("inner best"))},
        {&summary.trainGap, gapTo(isHigher ? tr("Training") : tr("training"))},
        {&summary.nonNestedGap, gapTo(isHigher ? tr("Non-nested") : tr("non-nested"))}};
    const std::vector<FigureLine> lines = summaryFigures(view, model);
    std::vector<std::pair<FigureLine, QString>> shown;
    for (const auto& [figure, gist] : wanted) {
        if (const auto line = std::ranges::find(lines, figure, &FigureLine::source); line != lines.end()) {
            shown.emplace_back(*line, gist);
        }
        if (figure == &summary.se && summary.normal && view.analysis.interval != IntervalKind::Normal) {
            shown.emplace_back(normalIntervalFigure(view, model),
                               tr("± %1 × SE, too narrow").arg(qs(fixedText(summary.normal->critical, 3))));
        }
    }
    // One row holds no more. The weighted mean says least, and All figures has it.
    if (shown.size() >= mostTiles) {
        std::erase_if(shown, [&](const auto& tile) { return tile.first.source == &summary.weightedMean; });
    }

    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        if (index < shown.size()) {
            tiles_[index]->present(shown[index].first, shown[index].second);
        }
        tiles_[index]->setVisible(index < shown.size());
    }
}

} // namespace ncv::ui
