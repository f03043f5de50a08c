#include "ui/pages/blocks/blocks_page.h"

#include "core/stats/folds/model_analysis.h"

#include <QVBoxLayout>

namespace ncv::ui {

BlocksPage::BlocksPage(Document& document, BlocksOfModel makeBlocks)
    : ResultPage(document), makeBlocks_(makeBlocks), blocks_(new BlockList) {
    column()->addWidget(blocks_);
    column()->addStretch(1);
}

void BlocksPage::refresh() {
    if (const ModelAnalysis* model = document().result()) {
        blocks_->setBlocks(makeBlocks_(document().view(), *model));
    }
}

} // namespace ncv::ui
