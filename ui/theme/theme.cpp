#include "ui/theme/theme.h"

#include "ui/theme/style.h"
#include "ui/theme/tokens.h"

#include <QApplication>
#include <QColor>
#include <QDBusMessage>
#include <QDBusPendingCallWatcher>
#include <QDBusPendingReply>
#include <QFont>
#include <QMetaType>
#include <QPalette>
#include <QSettings>
#include <QToolTip>
#include <QVariant>

#include <initializer_list>

namespace ncv::ui {
namespace {

constexpr auto choiceKey = "theme";
constexpr auto desktopKey = "desktopWasDark"; // So that a dark desktop's window does not start light.

bool desktopPaletteIsDark = false;

QPalette paletteOf(const Colours& theme) {
    QPalette palette(theme.panel);
    const auto set = [&](const QColor& colour, std::initializer_list<QPalette::ColorRole> roles) {
        for (const QPalette::ColorRole role : roles) {
            palette.setColor(role, colour);
        }
    };
    set(theme.page, {QPalette::Base, QPalette::Button, QPalette::ToolTipBase, QPalette::Light});
    set(theme.panel, {QPalette::Window, QPalette::AlternateBase});
    set(theme.text, {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText});
    set(theme.quiet, {QPalette::PlaceholderText});
    set(theme.error, {QPalette::BrightText});
    set(theme.accent, {QPalette::Highlight, QPalette::Link, QPalette::LinkVisited});
    set(theme.onAccent, {QPalette::HighlightedText});
    set(theme.rule, {QPalette::Mid, QPalette::Midlight});
    set(theme.fieldBorder, {QPalette::Dark, QPalette::Shadow});

    // A field that is locked still holds a value that counts.
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, theme.quiet);
    }
    return palette;
}

void applyTheme() {
    const bool desktopIsDark = QSettings().value(desktopKey, desktopPaletteIsDark).toBool();
    const bool isDark = themeChoice() == ThemeChoice::System ? desktopIsDark : themeChoice() == ThemeChoice::Dark;
    useColours(isDark ? darkColours() : lightColours());
    QApplication::setPalette(paletteOf(colours()));
    QToolTip::setPalette(QApplication::palette());
}

constexpr auto portalService = "org.freedesktop.portal.Desktop";
constexpr auto portalPath = "/org/freedesktop/portal/desktop";
constexpr auto portalInterface = "org.freedesktop.portal.Settings";
constexpr auto appearanceGroup = "org.freedesktop.appearance";
constexpr auto schemeKey = "color-scheme";

enum class PortalScheme { NoPreference, Dark, Light };

} // namespace

void installTheme() {
    constexpr int middleLightness = 128;
    desktopPaletteIsDark = QApplication::palette().color(QPalette::Base).lightness() < middleLightness;
    scaleToSystemFont(QApplication::font());
    QApplication::setStyle(new Style);
    QApplication::setFont(fontOf(Type::Text));
    QApplication::setFont(fontOf(Type::Caption, QFont::Medium), "QHeaderView");
    applyTheme();
}

void chooseTheme(ThemeChoice choice) {
    QSettings().setValue(choiceKey, static_cast<int>(choice));
    applyTheme();
}

ThemeChoice themeChoice() {
    return static_cast<ThemeChoice>(QSettings().value(choiceKey).toInt());
}

void followDesktop(std::optional<bool> isDark) {
    if (isDark) {
        QSettings().setValue(desktopKey, *isDark);
    } else {
        QSettings().remove(desktopKey);
    }
    applyTheme();
}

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
