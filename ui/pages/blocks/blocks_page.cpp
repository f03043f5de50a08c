#include "ui/pages/blocks/blocks_page.h"

#include "core/stats/folds/model_analysis.h"

namespace ncv::ui {

BlocksPage::BlocksPage(Document& document, const SectionPage& page) : ResultPage(document), page_(page) {
    add({blocks_, checks_, Stretch()});
}

void BlocksPage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    blocks_->setBlocks(page_.blocks(document().view(), *model));
    if (page_.checks) {
        checks_->setChecks(page_.checks(document().view(), *model));
    }
}

} // namespace ncv::ui
