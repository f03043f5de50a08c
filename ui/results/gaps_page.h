#pragma once

#include "ui/results/note_list.h"
#include "ui/results/result_page.h"
#include "ui/results/table_view.h"

namespace ncv::ui {

/// What the current model's gaps mean, and their size in each fold.
class GapsPage : public ResultPage {
    Q_OBJECT

public:
    explicit GapsPage(Document& document);

protected:
    void refresh() override;

private:
    NoteList* meanings_;
    TableView* table_;
};

} // namespace ncv::ui
