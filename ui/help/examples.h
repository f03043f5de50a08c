#pragma once

#include "core/study/study.h"

#include <QString>

#include <vector>

namespace ncv::ui {

struct Example {
    QString name;
    QString gist;
    Study (*make)() = nullptr;
};

/// In the order in which they are offered.
std::vector<Example> examples();

} // namespace ncv::ui
