#pragma once

#include "ui/theme/tokens.h"

#include <QColor>
#include <QIcon>
#include <QRect>

class QPainter;

namespace ncv::ui {

/// Bootstrap Icons. ui/CMakeLists.txt takes the same from the system's package.
enum class Icon {
    Sidebar,
    NewFile,
    Open,
    Save,
    Undo,
    Redo,
    Paste,
    Run,
    Print,
    Table,
    Pdf,
    List,
    Copy,
    Down,
    Right,
    Left,
    Up,
    Pencil,
    Plus,
    Sliders,
    Download,
    Caution,
    Passed,
    Information,
    Error,
    Close,
    Keyboard,
    Drop,
    Document,
    Code,
    Help,
    Question,
    LeftOut,
    ZoomIn,
    ZoomOut,
    Tick,
    Recent
};

void paintIcon(QPainter& painter, Icon which, const QRect& target, const QColor& colour);

/// It takes its colour from the theme whenever it is painted.
QIcon iconOf(Icon which, QColor Colours::* colour = &Colours::text);

} // namespace ncv::ui
