#include "ui/pages/summary/figure_tiles.h"

#include "core/report/prose/figures.h"
#include "core/report/report.h"
#include "core/stats/folds/summary.h"
#include "core/study/metrics/metric.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/pages/summary/figure_label.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QString>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace ncv::ui {
namespace {

constexpr std::size_t mostTiles = 5;

} // namespace

class FigureTiles::Tile : public QWidget {
public:
    Tile()
        : title_(plainLabel({}, Tone::Muted)),
          figure_(new FigureLabel(Type::Figure)),
          gist_(plainLabel({}, Tone::Muted, Type::Caption)) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(space::apart, space::related, space::close, space::related);
        column->setSpacing(2);
        column->addWidget(title_);
        column->addWidget(figure_);
        column->addWidget(gist_);
    }

    void present(const FigureLine& figure, const QString& gist) {
        title_->setText(qs(figure.label));
        figure_->setFigure(figure);
        gist_->setText(gist);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintBox(painter, rect(), colours().panel);
    }

private:
    QLabel* title_;
    FigureLabel* figure_;
    QLabel* gist_;
};

FigureTiles::FigureTiles() {
    constexpr int narrowestTile = 140;
    setLayout(new FlowLayout(scaled(narrowestTile), space::close));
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
        {&summary.weightedMean, tr("By fold size")},
        {&summary.sd, tr("Between folds")},
        {&summary.se, tr("SD / √%1").arg(summary.n)},
        {&summary.optimismGap, gapTo(isHigher ? tr("Inner best") : tr("inner best"))},
        {&summary.trainGap, gapTo(isHigher ? tr("Training") : tr("training"))},
        {&summary.nonNestedGap, gapTo(isHigher ? tr("Non-nested") : tr("non-nested"))}};
    std::erase_if(wanted, [](const auto& tile) { return !*tile.first; });

    // One row holds no more. The weighted mean says least, and All figures has it.
    if (wanted.size() > mostTiles) {
        wanted.erase(wanted.begin());
    }

    // With outer scores alone, their range fills the row.
    constexpr std::size_t fewestTiles = 4;
    if (summary.sd && wanted.size() < fewestTiles) {
        wanted.insert(wanted.end(),
                      {{&summary.min, tr("Of the outer scores")}, {&summary.max, tr("Of the outer scores")}});
    }

    const std::vector<FigureLine> lines = summaryFigures(view, model);
    for (std::size_t index = 0; index < tiles_.size(); ++index) {
        if (index < wanted.size()) {
            tiles_[index]->present(*std::ranges::find(lines, wanted[index].first, &FigureLine::source),
                                   wanted[index].second);
        }
        tiles_[index]->setVisible(index < wanted.size());
    }
}

} // namespace ncv::ui
