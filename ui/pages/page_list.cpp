#include "ui/pages/page_list.h"

#include "core/report/sections/section_list.h"
#include "ui/pages/blocks/blocks_page.h"
#include "ui/pages/compare/compare_page.h"
#include "ui/pages/compare/ranks_page.h"
#include "ui/pages/final_model_bar.h"
#include "ui/pages/paper/paper_page.h"
#include "ui/pages/predictions/predictions_page.h"
#include "ui/pages/summary/summary_page.h"

namespace ncv::ui {

ResultPage* createPage(const Section& section, Document& document) {
    // A page with controls of its own has a class, in a folder of its own. The others only show their section's blocks.
    if (section.key == summarySection().key) {
        return new SummaryPage(document);
    }
    if (section.key == dataSetsSection().key) {
        return new RanksPage(document);
    }
    if (section.key == comparisonSection().key) {
        return new ComparePage(document);
    }
    if (section.key == predictionsSection().key) {
        return new PredictionsPage(document);
    }
    if (section.key == methodsSection().key) {
        return new PaperPage(document);
    }
    auto* page = new BlocksPage(document, *section.page);
    if (section.key == predictorsSection().key || section.key == runSection().key) {
        page->addBar(new FinalModelBar(document, page));
    }
    return page;
}

} // namespace ncv::ui
