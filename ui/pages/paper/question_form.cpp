#include "ui/pages/paper/question_form.h"

#include "core/study/edits/edit.h"
#include "ui/common/fields.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/theme/tokens.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

#include <utility>

namespace ncv::ui {

QuestionForm::QuestionForm(Document& document, QWidget* parent) : QWidget(parent), document_(document) {
    unknown_->setObjectName("unknown");
    setLayout(columnOf({unknown_}, space::related));

    addChoice(ReviewTopic::Preprocessing, tr("Where were scaling, imputation and feature selection fitted?"),
              {tr("Inside the folds"), tr("On all rows, before splitting"), tr("There were none")},
              &Description::preprocessing);
    addChoice(
        ReviewTopic::RelatedRows, tr("Do rows share a patient, a site or another unit?"),
        {tr("No, each row is independent"), tr("Yes, and they were kept together"), tr("Yes, and they could be split")},
        &Description::relatedRows);
    addText(ReviewTopic::GroupingUnit, tr("Which unit do they share?"), tr("the patient"), &Description::groupingUnit);
    addText(ReviewTopic::DataSet, tr("Where do the data come from?"), tr("the 2019 registry cohort"),
            &Description::dataSet);
    addText(ReviewTopic::Splitting, tr("How were the folds made?"), tr("at random, stratified by outcome"),
            &Description::splitting);
    addText(ReviewTopic::Seed, tr("What was the random seed?"), "42", &Description::seed);
    addText(ReviewTopic::SearchSpace, tr("What did the search cover?"), tr("C from 0.01 to 100"),
            &Description::searchSpace);
    addText(ReviewTopic::MissingData, tr("How were missing values handled?"), tr("median imputation"),
            &Description::missingData);
    addText(ReviewTopic::Availability, tr("Where are the code and the data available?"), tr("from the authors"),
            &Description::availability);
    addText(std::nullopt, tr("Your own sentences for the methods"), {}, &Description::notes);
    layout()->addWidget(showAll_);

    connect(showAll_, &QAbstractButton::toggled, this, &QuestionForm::refresh);
    connect(&document, &Document::started, this, [this] {
        forgetWhatWasAsked();
        refresh();
    });
}

void QuestionForm::addRow(std::optional<ReviewTopic> topic, const QString& question, QWidget* field,
                          std::function<void(const Description&)> showAnswer) {
    QWidget* row = captioned(field, question);
    row->findChild<QLabel*>()->setWordWrap(true);
    leaveUndoToTheStudy(field);
    layout()->addWidget(row);
    questions_.push_back({topic, row, std::move(showAnswer)});
}

void QuestionForm::addText(std::optional<ReviewTopic> topic, const QString& question, const QString& example,
                           std::string Description::* member) {
    auto* field = new QLineEdit;
    if (!example.isEmpty()) {
        field->setPlaceholderText(tr("such as: %1").arg(example));
    }
    addRow(topic, question, field, [field, member](const Description& description) {
        if (trimmed(field->text()) != description.*member) {
            field->setText(qs(description.*member));
            field->setCursorPosition(0);
        }
    });
    connect(field, &QLineEdit::textEdited, this, [this, question, member](const QString& text) {
        document_.edit(
            question, [&](StudyEditor& editor) { editor.description().*member = trimmed(text); },
            Document::Merge::WithSameText);
    });
}

template <typename Enum>
void QuestionForm::addChoice(ReviewTopic topic, const QString& question, const QStringList& answers,
                             std::optional<Enum> Description::* member) {
    QComboBox* box = narrowableBox(QStringList{tr("Not stated")} + answers);
    addRow(topic, question, box, [box, member](const Description& description) {
        const std::optional<Enum> answer = description.*member;
        box->setCurrentIndex(answer ? static_cast<int>(*answer) + 1 : 0);
    });
    connect(box, &QComboBox::activated, this, [this, question, member](int index) {
        const std::optional<Enum> answer = index > 0 ? std::optional(static_cast<Enum>(index - 1)) : std::nullopt;
        document_.edit(question, [&](StudyEditor& editor) { editor.description().*member = answer; });
    });
}

void QuestionForm::refresh() {
    const Study& study = document_.study();
    showText(unknown_, qs(unknownToReport(study).value_or("")));

    bool hidesAnswers = false;
    for (Question& question : questions_) {
        const AnswerState state = question.topic ? answerOn(study, *question.topic) : AnswerState::Missing;
        question.wasAsked = state == AnswerState::Missing || (question.wasAsked && state == AnswerState::Given);
        const bool isAnswered = state == AnswerState::Given && !question.wasAsked;
        hidesAnswers = hidesAnswers || isAnswered;
        question.showAnswer(study.description);
        // An answer that is being deleted must not vanish under the cursor.
        question.row->setVisible(question.wasAsked || (isAnswered && showAll_->isChecked()) ||
                                 question.row->isAncestorOf(QApplication::focusWidget()));
    }
    showAll_->setVisible(hidesAnswers);
}

void QuestionForm::forgetWhatWasAsked() {
    for (Question& question : questions_) {
        question.wasAsked = false;
    }
}

void QuestionForm::hideEvent(QHideEvent* event) {
    forgetWhatWasAsked();
    refresh();
    QWidget::hideEvent(event);
}

} // namespace ncv::ui
