#pragma once

#include "core/study/study.h"

#include <QByteArray>
#include <QString>
#include <QStringList>

// What the window remembers between runs. The command line never reads any of it.
namespace ncv::ui {

void rememberInterval(IntervalKind kind);
/// A blank study that leads with the interval last chosen.
Study preferredBlankStudy();

void rememberRecentFile(const QString& path);
QStringList recentFiles();

void rememberGeometry(const QByteArray& geometry);
QByteArray lastGeometry();

} // namespace ncv::ui
