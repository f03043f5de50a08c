#pragma once

#include "core/learn/time_left.h"
#include "core/study/study.h"
#include "ui/common/callout.h"
#include "ui/common/job.h"
#include "ui/common/labels.h"
#include "ui/run/plan_draft.h"

#include <QProgressBar>
#include <QPushButton>
#include <QTimer>
#include <QWidget>

#include <atomic>
#include <memory>

class QLabel;
class QMenu;

namespace ncv::ui {

/// Sets up a run on a data table, asks about its doubts, and runs it.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    /// `earlier` is the study that the run will follow, or null.
    PlanPage(Plan plan, std::shared_ptr<const Study> earlier);

    const PlanDraft& draft() const { return *draft_; }
    bool isRunning() const { return job_.isRunning(); }

signals:
    void completed(const ncv::Study& study);
    void cancelled();

private:
    QLayout* heading();
    QWidget* footer();
    void fillTableMenu(QMenu& menu);
    void chooseTable();
    void findValidation();
    void follow();
    void showObstacle(Diagnostic obstacle, std::size_t count);
    void run();
    void cancel();
    void showProgress();

    PlanDraft* draft_;
    QWidget* body_ = new QWidget;
    QLabel* name_ = plainLabel({}, Tone::Normal, Type::Figure);
    QLabel* size_ = plainLabel({}, Tone::Muted, Type::Figure);
    Callout* obstacle_ = new Callout;
    QLabel* remark_ = wrappingLabel({}, Tone::Muted);
    QLabel* time_ = plainLabel({}, Tone::Muted);
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPushButton* run_ = new QPushButton(iconOf(Icon::Run, &Colours::onAccent), tr("&Run"));
    bool runsWhenChecked_ = false;
    std::shared_ptr<std::atomic<double>> share_;
    TimeLeft timeLeft_;
    QTimer clock_;
    Job job_{this};
};

} // namespace ncv::ui
