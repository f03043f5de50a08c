#include "ui/import/review/review_page.h"

#include "core/base/cancellation.h"
#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/import/import_summary.h"
#include "core/import/review/source_review.h"
#include "core/report/prose/reading_text.h"
#include "core/study/metrics/catalogue.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/reading.h"
#include "core/study/study.h"
#include "ui/common/action_row.h"
#include "ui/common/buttons.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/common/scrolling_page.h"
#include "ui/theme/drawing.h"
#include "ui/theme/tokens.h"

#include <QGridLayout>
#include <QHBoxLayout>
#include <QKeySequence>
#include <QLabel>
#include <QPalette>
#include <QPushButton>
#include <QSizePolicy>
#include <QStackedWidget>
#include <QString>
#include <QStringList>
#include <QToolButton>
#include <QVBoxLayout>
#include <Qt>

#include <algorithm>
#include <stop_token>
#include <utility>
#include <vector>

namespace ncv::ui {
namespace {

/// "cv_results.csv · 10 folds · ROC AUC · 1 question · 1 cell to correct".
QString factsOf(const ReviewOutcome& outcome) {
    QStringList facts{outcome.import.name().isEmpty() ? ReviewPage::tr("Pasted text") : outcome.import.name()};
    if (outcome.imported) {
        const Study& study = outcome.imported->study;
        facts << qs(sizeText(study));
        if (study.metrics.size() == 1 && study.metrics.front().isNamed()) {
            facts << qs(metricLabel(study.metrics.front().name));
        }
    }
    if (const std::size_t questions = outcome.openQuestions(); questions > 0) {
        facts << countText(questions, ReviewPage::tr("%1 question"), ReviewPage::tr("%1 questions"));
    }

    std::size_t badCells = 0;
    for (const ReviewRow& row : outcome.source.rows) {
        badCells += std::ranges::count(row.cells, true, &ReviewCell::isInvalid);
    }
    if (badCells > 0) {
        facts << countText(badCells, ReviewPage::tr("%1 cell to correct"), ReviewPage::tr("%1 cells to correct"));
    }
    if (outcome.source.rowsNotShown > 0) {
        facts << countText(outcome.source.rowsNotShown, ReviewPage::tr("%1 row not shown"),
                           ReviewPage::tr("%1 rows not shown"));
    }
    return facts.join(" · ");
}

QString leftOutOf(const Reading& reading) {
    const std::vector<Diagnostic> notes = readingNotes(reading);
    const auto leftOut = std::ranges::find(notes, "left_out", &Diagnostic::code);
    if (leftOut != notes.end()) {
        return qs(leftOut->sentence);
    }
    return ReviewPage::tr("Read %1, and left none out.").arg(qs(amountRead(reading)));
}

QToolButton* viewButton(const QString& text) {
    QToolButton* button = textButton(text, Emphasis::Outlined);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    return button;
}

} // namespace

ReviewPage::ReviewPage(TableImport import)
    : outcome_{.import = std::move(import)},
      facts_(wrappingLabel({}, Tone::Muted)),
      asTable_(viewButton(tr("Table"))),
      asText_(viewButton(tr("Text"))),
      views_(new QStackedWidget),
      table_(new SourceTable),
      text_(new SourceText),
      trouble_(new Callout),
      choices_(new ReadingChoices),
      question_(new QuestionPanel),
      questionRule_(ruleLine(Qt::Vertical)),
      leftOut_(wrappingLabel({}, Tone::Muted)),
      next_(new QPushButton) {
    setAccessibleName(tr("Review"));
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusPolicy(Qt::TabFocus);
    facts_->setObjectName("facts");
    leftOut_->setObjectName("left out");
    trouble_->findChild<QLabel*>()->setObjectName("bad cell");
    arrange();
    connectParts();
    reread();
}

QLayout* ReviewPage::heading() {
    auto* grid = new QGridLayout;
    grid->setSpacing(space::tight);
    grid->addWidget(titleLabel(tr("Check how the scores were read"), Type::Figure), 0, 0);
    grid->addWidget(facts_, 1, 0, 1, 3);
    grid->addWidget(asTable_, 0, 1);
    grid->addWidget(asText_, 0, 2);
    grid->setColumnStretch(0, 1);
    return grid;
}

QWidget* ReviewPage::footer() {
    auto* cancel = new QPushButton(tr("Cancel"));

    connect(cancel, &QPushButton::clicked, this, &ReviewPage::cancelled);
    next_->setDefault(true);
    addAction({}, Qt::CTRL | Qt::Key_Return, next_, &QPushButton::click);

    auto* bar = new QWidget;
    bar->setBackgroundRole(QPalette::Window);
    bar->setAutoFillBackground(true);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(space::page, space::related, space::page, space::related);
    row->addWidget(leftOut_, 1);
    row->addWidget(cancel);
    row->addWidget(next_);
    return bar;
}

void ReviewPage::arrange() {
    views_->addWidget(table_);
    views_->addWidget(text_);
    // In a low window the choices scroll out of sight, rather than leave no room for the table.
    constexpr int lowestView = 232;
    views_->setMinimumHeight(scaled(lowestView));
    views_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* page = new ScrollingPage;
    page->setFocusPolicy(Qt::NoFocus);
    QVBoxLayout* source = page->column();
    source->addLayout(heading());
    source->addWidget(views_, 1);
    source->addWidget(trouble_);
    source->addWidget(choices_);

    auto* body = new QHBoxLayout;
    body->addWidget(page, 1);
    body->addWidget(questionRule_);
    body->addWidget(question_);
    question_->hide();
    questionRule_->hide();

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(body, 1);
    column->addWidget(ruleLine());
    column->addWidget(footer());
}

void ReviewPage::resizeEvent(QResizeEvent* /*event*/) {
    constexpr double mostShareOfQuestion = 0.39;
    question_->setFixedWidth(std::min(scaled(extent::inputs), qRound(mostShareOfQuestion * width())));
}

/// Not a shortcut, which would also fire when Escape closes an open list.
void ReviewPage::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel)) {
        emit cancelled();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ReviewPage::connectParts() {
    connect(&job_, &Job::failed, this,
            [this](const Diagnostic& refusal) { trouble_->present(Callout::Kind::Error, qs(refusal.message())); });
    connect(asText_, &QToolButton::toggled, this, [this](bool isText) { views_->setCurrentIndex(isText ? 1 : 0); });
    connect(next_, &QPushButton::clicked, this, &ReviewPage::goOn);
    connect(question_, &QuestionPanel::picked, this, &ReviewPage::pick);
    connect(choices_, &ReadingChoices::changed, this, &ReviewPage::changeOptions);
    connect(choices_, &ReadingChoices::sourceChosen, this, [this](const std::string& name) {
        shownSource_ = name;
        reread();
    });
    connect(table_, &SourceTable::cellCorrected, this, &ReviewPage::correct);
    connect(table_, &SourceTable::roleChosen, this, [this](int column, Role role) {
        const std::string number = cat("#", column + 1);
        const std::string name = outcome_.source.columns.at(column).name;
        changeOptions([&](ReadOptions& options) {
            std::erase_if(options.columns,
                          [&](const ColumnChoice& choice) { return choice.column == number || choice.column == name; });
            options.columns.push_back({role, number});
        });
    });
}

void ReviewPage::changeOptions(const std::function<void(ReadOptions&)>& change) {
    ReadOptions options = outcome_.import.options();
    change(options);
    outcome_.import.setOptions(std::move(options));
    moveToNextQuestion();
}

/// Drops the shown question and reads again, which brings up the next one that is open.
void ReviewPage::moveToNextQuestion() {
    outcome_.question.reset();
    reread();
}

void ReviewPage::pick(std::size_t answer) {
    if (outcome_.question) {
        outcome_.question->picked = answer;
        outcome_.import.setOptions(outcome_.question->answers.at(answer).options);
        reread();
    }
}

void ReviewPage::correct(const Place& place, const std::string& before, const std::string& after) {
    outcome_.import.correct(place, before, after);
    if (outcome_.question && !outcome_.question->picked) {
        outcome_.question.reset(); // The bad cell may have been its cause.
    }
    reread();
}

void ReviewPage::goOn() {
    if (outcome_.openQuestions() > 0) {
        moveToNextQuestion();
    } else {
        emit accepted(outcome_.import, *outcome_.imported);
    }
}

void ReviewPage::reread() {
    next_->setEnabled(false);
    job_.start(
        [import = outcome_.import, kept = outcome_.question, shown = shownSource_](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            return workOutReview(import, kept, shown);
        },
        [this](ReviewOutcome outcome) {
            outcome_ = std::move(outcome);
            present();
        });
}

void ReviewPage::showSource() {
    const SourceReview& source = outcome_.source;
    const Diagnostic* asked = outcome_.question ? &outcome_.question->diagnostic : nullptr;
    const bool isAskedHere = asked != nullptr && asked->place.source == source.source;
    table_->present(source, outcome_.import.corrections(), asked);
    text_->present(source, isAskedHere ? asked->place.line : std::nullopt);
    asTable_->setEnabled(!source.columns.empty());
    asText_->setEnabled(!source.text.empty());

    // A log has no table of its own, and a number that found no place stands in no cell.
    const bool textSaysMore =
        source.format == TextFormat::Log || (asked != nullptr && asked->code == codes::unexplainedNumbers);
    if (!std::exchange(hasChosenView_, true) || !asTable_->isEnabled() || !asText_->isEnabled()) {
        const bool showsText = asText_->isEnabled() && (!asTable_->isEnabled() || (textSaysMore && !outcome_.badCell));
        (showsText ? asText_ : asTable_)->setChecked(true);
    }
}

void ReviewPage::showTrouble() {
    const bool refusalIsAsked = outcome_.question && outcome_.refusal == outcome_.question->diagnostic;
    if (outcome_.refusal && outcome_.refusal != outcome_.badCell && !refusalIsAsked && outcome_.openQuestions() == 0) {
        trouble_->present(Callout::Kind::Error, qs(outcome_.refusal->message()));
        return;
    }
    if (!outcome_.badCell) {
        trouble_->hide();
        return;
    }

    Diagnostic told = *outcome_.badCell;
    std::vector<Action> actions;

    if (const std::optional<ReviewCell>& cell = table_->badCell(); cell && told.place.source == cell->place.source) {
        if (outcome_.import.sources().size() == 1) {
            told.place.source.clear(); // The heading names it.
        }
        told.remedy.advice = tr("Correct it in the cell. Your file is not changed.").toStdString();
        actions.push_back({tr("Leave empty"), [this, cell] { correct(cell->place, cell->text, ""); }});
    }
    if (!canBeKept(told)) {
        trouble_->present(Callout::Kind::Error, qs(told.message()));
        return;
    }
    actions.push_back({tr("Load and mark it"), [this] {
                           ReadOptions options = outcome_.import.options();
                           options.keepInvalidCells = true;
                           outcome_.import.setOptions(options);
                           if (outcome_.imported && outcome_.openQuestions() == 0) {
                               goOn();
                           } else {
                               moveToNextQuestion();
                           }
                       }});
    trouble_->present(Callout::Kind::Error, qs(told.message()), actions);
}

/// A guess must not reach the study by a press of Enter.
void ReviewPage::showNextStep() {
    if (outcome_.question && outcome_.question->picked && outcome_.openQuestions() > 0) {
        next_->setText(tr("&Next question"));
        next_->setEnabled(true);
        return;
    }
    next_->setText(tr("&Import"));
    if (outcome_.imported && !hasPredictions(outcome_.imported->study)) {
        next_->setText(countText(outcome_.imported->study.models.front().folds.size(), tr("&Import %1 fold"),
                                 tr("&Import %1 folds")));
    }
    next_->setEnabled(outcome_.imported && !outcome_.badCell && outcome_.openQuestions() == 0);
}

void ReviewPage::present() {
    facts_->setText(factsOf(outcome_));
    leftOut_->setText(outcome_.imported ? leftOutOf(outcome_.imported->study.reading) : QString());
    question_->setVisible(outcome_.question.has_value());
    questionRule_->setVisible(outcome_.question.has_value());
    if (outcome_.question) {
        question_->present(*outcome_.question);
    }
    choices_->present(outcome_);
    showSource();
    showTrouble();
    showNextStep();
}

} // namespace ncv::ui
