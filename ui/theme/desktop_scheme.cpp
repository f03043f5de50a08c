#include "ui/theme/desktop_scheme.h"

#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QMetaType>
#include <QVariant>

namespace ncv::ui {
namespace {

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto schemeKey = "color-scheme";

enum class PortalScheme { NoPreference, Dark, Light };

} // namespace

DesktopScheme::DesktopScheme(QDBusConnection bus, QObject* parent) : QObject(parent) {
    qRegisterMetaType<QDBusVariant>(); // Or Qt would not know the slot's parameter by its name, and connect nothing.
    bus.connect({}, portalPath, portalInterface, "SettingChanged", this, SLOT(follow(QString, QString, QDBusVariant)));

    QDBusMessage question = QDBusMessage::createMethodCall(portalService, portalPath, portalInterface, "Read");
    question << appearanceGroup << schemeKey;
    const auto* watcher = new QDBusPendingCallWatcher(bus.asyncCall(question), this);
    connect(watcher, &QDBusPendingCallWatcher::finished, this, [this](const QDBusPendingCallWatcher* call) {
        const QDBusPendingReply<QDBusVariant> reply = *call;
        follow(appearanceGroup, schemeKey, reply.isValid() ? reply.value() : QDBusVariant());
    });
}

void DesktopScheme::follow(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group != appearanceGroup || key != schemeKey) {
        return;
    }
    // The answer to Read comes wrapped twice.
    QVariant scheme = value.variant();
    if (scheme.metaType() == QMetaType::fromType<QDBusVariant>()) {
        scheme = scheme.value<QDBusVariant>().variant();
    }

    const auto wish = static_cast<PortalScheme>(scheme.toInt());
    if (wish == PortalScheme::Dark || wish == PortalScheme::Light) {
        emit changed(wish == PortalScheme::Dark);
    } else {
        emit changed(std::nullopt);
    }
}

} // namespace ncv::ui
