#pragma once

#include "ui/document/document.h"
#include "ui/pages/paper/question_form.h"
#include "ui/pages/result_page.h"

#include <QString>
#include <QWidget>

class QLabel;
class QToolButton;

namespace ncv::ui {

/// The Methods and Results text, and the questions whose answers complete it.
class PaperPage : public ResultPage {
    Q_OBJECT
public:
    explicit PaperPage(Document& document);

protected:
    void refresh() override;

private:
    QuestionForm* questions_;
    QToolButton* copy_;
    QLabel* obstacle_;
    QLabel* results_;
    QLabel* methods_;
    QLabel* references_;
    QWidget* text_;
    QLabel* unstated_;
    QString plain_;
};

} // namespace ncv::ui
