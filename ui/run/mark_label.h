#pragma once

#include "core/report/charts/chart.h"

#include <QWidget>

#include <cstddef>

namespace ncv::ui {

/// The colour and marker of the model at that place in its study.
class MarkLabel : public QWidget {
public:
    explicit MarkLabel(std::size_t model);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ModelMark mark_;
};

} // namespace ncv::ui
