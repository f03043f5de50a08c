#pragma once

#include "ui/common/job.h"
#include "ui/document/document.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace ncv::ui {

/// The ways to use the shown model as it was fitted on all rows.
class FinalModelBar : public QWidget {
    Q_OBJECT

public:
    FinalModelBar(Document& document, QWidget* parent);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void follow();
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
