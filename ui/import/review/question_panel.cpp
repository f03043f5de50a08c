#include "ui/import/review/question_panel.h"

#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/report/charts/chart.h"
#include "core/report/checks/check.h"
#include "ui/charts/chart_marks.h"
#include "ui/charts/chart_style.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/theme/controls.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QAbstractButton>
#include <QApplication>
#include <QGridLayout>
#include <QHBoxLayout>
#include <QLayout>
#include <QPaintEvent>
#include <QPainter>
#include <QPalette>
#include <QString>
#include <QStringList>
#include <QStyle>
#include <QStyleOption>
#include <QVBoxLayout>

#include <string>
#include <utility>
#include <vector>

namespace ncv::ui {
namespace {

/// One estimate with its interval, on the axis that all answers share.
class EstimatePlot : public QWidget {
public:
    EstimatePlot(const ChartRow& row, const Axis& axis) : chart_{.x = axis, .rows = {row}} {
        constexpr int plotWidth = 112; // The same in every card, or the axis would not be shared.
        setFixedSize(plotWidth, space::page);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(0, height() / 2, width(), 1, colours().rule);
        painter.setRenderHint(QPainter::Antialiasing);
        drawMarks(painter, ChartStyle::forScreen(), {chart_, rect().adjusted(space::tight, 0, -space::tight, 0)});
    }

private:
    Chart chart_;
};

/// Shows whether the card that holds it is the picked one.
class RadioMark : public QWidget {
public:
    explicit RadioMark(const QAbstractButton& card) : card_(card) {
        setFixedSize(scaled(extent::icon), scaled(extent::icon));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QStyleOption option;
        option.initFrom(this);
        option.state.setFlag(QStyle::State_On, card_.isChecked());
        QPainter painter(this);
        paintRadioButton(painter, option);
    }

private:
    const QAbstractButton& card_;
};

Axis sharedAxis(const std::vector<Answer>& answers) {
    Extent extent;
    for (const Answer& answer : answers) {
        for (const ChartRow& row : answer.estimates) {
            extent.include(row.value);
            if (row.whisker) {
                extent.include(row.whisker->first);
                extent.include(row.whisker->second);
            }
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
        grid->addWidget(new EstimatePlot(estimate, axis), row++, 2);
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
    grid->addWidget(new RadioMark(*card), 0, 0);
    grid->addWidget(titleLabel(qs(answer.choice.label)), 0, 1);
    grid->setColumnStretch(1, 1); // So that the plots end at the same place in every card.
    grid->addWidget(ruleLine(), 1, 1);
    grid->addLayout(estimatesOf(answer, axis), 2, 1);

    QStringList spoken;
    for (const ChartRow& estimate : answer.estimates) {
        spoken << qs(cat(estimate.name, " ", estimate.valueText, "."));
    }
    if (answer.remark) {
        const bool isUsual = answer.remark->state == CheckState::Passed;
        auto* remark = new QHBoxLayout;
        remark->addWidget(isUsual ? new IconLabel(Icon::Passed, &Colours::passed)
                                  : new IconLabel(Icon::Caution, &Colours::caution));
        remark->addWidget(wrappingLabel(qs(answer.remark->title)), 1);
        grid->addLayout(remark, 3, 1);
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

QuestionPanel::QuestionPanel()
    : title_(titleLabel()),
      detail_(wrappingLabel({}, Tone::Muted)),
      cards_(new QVBoxLayout),
      legend_(captionLabel(tr("Each preview shows the estimate and its CI, on one axis."))) {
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
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(heading);
    column->addLayout(cards_);
    column->addWidget(legend_);
}

void QuestionPanel::present(const OpenQuestion& question, const Diagnostic& asShown) {
    const auto [asking, reason] = questionAndReason(asShown);
    title_->setText(asking);
    showText(detail_, reason);
    legend_->setVisible(!question.answers.empty());

    const bool hadFocus = isAncestorOf(QApplication::focusWidget());
    for (CardButton* old : findChildren<CardButton*>()) {
        old->setAutoExclusive(false);
        old->hide();
        old->deleteLater();
    }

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
