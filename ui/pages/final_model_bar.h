#pragma once

#include "ui/common/job.h"
#include "ui/common/labels.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"

#include <QPushButton>

class QLabel;

namespace ncv::ui {

/// The ways to use the shown model as it was fitted on all rows.
class FinalModelBar : public Canvas {
    Q_OBJECT

public:
    explicit FinalModelBar(Document& document);

    void follow();

private:
    void saveSpreadsheet();
    void predict();
    void tell(const QString& text, bool isError = false);

    Document& document_;
    QLabel* subject_ = captionLabel();
    QLabel* message_ = wrappingLabel();
    QLabel* error_ = wrappingLabel({}, Tone::Error);
    QPushButton* copy_ = new QPushButton(iconOf(Icon::Copy), tr("Copy equation"));
    QPushButton* save_ = new QPushButton(iconOf(Icon::Table), tr("Save as spreadsheet…"));
    QPushButton* predict_ = new QPushButton(iconOf(Icon::Run), {});
    Job job_{this};
};

} // namespace ncv::ui
