#include "ui/results/blocks_page.h"

#include <QVBoxLayout>

namespace ncv::ui {

BlocksPage::BlocksPage(Document& document, const QString& name, Make make)
    : ResultPage(document), make_(std::move(make)), blocks_(new BlockList) {
    setAccessibleName(name);
    column()->addWidget(blocks_);
    column()->addStretch(1);
}

void BlocksPage::refresh() {
    if (const ModelAnalysis* model = document().result()) {
        blocks_->setBlocks(make_(document().view(), *model));
    }
}

} // namespace ncv::ui
