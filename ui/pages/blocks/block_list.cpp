#include "ui/pages/blocks/block_list.h"

#include "core/report/charts/chart.h"
#include "ui/charts/chart_view.h"
#include "ui/common/look.h"
#include "ui/common/qt_text.h"
#include "ui/export/share_menus.h"
#include "ui/pages/blocks/note_list.h"
#include "ui/pages/blocks/table_view.h"

#include <QAction>
#include <QFont>
#include <QHBoxLayout>
#include <QKeySequence>
#include <QLabel>
#include <QMenu>
#include <QObject>
#include <QString>
#include <QToolButton>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <span>
#include <string>
#include <utility>
#include <variant>

namespace ncv::ui {

/// One block: text above, the thing itself, and text below.
class BlockList::Slot : public QWidget {
public:
    explicit Slot(const Block& block)
        : kind_(block.index()),
          above_(wrappingLabel()),
          below_(wrappingLabel({}, std::holds_alternative<Verdict>(block) ? Tone::Normal : Tone::Muted)) {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins({});
        column->setSpacing(4);
        for (QLabel* label : {above_, below_}) {
            label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        }
        auto* top = new QHBoxLayout;
        auto* bottom = new QHBoxLayout;
        top->addWidget(above_, 1);
        bottom->addWidget(below_, 1);
        column->addLayout(top);
        if (std::holds_alternative<Table>(block)) {
            column->addWidget(table_ = new TableView);
            auto* menu = new QMenu(this);
            addTableCommands(*menu, [this] { return table_->table(); });
            auto* copy = new QToolButton;
            copy->setText(QObject::tr("Copy table"));
            copy->setAutoRaise(true);
            connect(copy, &QToolButton::clicked, this, [this] { copyCells(table_->table()); });
            top->addWidget(copy, 0, Qt::AlignBottom);
            top->addWidget(shareButton(QObject::tr("Copy as"), menu, table_), 0, Qt::AlignBottom);
            table_->addAction(QString(), QKeySequence::Copy, menu->actions().front(), &QAction::trigger)
                ->setShortcutContext(Qt::WidgetShortcut);
            table_->actions().back()->setSeparator(true);
        } else if (std::holds_alternative<Chart>(block)) {
            column->addWidget(chart_ = new ChartView);
            auto* menu = new QMenu(this);
            addChartCommands(*menu, this, [this] { return chart_->chart(); });
            bottom->addWidget(shareButton(QObject::tr("Export chart"), menu, chart_), 0, Qt::AlignTop);
        } else if (std::holds_alternative<BulletList>(block)) {
            column->addWidget(list_ = new NoteList);
        } else if (std::holds_alternative<Verdict>(block)) {
            above_->setFont(scaled(font(), 1.15, QFont::Bold));
            above_->setObjectName("verdict");
        } else if (std::holds_alternative<Heading>(block)) {
            above_->setFont(scaled(font(), 1.05, QFont::Bold));
        }
        column->addLayout(bottom);
    }

    bool suits(const Block& block) const { return block.index() == kind_; }

    void present(Block block) {
        if (auto* table = std::get_if<Table>(&block)) {
            setTexts(table->caption, table->fullFootnote());
            table_->setTable(std::move(*table));
        } else if (auto* chart = std::get_if<Chart>(&block)) {
            setTexts("", chart->caption);
            chart_->setChart(std::move(*chart));
        } else if (const auto* list = std::get_if<BulletList>(&block)) {
            setTexts("", "");
            list_->setTexts(list->items);
        } else if (const auto* verdict = std::get_if<Verdict>(&block)) {
            setTexts(verdict->text, verdict->detail);
        } else if (const auto* heading = std::get_if<Heading>(&block)) {
            setTexts(heading->text, "");
        } else {
            setTexts(std::get<Paragraph>(block).text, "");
        }
    }

private:
    void setTexts(const std::string& above, const std::string& below) {
        above_->setText(qs(above));
        above_->setVisible(!above.empty());
        below_->setText(qs(below));
        below_->setVisible(!below.empty());
    }

    std::size_t kind_;
    QLabel* above_;
    QLabel* below_;
    TableView* table_ = nullptr;
    ChartView* chart_ = nullptr;
    NoteList* list_ = nullptr;
};

BlockList::BlockList(QWidget* parent) : QWidget(parent), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(16);
}

void BlockList::setBlocks(std::vector<Block> blocks) {
    std::size_t kept = 0;
    while (kept < std::min(slots_.size(), blocks.size()) && slots_[kept]->suits(blocks[kept])) {
        ++kept;
    }
    for (Slot* slot : std::span(slots_).subspan(kept)) {
        delete slot;
    }
    slots_.resize(kept);
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        if (index >= kept) {
            column_->addWidget(slots_.emplace_back(new Slot(blocks[index])));
        }
        slots_[index]->present(std::move(blocks[index]));
    }
}

} // namespace ncv::ui
