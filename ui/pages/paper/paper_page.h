#pragma once

#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"
#include "ui/pages/paper/question_form.h"
#include "ui/pages/result_page.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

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
    QuestionForm* questions_ = new QuestionForm(document());
    QToolButton* copy_ = textButton(tr("Copy text"), Emphasis::Plain, Icon::Copy);
    QLabel* obstacle_ = wrappingLabel({}, Tone::Error);
    QLabel* results_ = wrappingLabel({}, Tone::Normal, Type::Heading);
    QLabel* methods_ = wrappingLabel();
    QLabel* references_ = wrappingLabel({}, Tone::Normal, Type::Caption);
    QWidget* text_ = new QWidget;
    QLabel* unstated_ = captionLabel();
    QString plain_;
};

} // namespace ncv::ui
