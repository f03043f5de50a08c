#include "ui/common/job.h"

namespace ncv::ui {

void Job::launch(std::function<Delivery(const std::stop_token&)> work) {
    thread_.request_stop();
    setRunning(true);
    // The new thread waits for the old one, so that the window never has to.
    thread_ = std::jthread([this, work = std::move(work),
                            previous = std::move(thread_)](const std::stop_token& stop) mutable {
        previous = {};
        Delivery deliver;
        try {
            deliver = work(stop);
        } catch (const std::bad_alloc&) {
            deliver = [this] { emit failed("There is not enough memory for this input. Use fewer rows or columns."); };
        } catch (const std::exception& error) {
            deliver = [this, message = QString::fromUtf8(error.what())] { emit failed(message); };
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
