#pragma once

#include "core/report/sections/section.h"
#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/blocks/check_list.h"
#include "ui/pages/result_page.h"

namespace ncv::ui {

/// A tab that only shows blocks and checks about the current model.
class BlocksPage : public ResultPage {
    Q_OBJECT
public:
    BlocksPage(Document& document, const SectionPage& page);

protected:
    void refresh() override;

private:
    SectionPage page_;
    BlockList* blocks_ = new BlockList(document());
    CheckList* checks_ = new CheckList;
};

} // namespace ncv::ui
