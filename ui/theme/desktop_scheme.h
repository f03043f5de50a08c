#pragma once

#include <QDBusConnection>
#include <QDBusVariant>
#include <QObject>
#include <QString>

#include <optional>

namespace ncv::ui {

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
