#include "ui/common/job.h"

#include "core/base/cancellation.h"

#include <QMetaObject>
#include <Qt>

#include <exception>
#include <new>

namespace ncv::ui {

void Job::launch(std::function<Delivery()> work) {
    thread_.request_stop();
    setRunning(true);
    // The new thread waits for the old one, so that the window never has to.
    thread_ = std::jthread(
        [this, work = std::move(work), previous = std::move(thread_)](const std::stop_token& stop) mutable {
            previous = {};
            Delivery deliver;
            try {
                const CancellationScope scope(stop);
                deliver = work();
            } catch (const std::bad_alloc&) {
                deliver = [this] { emit failed(outOfMemory()); };
            } catch (const std::exception& error) {
                deliver = [this, refusal = Diagnostic::refusal("internal", error.what())] { emit failed(refusal); };
            }
            QMetaObject::invokeMethod(
                this,
                [this, stop, deliver] {
                    if (!stop.stop_requested()) {
                        setRunning(false);
                        deliver();
                    }
                },
                Qt::QueuedConnection);
        });
}

void Job::cancel() {
    thread_.request_stop();
    setRunning(false);
}

void Job::setRunning(bool running) {
    if (std::exchange(running_, running) != running) {
        emit runningChanged(running);
    }
}

} // namespace ncv::ui
