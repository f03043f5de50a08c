#pragma once

#include "core/base/result.h"

#include <QString>

#include <functional>
#include <optional>

class QMainWindow;
class QWidget;

// What the user sees while waiting.
namespace ncv::ui {

/// Does `work` off the window's thread, and returns when it has ended, with the refusal that it threw. If it takes a
/// while, a dialog shows `label` and offers to cancel. The window may change meanwhile, so `work` needs its own copies.
std::optional<Diagnostic> waitFor(QWidget* window, const QString& label, const std::function<void()>& work);

/// Puts `label` over the window at once, for work that must stay on its thread. An empty one takes it away. Until then
/// nothing else is painted, since the work may leave the window's data half changed.
void showBusy(QMainWindow& window, const QString& label);

/// Does `draw` on the window's thread, since Qt Charts works on no other.
void onWindowThread(const std::function<void()>& draw);

} // namespace ncv::ui
