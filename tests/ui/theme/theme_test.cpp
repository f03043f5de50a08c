#include "tests/ui/window_fixture.h"
#include "ui/theme/icons.h"
#include "ui/theme/theme.h"
#include "ui/theme/tokens.h"

#include <QColor>
#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusVariant>
#include <QDBusVirtualObject>
#include <QImage>
#include <QLabel>
#include <QObject>
#include <QPainter>
#include <QPalette>
#include <QProcess>
#include <QRgb>
#include <QString>
#include <QTemporaryDir>
#include <QTest>
#include <QVariant>
#include <Qt>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <vector>

namespace ncv::test {
namespace {

using Theme = Window;

/// As WCAG 2.1 defines it.
double contrast(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double channel) {
            return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF()) +
               0.05;
    };
    return std::max(luminance(a), luminance(b)) / std::min(luminance(a), luminance(b));
}

TEST(ThemeColours, MeetWcagAA) {
    EXPECT_NEAR(contrast(Qt::black, Qt::white), 21, 1e-6);
    for (const ui::Colours& theme : {ui::lightColours(), ui::darkColours()}) {
        for (const QColor& ground :
             {theme.page, theme.panel, theme.selected, theme.wash(theme.error), theme.wash(theme.caution)}) {
            for (const QColor& text : {theme.text, theme.quiet, theme.accent, theme.error}) {
                EXPECT_GE(contrast(text, ground), 4.5)
                    << text.name().toStdString() << " on " << ground.name().toStdString();
            }
            for (const QColor& icon : {theme.caution, theme.passed}) {
                EXPECT_GE(contrast(icon, ground), 3) << icon.name().toStdString();
            }
        }
        EXPECT_GE(contrast(theme.onAccent, theme.accent), 4.5);
        EXPECT_GE(contrast(theme.fieldBorder, theme.panel), 3);
        for (const QColor& ink : theme.inks) {
            EXPECT_GE(contrast(ink, theme.page), 3) << ink.name().toStdString();
        }
    }
}

TEST(ThemeIcons, AreAllThereAndTakeTheirColour) {
    for (int icon = 0; icon <= static_cast<int>(ui::Icon::Recent); ++icon) {
        QImage image(64, 64, QImage::Format_RGB32);
        image.fill(Qt::white);
        QPainter painter(&image);
        ui::paintIcon(painter, static_cast<ui::Icon>(icon), image.rect(), Qt::red);
        painter.end();
        const std::span pixels(reinterpret_cast<const QRgb*>(image.constBits()), 64 * 64);
        EXPECT_GT(std::ranges::count(pixels, qRgb(255, 0, 0)), 0) << icon;
    }
}

TEST_F(Theme, TheMenuOverridesTheSystemAndEveryPartFollows) {
    chooseFromMenu("Worked example");
    const auto groundOf = [&](const QString& name) { return field(name).grab().toImage().pixelColor(3, 3); };

    ui::followDesktop(true);
    settle();
    for (const QString name : {"Summary", "Scores by fold", "Fold table"}) {
        EXPECT_EQ(groundOf(name), ui::darkColours().page) << name.toStdString();
    }
    EXPECT_EQ(window.findChild<QLabel*>("remark")->palette().color(QPalette::PlaceholderText), ui::darkColours().quiet);

    chooseFromMenu("Light");
    EXPECT_EQ(groundOf("Scores by fold"), ui::lightColours().page);
    EXPECT_EQ(ui::themeChoice(), ui::ThemeChoice::Light);
}

/// Answers as the XDG settings portal does on a dark desktop.
class DarkPortal : public QDBusVirtualObject {
public:
    QString introspect(const QString& /*path*/) const override { return {}; }
    bool handleMessage(const QDBusMessage& message, const QDBusConnection& connection) override {
        const QVariant dark = QVariant::fromValue(QDBusVariant(1U));
        return connection.send(message.createReply(QVariant::fromValue(QDBusVariant(dark))));
    }
};

TEST(DesktopScheme, AsksThePortalAndFollowsItsChanges) {
    const QTemporaryDir folder;
    QProcess bus;
    bus.start("dbus-daemon", {"--session", "--print-address", "--address=unix:path=" + folder.filePath("bus")});
    ASSERT_TRUE(bus.waitForReadyRead());
    const QString address = bus.readLine().trimmed();

    DarkPortal portal;
    QDBusConnection desktop = QDBusConnection::connectToBus(address, "desktop");
    ASSERT_TRUE(desktop.registerService("org.freedesktop.portal.Desktop"));
    ASSERT_TRUE(desktop.registerVirtualObject("/org/freedesktop/portal/desktop", &portal));

    std::vector<std::optional<bool>> heard;
    const ui::DesktopScheme scheme(QDBusConnection::connectToBus(address, "window"), nullptr);
    QObject::connect(&scheme, &ui::DesktopScheme::changed,
                     [&](std::optional<bool> isDark) { heard.push_back(isDark); });
    ASSERT_TRUE(QTest::qWaitFor([&] { return heard.size() == 1; }, 60'000));

    for (const unsigned wish : {2U, 0U}) {
        QDBusMessage change = QDBusMessage::createSignal("/org/freedesktop/portal/desktop",
                                                         "org.freedesktop.portal.Settings", "SettingChanged");
        desktop.send(change << "org.freedesktop.appearance" << "color-scheme"
                            << QVariant::fromValue(QDBusVariant(wish)));
    }
    ASSERT_TRUE(QTest::qWaitFor([&] { return heard.size() == 3; }, 60'000));
    EXPECT_THAT(heard, ElementsAre(true, false, std::nullopt));
}

} // namespace

} // namespace ncv::test
