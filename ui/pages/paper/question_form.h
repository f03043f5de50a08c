#pragma once

#include "core/report/prose/reviewer_questions.h"
#include "core/study/study.h"
#include "ui/common/labels.h"
#include "ui/document/document.h"

#include <QAbstractButton>
#include <QCheckBox>
#include <QHideEvent>
#include <QString>
#include <QStringList>
#include <QWidget>

#include <functional>
#include <optional>
#include <string>
#include <vector>

class QLabel;

namespace ncv::ui {

/// What reviewers will ask, with a field for each answer. A question that is answered goes out of the way, but not
/// while the user is at it.
class QuestionForm : public QWidget {
    Q_OBJECT

public:
    explicit QuestionForm(Document& document, QWidget* parent = nullptr);

    void refresh();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    struct Question {
        std::optional<ReviewTopic> topic; ///< Absent for the user's own notes, which are never asked for.
        QWidget* row = nullptr;
        std::function<void(const Description&)> showAnswer;
        bool wasAsked = false; ///< Since the page came into view.
    };

    void addRow(std::optional<ReviewTopic> topic, const QString& question, QWidget* field,
                std::function<void(const Description&)> showAnswer);
    void addText(std::optional<ReviewTopic> topic, const QString& question, const QString& example,
                 std::string Description::* member);
    /// `answers` are in the order of the enumeration.
    template <typename Enum>
    void addChoice(ReviewTopic topic, const QString& question, const QStringList& answers,
                   std::optional<Enum> Description::* member);
    void forgetWhatWasAsked();

    Document& document_;
    QLabel* unknown_ = wrappingLabel({}, Tone::Muted);
    QAbstractButton* showAll_ = new QCheckBox(tr("Show my answers too"));
    std::vector<Question> questions_;
};

} // namespace ncv::ui
