#pragma once

#include "core/base/diagnostic.h"
#include "core/learn/prepared_run.h"
#include "core/study/plan/plan.h"
#include "core/study/study.h"
#include "ui/common/job.h"

#include <QDateTime>
#include <QObject>

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace ncv::ui {

/// A plan that is being edited, with what is known of it. It is checked off the window's thread after every change.
class PlanDraft : public QObject {
    Q_OBJECT

public:
    /// A plan without a target gets one, and the usual model. `earlier` is the study that the run will follow, or null.
    PlanDraft(Plan plan, std::shared_ptr<const Study> earlier, QObject* parent);

    const Plan& plan() const { return plan_; }
    /// With the plan's meanings. Null until it has been read.
    const DataFile* file() const { return findings_.shown ? &*findings_.shown : nullptr; }
    /// Null while the plan's columns do not go together.
    const ColumnUses* uses() const { return findings_.uses ? &*findings_.uses : nullptr; }
    ProblemType problem() const { return findings_.problem; }
    /// The open questions, or else the one refusal that stops the run.
    const std::vector<Diagnostic>& obstacles() const { return findings_.obstacles; }
    /// Null unless the plan can run as it stands.
    std::shared_ptr<const PreparedRun> prepared() const { return isChecking() ? nullptr : findings_.prepared; }
    /// The last plan that could run, for what does not change with every edit.
    const PreparedRun* lastPrepared() const { return findings_.prepared.get(); }
    const std::shared_ptr<const Study>& earlier() const { return earlier_; }
    bool isEdited() const { return isEdited_; }
    bool isChecking() const { return check_.isRunning(); }

    void edit(const std::function<void(Plan&)>& change);
    void answer(const Choice& choice);
    /// Reads the table again if it has been saved since. True if so.
    bool rereadIfChanged();
    void stopTiming() { timing_.cancel(); }

signals:
    /// The plan has changed, or what is known of it.
    void changed();
    /// From a short trial of the run.
    void timed(double seconds);

private:
    struct Findings {
        Plan plan;
        std::optional<DataFile> read;
        std::optional<DataFile> shown;
        std::optional<ColumnUses> uses;
        ProblemType problem = ProblemType::Classification;
        std::vector<Diagnostic> obstacles;
        std::shared_ptr<const PreparedRun> prepared;
    };

    static Findings examine(Plan plan, std::optional<DataFile> read);
    void check();
    void estimateTime();

    Plan plan_;
    std::shared_ptr<const Study> earlier_;
    Findings findings_;
    QDateTime savedAt_;
    bool isEdited_ = false;
    Job check_;
    Job timing_;
};

} // namespace ncv::ui
