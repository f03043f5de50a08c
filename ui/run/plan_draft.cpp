#include "ui/run/plan_draft.h"

#include "core/base/cancellation.h"
#include "core/learn/nested_cv.h"
#include "core/learn/plan_editing.h"
#include "core/learn/predict.h"
#include "core/learn/time_left.h"
#include "core/study/plan/plan_options.h"
#include "ui/common/qt_text.h"
#include "ui/run/plan_tables.h"

#include <QFileInfo>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace ncv::ui {
namespace {

/// Starts the run, and stops it soon after. Infinite if it got nowhere.
double secondsOfRun(const PreparedRun& run, const Study* earlier) {
    constexpr std::chrono::milliseconds trial(1500);
    std::stop_source stop;
    const std::jthread clock([&, cancelled = currentStopToken()](const std::stop_token& finished) {
        const std::stop_callback passOn(cancelled, [&] { stop.request_stop(); });
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, finished, trial, [] { return false; });
        stop.request_stop();
    });

    const TimeLeft time;
    std::atomic<double> share = 0;
    const bool isDone =
        static_cast<bool>(runNestedCv(run, {stop.get_token(), [&](double done) { share = done; }, earlier}));
    return time.secondsSoFar() / (isDone ? 1 : share.load());
}

} // namespace

PlanDraft::PlanDraft(Plan plan, std::shared_ptr<const Study> earlier, QObject* parent)
    : QObject(parent), plan_(std::move(plan)), earlier_(std::move(earlier)), check_(this), timing_(this) {
    connect(&check_, &Job::failed, this, [this](const Diagnostic& refusal) {
        findings_.obstacles = {refusal};
        findings_.prepared.reset();
        emit changed();
    });
    check();
}

void PlanDraft::edit(const std::function<void(Plan&)>& change) {
    const Plan before = plan_;
    change(plan_);
    if (plan_ != before) {
        isEdited_ = true;
        check();
        emit changed();
    }
}

void PlanDraft::answer(const Choice& choice) {
    edit([&](Plan& plan) {
        plan = withChoice(std::move(plan), choice);
        if (choice.setting == Setting::Accept) {
            plan.table.fingerprint.clear();
        }
    });
}

bool PlanDraft::rereadIfChanged() {
    if (const QFileInfo onDisk(qs(plan_.table.path)); !onDisk.exists() || onDisk.lastModified() == savedAt_) {
        return false;
    }
    findings_.read.reset();
    check();
    emit changed();
    return true;
}

PlanDraft::Findings PlanDraft::examine(Plan plan, std::optional<DataFile> read) {
    Findings found{std::move(plan), std::move(read)};
    const Result<bool> done = attempt([&] {
        if (!found.read) {
            found.read = orRefuse(DataFile::open(orRefuse(loadPlannedTable(found.plan.table)), found.plan.reading));
            found.plan = fittedToTable(std::move(found.plan), *found.read);
        }
        found.shown = found.read;
        found.shown = DataFile(*found.read).withMeanings(found.plan.meanings);
        found.problem =
            problemFor(found.plan, found.shown->columns()[found.shown->columnNamed(found.plan.roles.target)]);
        found.plan = withUsualModel(std::move(found.plan), found.problem);

        const std::optional<Diagnostic> change = changeIn(found.plan.table, *found.read);
        PlanInDoubt examined = orRefuse(examinePlan(*found.read, found.plan));
        found.uses = examined.uses;
        found.obstacles = change ? std::vector{*change} : examined.doubts;
        if (!change) {
            // The fingerprint stays that of the last run, so that a table may change before its first.
            const PlannedTable table = found.plan.table;
            found.plan = examined.plan;
            found.plan.table = table;
        }
        if (found.obstacles.empty()) {
            found.prepared =
                std::make_shared<const PreparedRun>(orRefuse(prepareRun(std::move(examined), {loadPlannedTable})));
        }
        return true;
    });
    if (!done) {
        found.obstacles = {done.error()};
    }
    return found;
}

void PlanDraft::check() {
    timing_.cancel();
    if (plan_.table.path != findings_.plan.table.path || plan_.reading != findings_.plan.reading) {
        findings_.read.reset();
    }
    if (!findings_.read) {
        savedAt_ = QFileInfo(qs(plan_.table.path)).lastModified();
    }
    check_.start([plan = plan_, read = findings_.read] { return examine(plan, read); },
                 [this](Findings found) {
                     findings_ = std::move(found);
                     plan_ = findings_.plan;
                     emit changed();
                     estimateTime();
                 });
}

void PlanDraft::estimateTime() {
    if (prepared()) {
        timing_.start([run = prepared(), earlier = earlier_] { return secondsOfRun(*run, earlier.get()); },
                      [this](double seconds) { emit timed(seconds); });
    }
}

} // namespace ncv::ui
