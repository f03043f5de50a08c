#include "ui/results/gaps_page.h"

#include "core/report/notes.h"
#include "core/report/tables.h"

#include <QVBoxLayout>

namespace ncv::ui {

GapsPage::GapsPage(Document& document) : ResultPage(document), meanings_(new NoteList), table_(new TableView) {
    setAccessibleName("Gaps");
    column()->addWidget(meanings_);
    column()->addWidget(sectionHeading("By fold"));
    column()->addWidget(table_);
    column()->addStretch(1);
}

void GapsPage::refresh() {
    const ModelAnalysis* model = document().result();
    if (!model) {
        return;
    }
    const MetricView view = document().view();
    std::vector<Note> notes = modelNotes(view, *model);
    std::erase_if(notes, [](const Note& note) { return !note.code.ends_with("_gap"); });
    if (notes.empty()) {
        notes.push_back(
            {"", "Beside each outer score, enter the inner best or the training score to see how optimistic it is."});
    }
    meanings_->setNotes(notes);
    table_->setTable(foldTable(view, *model));
}

} // namespace ncv::ui
