#include "ui/theme/icons.h"

#include "ui/common/files.h"

#include <QByteArray>
#include <QIconEngine>
#include <QPainter>
#include <QPixmap>
#include <QPixmapCache>
#include <QSize>
#include <QString>
#include <QSvgRenderer>
#include <Qt>

#include <array>

namespace ncv::ui {
namespace {

/// In the order of Icon.
constexpr auto iconFiles = std::to_array<const char*>({"layout-sidebar",
                                                       "file-earmark-plus",
                                                       "folder2-open",
                                                       "save",
                                                       "arrow-counterclockwise",
                                                       "arrow-clockwise",
                                                       "clipboard",
                                                       "play-circle",
                                                       "printer",
                                                       "table",
                                                       "file-earmark-pdf",
                                                       "list-ul",
                                                       "files",
                                                       "chevron-down",
                                                       "chevron-right",
                                                       "chevron-left",
                                                       "chevron-up",
                                                       "pencil",
                                                       "plus-lg",
                                                       "sliders",
                                                       "download",
                                                       "exclamation-triangle-fill",
                                                       "check-circle",
                                                       "info-circle",
                                                       "x-circle-fill",
                                                       "x-lg",
                                                       "keyboard",
                                                       "box-arrow-in-down",
                                                       "file-earmark-text",
                                                       "code-slash",
                                                       "question-circle",
                                                       "question-circle-fill",
                                                       "slash-circle",
                                                       "zoom-in",
                                                       "zoom-out",
                                                       "check-lg",
                                                       "clock-history"});

QPixmap tintedPixmap(Icon which, QSize size, const QColor& colour) {
    const QString name = iconFiles.at(static_cast<std::size_t>(which));
    const QString key = QString("icon %1 %2 %3").arg(name, colour.name()).arg(size.width());
    QPixmap pixmap;
    if (QPixmapCache::find(key, &pixmap)) {
        return pixmap;
    }

    QByteArray svg = bytesAt(":/icons/" + name + ".svg");
    pixmap = QPixmap(size);
    pixmap.fill(Qt::transparent);
    QPainter painter(&pixmap);
    QSvgRenderer(svg.replace("currentColor", colour.name().toLatin1())).render(&painter);
    painter.end();
    QPixmapCache::insert(key, pixmap);
    return pixmap;
}

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(Icon which, QColor Colours::* colour) : which_(which), colour_(colour) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        paintIcon(*painter, which_, rect, colourIn(mode));
    }
    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        return tintedPixmap(which_, size, colourIn(mode));
    }
    QIconEngine* clone() const override { return new ThemedIcon(which_, colour_); }

private:
    QColor colourIn(QIcon::Mode mode) const {
        return mode == QIcon::Disabled ? colours().fieldBorder : colours().*colour_;
    }

    Icon which_;
    QColor Colours::* colour_;
};

} // namespace

void paintIcon(QPainter& painter, Icon which, const QRect& target, const QColor& colour) {
    painter.drawPixmap(target, tintedPixmap(which, target.size() * painter.device()->devicePixelRatioF(), colour));
}

QIcon iconOf(Icon which, QColor Colours::* colour) {
    return QIcon(new ThemedIcon(which, colour));
}

} // namespace ncv::ui
