#pragma once

#include <QDBusConnection>
#include <QDBusVariant>
#include <QObject>
#include <QString>

#include <optional>

namespace ncv::ui {

enum class ThemeChoice { System, Light, Dark };

/// Gives the application its style, its font and the palette of the theme last chosen.
void installTheme();

/// The choice is remembered between runs.
void chooseTheme(ThemeChoice choice);
ThemeChoice themeChoice();

/// What the system's setting stands for. Without a preference, the desktop's own palette decides.
void followDesktop(std::optional<bool> isDark);

/// The desktop's wish for light or dark, as the XDG settings portal tells it. Qt 6.4 does not ask by itself.
class DesktopScheme : public QObject {
    Q_OBJECT
public:
    /// It asks without waiting for the answer, and then follows every change.
    DesktopScheme(QDBusConnection bus, QObject* parent);

signals:
    /// Absent if the desktop has no preference.
    void changed(std::optional<bool> isDark);

private slots:
    void follow(const QString& group, const QString& key, const QDBusVariant& value);
};

} // namespace ncv::ui
