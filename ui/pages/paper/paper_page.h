#pragma once

#include "ui/document/document.h"
#include "ui/pages/blocks/block_list.h"
#include "ui/pages/paper/question_form.h"
#include "ui/pages/result_page.h"

#include <QString>

class QPushButton;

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
    QPushButton* copy_;
    BlockList* text_;
    BlockList* unstated_;
    QString plain_;
};

} // namespace ncv::ui
