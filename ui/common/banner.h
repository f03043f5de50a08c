#pragma once

#include "core/base/diagnostic.h"
#include "ui/common/action_row.h"
#include "ui/common/callout.h"

#include <QString>
#include <QWidget>

#include <functional>
#include <utility>
#include <vector>

namespace ncv::ui {

/// A message across the window that stays until it is closed or replaced, or no longer holds.
class Banner : public Callout {
    Q_OBJECT
public:
    explicit Banner(QWidget* parent = nullptr);

    void inform(const QString& text, const std::vector<Action>& actions = {});
    void warn(const QString& text, const std::vector<Action>& actions = {});
    void warn(const Diagnostic& diagnostic, const std::vector<Action>& actions = {});

    /// The message that is shown goes at the first recheck() at which its cause is gone.
    void keepWhile(std::function<bool()> holds) { holds_ = std::move(holds); }
    void recheck();

private:
    std::function<bool()> holds_;
};

} // namespace ncv::ui
