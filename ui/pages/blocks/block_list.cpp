#include "ui/pages/blocks/block_list.h"

#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "ui/common/dialogs.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/common/scrolling_page.h"
#include "ui/pages/blocks/chart_card.h"
#include "ui/pages/blocks/table_card.h"
#include "ui/theme/tokens.h"

#include <QFont>
#include <QKeySequence>
#include <QLabel>
#include <QObject>
#include <QString>
#include <QToolButton>
#include <Qt>

#include <string>
#include <utility>
#include <variant>

namespace ncv::ui {

/// One block: a table, a chart or two, or a title over a text.
class BlockList::Slot : public QWidget {
public:
    Slot(const Block& block, bool isPair, Document& document) : kind_(block.index()) {
        if (isPair) {
            constexpr int narrowestChart = 320;
            setLayout(new FlowLayout({chart_ = new ChartCard(document), secondChart_ = new ChartCard(document)},
                                     scaled(narrowestChart), space::columns));
        } else if (std::holds_alternative<Table>(block)) {
            setLayout(columnOf({table_ = new TableCard}));
        } else if (std::holds_alternative<Chart>(block)) {
            setLayout(columnOf({chart_ = new ChartCard(document)}));
        } else if (std::holds_alternative<Verdict>(block)) {
            setLayout(columnOf({title_ = titleLabel({}, Type::Figure), text_ = wrappingLabel({}, Tone::Muted)}));
            title_->setObjectName("verdict");
            text_->setObjectName("detail");
        } else {
            setLayout(columnOf({title_ = titleLabel(), text_ = wrappingLabel()}));
        }
    }

    bool suits(const Block& block, bool isPair) const {
        return block.index() == kind_ && isPair == (secondChart_ != nullptr);
    }

    void presentPair(Chart first, Chart second) {
        chart_->setChart(std::move(first));
        secondChart_->setChart(std::move(second));
    }

    void present(Block block) {
        if (auto* table = std::get_if<Table>(&block)) {
            table_->setTable(std::move(*table));
        } else if (auto* chart = std::get_if<Chart>(&block)) {
            chart_->setRemark(chart->gist.empty() ? qs(chart->caption) : QString());
            chart_->setChart(std::move(*chart));
        } else if (const auto* list = std::get_if<BulletList>(&block)) {
            setTexts("", cat("•  ", join(list->items, "\n•  ")));
        } else if (const auto* verdict = std::get_if<Verdict>(&block)) {
            setTexts(verdict->text, verdict->detail);
        } else if (const auto* heading = std::get_if<Heading>(&block)) {
            setTexts(heading->text, "");
        } else {
            setTexts("", std::get<Paragraph>(block).text);
        }
    }

private:
    void setTexts(const std::string& title, const std::string& text) {
        showText(title_, qs(title));
        showText(text_, qs(text));
    }

    std::size_t kind_;
    QLabel* title_ = nullptr;
    QLabel* text_ = nullptr;
    TableCard* table_ = nullptr;
    ChartCard* chart_ = nullptr;
    ChartCard* secondChart_ = nullptr;
};

BlockList::BlockList(Document& document) : document_(document) {
    setLayout(columnOf({}, space::page));
}

void BlockList::setBlocks(std::vector<Block> blocks) {
    const auto pairedChartAt = [&](std::size_t index) {
        Chart* chart = index < blocks.size() ? std::get_if<Chart>(&blocks[index]) : nullptr;
        return chart != nullptr && chart->standsInPair ? chart : nullptr;
    };
    const auto dropFrom = [this](std::size_t first) {
        qDeleteAll(slots_.begin() + static_cast<std::ptrdiff_t>(first), slots_.end());
        slots_.resize(first);
    };

    std::size_t place = 0;
    for (std::size_t index = 0; index < blocks.size(); ++index, ++place) {
        const bool isPair = pairedChartAt(index) != nullptr && pairedChartAt(index + 1) != nullptr;
        if (place == slots_.size() || !slots_[place]->suits(blocks[index], isPair)) {
            dropFrom(place);
            layout()->addWidget(slots_.emplace_back(new Slot(blocks[index], isPair, document_)));
        }
        if (isPair) {
            slots_[place]->presentPair(*pairedChartAt(index), *pairedChartAt(index + 1));
            ++index;
        } else {
            slots_[place]->present(std::move(blocks[index]));
        }
    }
    dropFrom(place);
}

void showBlocks(Document& document, const QString& title, std::vector<Block> blocks, QWidget* parent) {
    auto* list = new BlockList(document);
    blocks.insert(blocks.begin(), Verdict{title.toStdString()});
    list->setBlocks(std::move(blocks));
    auto* page = new ScrollingPage;
    page->add({list, Stretch()});

    showPageInDialog(parent, title, page, {920, 800});
}

} // namespace ncv::ui
