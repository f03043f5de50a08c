#pragma once

#include "core/base/diagnostic.h"

#include <QObject>

#include <functional>
#include <memory>
#include <thread>
#include <utility>

namespace ncv::ui {

/// Runs one piece of work at a time off the window's thread. The result of work that was cancelled or overtaken
/// never arrives.
class Job : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// `work` must own what it uses, and runs in a CancellationScope. `done` gets its result on this object's thread.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)]() -> Delivery {
            return [result = std::make_shared<decltype(work())>(work()), done] { done(std::move(*result)); };
        });
    }

    void cancel();
    bool isRunning() const { return running_; }

signals:
    void runningChanged(bool running);
    /// The work ran out of memory or failed in some other way that it could not report.
    void failed(const ncv::Diagnostic& refusal);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery()> work);
    void setRunning(bool running);

    bool running_ = false;
    std::jthread thread_;
};

} // namespace ncv::ui
