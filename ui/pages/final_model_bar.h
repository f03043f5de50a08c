#pragma once

#include "ui/common/job.h"
#include "ui/common/layouts.h"
#include "ui/document/document.h"

class QLabel;
class QPushButton;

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
    QLabel* subject_;
    QLabel* message_;
    QLabel* error_;
    QPushButton* copy_;
    QPushButton* save_;
    QPushButton* predict_;
    Job job_{this};
};

} // namespace ncv::ui
