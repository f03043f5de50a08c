#pragma once

#include "core/study/predictions/measures.h"
#include "ui/pages/blocks/heading_row.h"

#include <QLabel>
#include <QString>
#include <QWidget>

#include <array>
#include <string>
#include <vector>

namespace ncv::ui {

/// The four counts of two classes.
class ConfusionTiles : public QWidget {
    Q_OBJECT
public:
    ConfusionTiles();

    void present(const Confusion& confusion, const std::vector<std::string>& classes, const QString& gist);

private:
    HeadingRow* heading_ = new HeadingRow;
    // In the order in which they are shown: the positive class first.
    std::array<QLabel*, 2> actual_{};
    std::array<QLabel*, 4> counts_{};
};

} // namespace ncv::ui
