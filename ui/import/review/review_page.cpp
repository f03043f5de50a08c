#include "ui/import/review/review_page.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/base/text.h"
#include "core/import/arguments.h"
#include "core/import/review/source_review.h"
#include "core/report/prose/reading_text.h"
#include "core/study/predictions/fold_scores.h"
#include "core/study/reading.h"
#include "core/study/study.h"
#include "ui/common/qt_text.h"
#include "ui/common/scrolling_page.h"
#include "ui/document/preferences.h"
#include "ui/import/review/tints.h"
#include "ui/theme/drawing.h"

#include <QHBoxLayout>
#include <QKeySequence>
#include <QLabel>
#include <QPalette>
#include <QSizePolicy>
#include <QString>
#include <QStringList>
#include <QToolButton>
#include <Qt>

#include <algorithm>
#include <set>
#include <utility>

namespace ncv::ui {
namespace {

/// "cv_results.csv · 1 cell to correct", "train.log · 30 lines · Click a number…".
QString factsOf(const ReviewOutcome& outcome, bool showsText) {
    QStringList facts{outcome.import.name().isEmpty() ? ReviewPage::tr("Pasted text") : outcome.import.name()};
    if (showsText) {
        const SourceReview& source = outcome.source;
        facts << (source.isOfLeaves ? countText(source.lines, ReviewPage::tr("%1 value"), ReviewPage::tr("%1 values"))
                                    : countText(source.lines, ReviewPage::tr("%1 line"), ReviewPage::tr("%1 lines")));
        return facts.join(" · ") + ReviewPage::tr(" · Click a number or a name to say what it is.");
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

QWidget* legendOfTints() {
    QHBoxLayout* row = rowOf({Stretch()}, space::tight);
    for (const auto& [role, name] : {std::pair{Role::Model, ReviewPage::tr("Model")},
                                     {Role::Fold, ReviewPage::tr("Fold")},
                                     {Role::Outer, ReviewPage::tr("Outer score")}}) {
        QLabel* label = plainLabel(name, Tone::Normal, Type::Caption);
        QPalette palette = label->palette();
        palette.setColor(label->backgroundRole(), tintOf(role));
        palette.setColor(QPalette::Base, tintOf(role));
        label->setPalette(palette);
        label->setAutoFillBackground(true);
        label->setContentsMargins(space::close, 2, space::close, 2);
        row->addWidget(label);
    }
    return widgetOf(row);
}

QString leftOutOf(const ReviewOutcome& outcome) {
    if (!outcome.imported) {
        return {};
    }
    if (!outcome.import.options().patterns.empty()) {
        const std::size_t lines = outcome.source.unmatchedLines;
        return lines == 0 ? ReviewPage::tr("Every line matches a pattern.")
                          : countText(lines, ReviewPage::tr("Left out: %1 line that matches no pattern."),
                                      ReviewPage::tr("Left out: %1 lines that match no pattern."));
    }
    const Reading& reading = outcome.imported->study.reading;
    const std::vector<Diagnostic> notes = readingNotes(reading);
    const auto leftOut = std::ranges::find(notes, "left_out", &Diagnostic::code);
    if (leftOut != notes.end()) {
        return qs(leftOut->sentence);
    }
    return ReviewPage::tr("Read %1, and left none out.").arg(qs(amountRead(reading)));
}

} // namespace

ReviewPage::ReviewPage(TableImport import) : outcome_{.import = std::move(import)}, legend_(legendOfTints()) {
    setAccessibleName(tr("Review"));
    filled(this, QPalette::Base);
    setFocusPolicy(Qt::TabFocus);
    facts_->setObjectName("facts");
    leftOut_->setObjectName("left out");
    trouble_->findChild<QLabel*>()->setObjectName("bad cell");
    arrange();
    connectParts();
    reread();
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
    QLayout* heading = columnOf({rowOf({stretched(title_), asTable_, asText_}, space::tight),
                                 rowOf({stretched(facts_), legend_}, space::tight)},
                                space::tight);
    page->add({heading, stretched(views_), trouble_, choices_});
    QWidget* footer = widgetOf(
        rowOf({stretched(leftOut_), cancel_, next_, import_}, space::close, inset(space::page, space::related)));
    setLayout(columnOf({stretched(rowOf({stretched(page), ruleLine(Qt::Vertical), panel_}, 0)), ruleLine(),
                        filled(footer, QPalette::Window)},
                       0));
    legend_->hide();
    next_->hide();
    import_->setDefault(true);
}

void ReviewPage::resizeEvent(QResizeEvent* /*event*/) {
    constexpr double mostShareOfPanel = 0.39;
    panel_->setFixedWidth(std::min(scaled(extent::inputs), qRound(mostShareOfPanel * width())));
}

/// Not a shortcut, which would also fire when Escape closes an open list.
void ReviewPage::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Cancel)) {
        emit cancelled();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        import_->click();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ReviewPage::connectParts() {
    connect(&job_, &Job::failed, this,
            [this](const Diagnostic& refusal) { trouble_->present(Callout::Kind::Error, qs(refusal.message())); });
    addAction({}, Qt::CTRL | Qt::Key_Return, import_, &QPushButton::click);
    connect(cancel_, &QPushButton::clicked, this, &ReviewPage::cancelled);
    connect(asText_, &QToolButton::toggled, this, &ReviewPage::showView);
    connect(next_, &QPushButton::clicked, this, &ReviewPage::moveToNextQuestion);
    connect(import_, &QPushButton::clicked, this, &ReviewPage::importNow);
    connect(panel_->question(), &QuestionPanel::picked, this, &ReviewPage::pick);
    connect(panel_->patterns(), &PatternList::changed, this, &ReviewPage::setPatterns);
    connect(text_, &SourceText::patternsChanged, this, &ReviewPage::setPatterns);
    connect(text_, &SourceText::linesChosen, this, [this](std::optional<LineRange> lines) {
        changeOptions([&](ReadOptions& options) { options.lines = lines; });
    });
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

/// What was settled for the program's own reading says nothing about this one.
void ReviewPage::setPatterns(const std::vector<std::string>& patterns) {
    changeOptions([&](ReadOptions& options) {
        options = {.encoding = options.encoding,
                   .metric = options.metric,
                   .epoch = options.epoch,
                   .patterns = patterns,
                   .lines = options.lines};
    });
}

void ReviewPage::importNow() {
    const std::vector<std::string>& patterns = outcome_.import.options().patterns;
    const bool isRemembered = panel_->patterns()->isRemembered();
    rememberPatterns(isRemembered ? patterns : std::vector<std::string>(),
                     isRemembered ? outcome_.import.offeredPatterns() : patterns);

    ImportedStudy imported = *outcome_.imported;
    if (!imported.questions.empty()) {
        ReadOptions options = outcome_.import.options();
        options.acceptsGuess = true;
        imported.study.reading.arguments = argumentsOf(options);
        acceptGuess(imported);
    }
    emit accepted(outcome_.import, imported);
}

void ReviewPage::showView() {
    const bool showsText = asText_->isChecked();
    const bool isPointing = !outcome_.import.options().patterns.empty();
    views_->setCurrentIndex(showsText ? 1 : 0);
    title_->setText(isPointing || (showsText && !outcome_.imported) ? tr("Point at the scores")
                                                                    : tr("Check how the scores were read"));
    facts_->setText(factsOf(outcome_, showsText));
    legend_->setVisible(showsText && isPointing);
    panel_->patterns()->setVisible(showsText || isPointing);
}

void ReviewPage::reread() {
    import_->setEnabled(false);
    job_.start([import = outcome_.import, kept = outcome_.question,
                shown = shownSource_] { return workOutReview(import, kept, shown); },
               [this](ReviewOutcome outcome) {
                   outcome_ = std::move(outcome);
                   present();
               });
}

void ReviewPage::showSource() {
    const SourceReview& source = outcome_.source;
    const Diagnostic* asked = outcome_.question ? &outcome_.question->diagnostic : nullptr;
    const std::vector<Diagnostic> doubts = outcome_.imported ? outcome_.imported->questions : std::vector<Diagnostic>();
    std::set<std::size_t> doubtedLines;
    for (const Diagnostic& doubt : doubts) {
        if (const auto line = outcome_.asShown(doubt).place.line; line && doubt.place.source == source.source) {
            doubtedLines.insert(*line);
        }
    }
    table_->present(source, outcome_.import.corrections(),
                    asked == nullptr && !doubts.empty() ? &doubts.front() : asked);
    text_->present(source, outcome_.import.options(), doubtedLines);
    asTable_->setEnabled(!source.columns.empty());
    asText_->setEnabled(!source.text.empty());

    // A log has no table of its own, and a number that found no place stands in no cell.
    const bool offersPointing =
        outcome_.refusal && contains(outcome_.refusal->remedy.choices, Setting::Pointing, &Choice::setting);
    const bool textSaysMore = source.format == TextFormat::Log || offersPointing ||
                              !outcome_.import.options().patterns.empty() ||
                              contains(doubts, codes::unexplainedNumbers, &Diagnostic::code);
    if (!std::exchange(hasChosenView_, true) || !asTable_->isEnabled() || !asText_->isEnabled()) {
        const bool showsText = asText_->isEnabled() && (!asTable_->isEnabled() || (textSaysMore && !outcome_.badCell));
        (showsText ? asText_ : asTable_)->setChecked(true);
    }
}

void ReviewPage::showTrouble() {
    const bool refusalIsAsked = outcome_.question && outcome_.refusal == outcome_.question->diagnostic;
    // While the user points, the panel says what is still to do.
    const bool isUnderWay = outcome_.refusal && asText_->isChecked() &&
                            isOneOf(outcome_.refusal->code, cat(codes::noScores, "|", codes::repeatedFold));
    if (outcome_.refusal && outcome_.refusal != outcome_.badCell && !refusalIsAsked && !isUnderWay &&
        outcome_.openQuestions() == 0) {
        trouble_->present(Callout::Kind::Error, qs(outcome_.asShown(*outcome_.refusal).message()));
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
                           if (outcome_.imported && outcome_.imported->questions.empty()) {
                               importNow();
                           } else {
                               moveToNextQuestion();
                           }
                       }});
    trouble_->present(Callout::Kind::Error, qs(told.message()), actions);
}

void ReviewPage::showNextStep() {
    next_->setVisible(outcome_.question && outcome_.question->picked && outcome_.openQuestions() > 0);
    import_->setText(tr("&Import"));
    if (outcome_.imported && !hasPredictions(outcome_.imported->study)) {
        import_->setText(
            countText(outcome_.imported->study.reading.scores, tr("&Import %1 score"), tr("&Import %1 scores")));
    }
    import_->setEnabled(outcome_.imported && !outcome_.badCell);
}

void ReviewPage::present() {
    leftOut_->setText(leftOutOf(outcome_));
    panel_->present(outcome_);
    choices_->present(outcome_);
    showSource();
    showView();
    showTrouble();
    showNextStep();
    orderTabs();
}

/// Answers and patterns are made as they are needed, which would put them after the footer.
void ReviewPage::orderTabs() {
    QWidgetList widgets = panel_->findChildren<QWidget*>();
    widgets.removeIf([](const QWidget* widget) { return (widget->focusPolicy() & Qt::TabFocus) == 0; });
    widgets << cancel_ << next_ << import_;
    for (qsizetype index = 1; index < widgets.size(); ++index) {
        setTabOrder(widgets[index - 1], widgets[index]);
    }
}

} // namespace ncv::ui
