#pragma once

#include "core/report/sections/section.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/result_page.h"

namespace ncv::ui {

/// A tab that only shows blocks about the current model.
class BlocksPage : public ResultPage {
    Q_OBJECT

public:
    BlocksPage(Document& document, BlocksOfModel makeBlocks);

protected:
    void refresh() override;

private:
    BlocksOfModel makeBlocks_;
    BlockList* blocks_;
};

} // namespace ncv::ui
