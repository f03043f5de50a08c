#include "ui/pages/blocks/blocks_dialog.h"

#include "ui/common/dialogs.h"
#include "ui/common/scrolling_page.h"
#include "ui/pages/blocks/block_list.h"

#include <QString>
#include <QWidget>

#include <utility>

namespace ncv::ui {

void showBlocks(Document& document, const QString& title, std::vector<Block> blocks, QWidget* parent) {
    auto* list = new BlockList(document);
    blocks.insert(blocks.begin(), Verdict{title.toStdString()});
    list->setBlocks(std::move(blocks));
    auto* page = new ScrollingPage;
    page->column()->addWidget(list);
    page->column()->addStretch(1);

    showPageInDialog(parent, title, page, {920, 800});
}

} // namespace ncv::ui
