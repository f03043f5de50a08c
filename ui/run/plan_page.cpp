#include "ui/run/plan_page.h"

#include "core/base/cancellation.h"
#include "core/base/unicode.h"
#include "core/learn/nested_cv.h"
#include "ui/common/buttons.h"
#include "ui/common/encoding_box.h"
#include "ui/common/layouts.h"
#include "ui/common/qt_text.h"
#include "ui/run/column_list.h"
#include "ui/run/plan_parts.h"
#include "ui/run/plan_sidebar.h"

#include <QFile>
#include <QFileInfo>
#include <QMenu>
#include <QToolButton>
#include <QWidgetAction>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ncv::ui {
namespace {

constexpr int progressSteps = 1000;

} // namespace

PlanPage::PlanPage(Plan plan, std::shared_ptr<const Study> earlier)
    : draft_(new PlanDraft(std::move(plan), std::move(earlier), this)) {
    constexpr int sidebarWidth = 440;
    setAccessibleName(tr("Plan"));
    auto* columns = new ColumnList(*draft_);
    QWidget* table = widgetOf(columnOf({heading(), obstacle_, stretched(columns)}, space::related,
                                       {space::page, space::apart, space::page, 0}));

    auto* sidebar = new PlanSidebar(*draft_, *columns);
    sidebar->setFixedWidth(scaled(sidebarWidth));
    body_->setLayout(rowOf({stretched(filled(table, QPalette::Base)), ruleLine(Qt::Vertical), sidebar}, 0));
    setLayout(columnOf({stretched(body_), ruleLine(), footer()}, 0));
    setFocusProxy(columns);

    addAction({}, Qt::Key_Escape, this, &PlanPage::cancel);
    addAction({}, Qt::CTRL | Qt::Key_Return, this, &PlanPage::run);
    connect(draft_, &PlanDraft::changed, this, &PlanPage::follow);
    connect(draft_, &PlanDraft::timed, this, [this](double seconds) {
        time_->setText(!std::isfinite(seconds) ? tr("A long run")
                       : seconds < 3           ? tr("A few seconds")
                                               : tr("About %1").arg(qs(roughDuration(seconds))));
    });
    connect(&clock_, &QTimer::timeout, this, &PlanPage::showProgress);
    connect(&job_, &Job::runningChanged, this, &PlanPage::follow);
    connect(&job_, &Job::failed, this, [this](const Diagnostic& refusal) { showObstacle(refusal, 1); });
    follow();
}

QLayout* PlanPage::heading() {
    name_->setFont(fontOf(Type::Figure, QFont::Medium));
    name_->setObjectName("table");
    size_->setObjectName("size of table");
    size_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QMenu* menu = menuOf(this, [this](QMenu& opened) { fillTableMenu(opened); });
    return rowOf({name_, stretched(size_), withMenu(textButton(tr("Another table"), Emphasis::Outlined), menu)});
}

QWidget* PlanPage::footer() {
    constexpr int buttonWidth = 96;
    time_->setObjectName("time");
    progress_->setAccessibleName(tr("Progress"));
    progress_->setTextVisible(false);
    progress_->setRange(0, progressSteps);
    run_->setDefault(true);
    cancel_->setMinimumWidth(scaled(buttonWidth));
    run_->setMinimumWidth(scaled(buttonWidth));
    connect(cancel_, &QPushButton::clicked, this, &PlanPage::cancel);
    connect(run_, &QPushButton::clicked, this, &PlanPage::run);
    return widgetOf(rowOf({stretched(remark_), stretched(progress_), time_, Gap{space::apart}, cancel_, run_},
                          space::close, inset(space::page, space::related)));
}

void PlanPage::chooseTable() {
    if (const QString path = chooseDataTable(this, tr("Choose a data table")); !path.isEmpty()) {
        draft_->edit([&](Plan& plan) {
            const PlannedTable table{QFileInfo(path).absoluteFilePath().toStdString()};
            plan.reading = table.name() == plan.table.name() ? plan.reading : TableReading();
            plan.table = table;
        });
    }
}

void PlanPage::fillTableMenu(QMenu& menu) {
    menu.addAction(tr("Choose another file…"), this, &PlanPage::chooseTable);
    menu.addSeparator();
    const DataFile* file = draft_->file();
    const TableReading& reading = draft_->plan().reading;
    const auto addTick = [&](const QString& text, bool isTicked, auto change) {
        ui::addTick(menu, text, isTicked,
                    [this, change](bool holds) { draft_->edit([&](Plan& plan) { change(plan.reading, holds); }); });
    };
    if (file != nullptr && file->sheets().size() > 1) {
        for (const std::string& sheet : file->sheets()) {
            addTick(tr("Sheet %1").arg(withoutMnemonic(sheet)), sheet == file->sheet(),
                    [sheet](TableReading& own, bool) { own.sheet = sheet; });
        }
    }
    menu.addSeparator();
    addTick(tr("The first row has the names"), file != nullptr ? file->hasHeader() : reading.hasHeader.value_or(true),
            [](TableReading& own, bool holds) { own.hasHeader = holds; });
    addTick(tr("Cases are in columns"), reading.isTransposed,
            [](TableReading& own, bool holds) { own.isTransposed = holds; });

    if (file == nullptr || !file->encoding().empty()) {
        auto* box = new EncodingBox;
        box->showEncoding(reading.encoding, file != nullptr ? file->encoding() : reading.encoding.value_or("UTF-8"));
        auto* action = new QWidgetAction(&menu);
        action->setDefaultWidget(box);
        menu.addAction(action);
        connect(box, &EncodingBox::chosen, this, [this, &menu](const std::optional<std::string>& encoding) {
            menu.close();
            draft_->edit([&](Plan& plan) { plan.reading.encoding = encoding; });
        });
    }
}

