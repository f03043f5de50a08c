#include "ui/import/review/question_panel.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/checks/checks.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/common/buttons.h"
#include "ui/common/qt_text.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QAbstractButton>
#include <QApplication>
#include <QGridLayout>
#include <QPaintEvent>
#include <QPainter>
#include <QString>
#include <QStringList>
#include <QStyle>
#include <QStyleOption>

#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {
namespace {

/// One estimate with its interval, on the axis that all answers share.
QWidget* estimatePlot(const ChartRow& row, const Axis& axis) {
    constexpr int plotWidth = 112; // The same in every card, or the axis would not be shared.
    const auto paint = [chart = Chart{.x = axis, .rows = {row}}](QPainter& painter, const QRect& rect) {
        painter.fillRect(0, rect.height() / 2, rect.width(), 1, colours().rule);
        drawMarks(painter, ChartStyle::forScreen(), {chart, rect.adjusted(space::tight, 0, -space::tight, 0)});
    };
    return new Canvas(paint, {plotWidth, space::page});
}

/// Shows whether the card that holds it is the picked one.
QWidget* radioMark(const QAbstractButton* card) {
    const auto paint = [card](QPainter& painter, const QRect& rect) {
        QStyleOption option;
        option.rect = rect;
        option.state.setFlag(QStyle::State_On, card->isChecked());
        paintRadioButton(painter, option);
    };
    return new Canvas(paint, {scaled(extent::icon), scaled(extent::icon)});
}

Axis sharedAxis(const std::vector<Answer>& answers) {
    Extent extent;
    for (const Answer& answer : answers) {
        for (const ChartRow& row : answer.estimates) {
            extent.include(row);
        }
    }
    return extent.axis("");
}

QLayout* estimatesOf(const Answer& answer, const Axis& axis) {
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(0);
    int row = 0;
    for (const ChartRow& estimate : answer.estimates) {
        grid->addWidget(wrappingLabel(qs(estimate.name), Tone::Muted), row, 0);
        grid->addWidget(plainLabel(qs(estimate.valueText)), row, 1);
        grid->addWidget(estimatePlot(estimate, axis), row++, 2);
    }
    if (answer.furtherSeries > 0) {
        grid->addWidget(captionLabel(QuestionPanel::tr("and %1 more").arg(answer.furtherSeries)), row, 0, 1, 3);
    }
    grid->setColumnStretch(0, 1);
    return grid;
}

CardButton* answerCard(const Answer& answer, const Axis& axis) {
    auto* card = new CardButton(CardButton::Shape::Card, qs(answer.choice.label));
    card->setCheckable(true);
    card->setAutoExclusive(true);

    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(space::apart, space::apart, space::apart, space::apart);
    grid->addWidget(radioMark(card), 0, 0);
    grid->addWidget(titleLabel(qs(answer.choice.label)), 0, 1);
    grid->setColumnStretch(1, 1); // So that the plots end at the same place in every card.
    grid->addWidget(ruleLine(), 1, 1);
    grid->addLayout(estimatesOf(answer, axis), 2, 1);

    QStringList spoken =
        qs(answer.estimates, [](const ChartRow& estimate) { return cat(estimate.name, " ", estimate.valueText, "."); });
    if (answer.remark) {
        const bool isUsual = answer.remark->state == CheckState::Passed;
        auto* icon =
            isUsual ? new IconLabel(Icon::Passed, &Colours::passed) : new IconLabel(Icon::Caution, &Colours::caution);
        grid->addLayout(rowOf({icon, stretched(wrappingLabel(qs(answer.remark->title)))}), 3, 1);
        spoken << qs(answer.remark->title);
    }
    card->setAccessibleDescription(spoken.join(' '));
    return card;
}

/// The sentence that asks, and all else that the diagnostic says.
std::pair<QString, QString> questionAndReason(Diagnostic diagnostic) {
    QString asking = QuestionPanel::tr("How should this be read?");
    if (diagnostic.sentence.ends_with('?')) {
        const std::size_t stop = diagnostic.sentence.rfind(". ");
        const std::size_t start = stop == std::string::npos ? 0 : stop + 2;
        asking = qs(diagnostic.sentence.substr(start));
        diagnostic.sentence = trim(diagnostic.sentence.substr(0, start));
    }
    return {asking, qs(diagnostic.sentence.empty() ? diagnostic.remedy.advice : diagnostic.message())};
}

} // namespace

QuestionPanel::QuestionPanel() {
    setAccessibleName(tr("Question"));
    title_->setObjectName("asking");
    detail_->setObjectName("trouble");

    auto* heading = new QGridLayout;
    heading->setContentsMargins(0, space::close, 0, space::tight);
    heading->addWidget(new IconLabel(Icon::Question, &Colours::text), 0, 0);
    heading->addWidget(title_, 0, 1);
    heading->addWidget(detail_, 1, 0, 1, 2);
    heading->setHorizontalSpacing(space::close);
    heading->setColumnStretch(1, 1);
    setLayout(columnOf({heading, cards_, legend_}));
}

void QuestionPanel::present(const OpenQuestion& question, const Diagnostic& asShown) {
    const auto [asking, reason] = questionAndReason(asShown);
    title_->setText(asking);
    showText(detail_, reason);
    legend_->setVisible(!question.answers.empty());

    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    std::ranges::for_each(findChildren<CardButton*>(), [](CardButton* old) { old->setAutoExclusive(false); });
    removeWidgets(*cards_);

    const Axis axis = sharedAxis(question.answers);
    for (std::size_t index = 0; index < question.answers.size(); ++index) {
        CardButton* card = answerCard(question.answers[index], axis);
        cards_->addWidget(card);
        card->show();
        card->setChecked(index == question.picked);
        connect(card, &CardButton::clicked, this, [this, index] { emit picked(index); });
        if (hadFocus && card->isChecked()) {
            card->setFocus();
        }
    }
}

} // namespace ncv::ui