/// The first that is missing.
void PlanPage::findValidation() {
    const QString path = chooseDataTable(this, tr("Choose the table to validate on"));
    draft_->edit([&](Plan& plan) {
        const auto missing = std::ranges::find_if(
            plan.validations, [](const PlannedTable& table) { return !QFile::exists(qs(table.path)); });
        if (!path.isEmpty() && missing != plan.validations.end()) {
            missing->path = path.toStdString();
        }
    });
}

void PlanPage::showObstacle(Diagnostic obstacle, std::size_t count) {
    // The heading names the plan's own table, and a question's sentence its column.
    obstacle.place.source = obstacle.place.source == draft_->plan().table.name() ? "" : obstacle.place.source;
    obstacle.place.name = obstacle.place.line ? obstacle.place.name : "";
    std::vector<Action> actions = actionsFor(obstacle.remedy, [this](const Choice& choice) -> std::function<void()> {
        return [this, choice] { draft_->answer(choice); };
    });
    if (obstacle.code == "table_missing") {
        actions.push_back({tr("Find it…"), [this] { draft_->file() == nullptr ? chooseTable() : findValidation(); }});
    }
    const QString text =
        count > 1 ? tr("1 of %1: %2").arg(QString::number(count), qs(obstacle.message())) : qs(obstacle.message());
    obstacle_->present(obstacle.severity == Severity::Question ? Callout::Kind::Question : Callout::Kind::Error, text,
                       actions);
}

void PlanPage::follow() {
    constexpr std::size_t longestName = 40;
    constexpr int clockInterval = 250; // ms
    const DataFile* file = draft_->file();
    name_->setText(qs(shortenedInMiddle(draft_->plan().table.name(), longestName)));
    size_->setText(file != nullptr        ? "· " + tableSizeText(file->table().rows(), file->columns().size())
                   : draft_->isChecking() ? tr("· Reading…")
                                          : QString());
    remark_->setText(draft_->plan().roles.dropIncompleteRows
                         ? tr("Incomplete rows are dropped. Your file is not changed.")
                         : tr("Missing values are filled in within each training fold. Your file is not changed."));

    const bool isRunning = job_.isRunning();
    const std::vector<Diagnostic>& obstacles = draft_->obstacles();
    obstacle_->setEnabled(!draft_->isChecking());
    if (obstacles.empty()) {
        obstacle_->hide();
    } else if (!draft_->isChecking()) {
        showObstacle(obstacles.front(), obstacles.size());
    }
    body_->setEnabled(!isRunning);
    remark_->setVisible(!isRunning);
    progress_->setVisible(isRunning);
    cancel_->setText(isRunning ? tr("Stop") : tr("Cancel"));
    run_->setEnabled(!isRunning && file != nullptr && obstacles.empty());
    time_->setText(obstacles.empty() || obstacles.front().severity != Severity::Question
                       ? QString()
                       : countText(obstacles.size(), tr("%1 question is open"), tr("%1 questions are open")));
    isRunning ? clock_.start(clockInterval) : clock_.stop();
    if (!draft_->isChecking() && std::exchange(runsWhenChecked_, false)) {
        run();
    }
}

void PlanPage::run() {
    if (job_.isRunning()) {
        return;
    }
    if (draft_->isChecking() || draft_->rereadIfChanged()) {
        runsWhenChecked_ = true;
        return;
    }
    if (!draft_->prepared()) {
        return;
    }

    draft_->stopTiming();
    timeLeft_ = {};
    progress_->setValue(0);
    share_ = std::make_shared<std::atomic<double>>(0);
    job_.start(
        [run = draft_->prepared(), earlier = draft_->earlier(), share = share_] {
            return runNestedCv(*run, {currentStopToken(), [&](double done) { *share = done; }, earlier.get()});
        },
        [this](Result<Study> study) {
            if (study) {
                study->run->seconds = timeLeft_.secondsSoFar();
                emit completed(*study);
            } else {
                showObstacle(study.error(), 1);
            }
        });
}

/// During a run, it only stops the run.
void PlanPage::cancel() {
    runsWhenChecked_ = false;
    if (job_.isRunning()) {
        job_.cancel();
    } else {
        emit cancelled();
    }
}

void PlanPage::showProgress() {
    // The threads report out of order.
    progress_->setValue(std::max(progress_->value(), static_cast<int>(*share_ * progressSteps)));
    const double share = static_cast<double>(progress_->value()) / progressSteps;
    const QString left = qs(timeLeft_.textAt(share));
    const QString done = tr("%1% done").arg(static_cast<int>(100 * share));
    time_->setText(left.isEmpty() ? done : done + ", " + left);
}

} // namespace ncv::ui
