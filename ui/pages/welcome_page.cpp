#include "ui/pages/welcome_page.h"

#include "core/base/unicode.h"
#include "ui/common/buttons.h"
#include "ui/common/flow_layout.h"
#include "ui/common/labels.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/theme/drawing.h"
#include "ui/theme/icons.h"
#include "ui/theme/tokens.h"

#include <QFileInfo>
#include <QFont>
#include <QGridLayout>
#include <QKeySequence>
#include <QLabel>
#include <QPaintEvent>
#include <QPainter>
#include <QPen>
#include <QRectF>
#include <QToolButton>
#include <QVBoxLayout>
#include <Qt>

#include <utility>

namespace ncv::ui {
namespace {

constexpr int widestWelcome = 640;
constexpr int narrowestWay = 290;

/// An icon on a pale square.
QWidget* badgeOf(Icon which) {
    const int side = scaled(40);
    const auto paint = [=](QPainter& painter, const QRect& rect) {
        paintBox(painter, rect, colours().selected);
        paintIcon(painter, which, centredSquare(rect, side / 2), colours().accent);
    };
    return new Canvas(paint, {side, side});
}

QWidget* dropZone() {
    const auto paint = [](QPainter& painter, const QRectF& rect) {
        painter.setBrush(colours().panel);
        painter.setPen(QPen(colours().fieldBorder, 1, Qt::DashLine));
        painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), extent::corner, extent::corner);
    };
    QLabel* title = plainLabel(WelcomePage::tr("Or drop files anywhere in this window"), Tone::Normal, Type::Heading);
    QLabel* gist = plainLabel(WelcomePage::tr("One table, or a file for each model or fold"), Tone::Muted);
    auto* icon = new IconLabel(Icon::Drop, &Colours::quiet, space::page);
    return new Canvas(paint, columnOf({aligned(icon, Qt::AlignHCenter), aligned(title, Qt::AlignHCenter),
                                       aligned(gist, Qt::AlignHCenter)},
                                      space::close, inset(space::apart, space::apart + space::tight)));
}

CardButton* wayCard(Icon which, const QString& title, const QString& gist, const QKeySequence& keys) {
    auto* card = new CardButton(CardButton::Shape::Card, title);
    card->setAccessibleDescription(gist);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(space::apart, space::apart + space::tight, space::related, space::apart + space::tight);
    grid->setHorizontalSpacing(space::related);
    grid->setVerticalSpacing(space::tight);
    grid->addWidget(badgeOf(which), 0, 0, 2, 1);
    grid->addWidget(titleLabel(title), 0, 1);
    grid->addWidget(plainLabel(keys.toString(QKeySequence::NativeText), Tone::Muted, Type::Caption), 0, 2);
    grid->addWidget(wrappingLabel(gist, Tone::Muted), 1, 1, 1, 2);
    grid->setColumnStretch(1, 1);
    return card;
}

QVBoxLayout* linkList(const QString& title, QVBoxLayout* links) {
    return columnOf({titleLabel(title), Gap{space::related}, ruleLine(), links}, 0, {0, space::apart, 0, 0});
}

CardButton* addLink(QVBoxLayout& list, Icon which, const QString& name, const QString& gist) {
    constexpr int nameWidth = 132;
    auto* link = new CardButton(CardButton::Shape::Row, name);
    link->setAccessibleDescription(gist);
    QLabel* title = plainLabel(name, Tone::Accent);
    title->setFont(fontOf(Type::Text, QFont::Medium));
    title->setMinimumWidth(scaled(nameWidth));

    link->setLayout(rowOf({new IconLabel(which), title, stretched(wrappingLabel(gist, Tone::Muted)),
                           new IconLabel(Icon::Right, &Colours::quiet, space::related)},
                          space::related, {0, space::close, space::tight, space::close + 1}));
    addTo(list, {link, ruleLine()});
    return link;
}

} // namespace

WelcomePage::WelcomePage() : recent_(widgetOf(linkList(tr("Recent studies"), recentLinks_))) {
    setAccessibleName(tr("Start"));
    QVBoxLayout* list = columnOf({}, 0);
    for (const Example& example : examples()) {
        connect(addLink(*list, Icon::Document, example.name, example.gist), &CardButton::clicked, this,
                [this, example] { emit exampleChosen(example); });
    }

    const QString promise = tr("The estimate, its interval and the fold graph appear as soon as there are two scores.");
    QWidget* middle = widgetOf(columnOf({titleLabel(tr("Start with the score of each outer fold"), Type::Figure),
                                         Gap{-space::close}, wrappingLabel(promise, Tone::Muted, Type::Heading), ways(),
                                         dropZone(), recent_, linkList(tr("Examples"), list), helpLinks()},
                                        space::apart));
    middle->setMaximumWidth(scaled(widestWelcome));
    recent_->hide();
    add({Stretch(), rowOf({Stretch{0}, stretched(middle), Stretch{0}}), Stretch()});
}

QLayout* WelcomePage::ways() {
    return new FlowLayout(
        {leadingTo(Way::Type,
                   wayCard(Icon::Keyboard, tr("Type scores"), tr("One for each fold, in the Outer column"), {})),
         leadingTo(Way::Paste, wayCard(Icon::Paste, tr("Paste a table"), tr("From Python, R or a spreadsheet"),
                                       Qt::CTRL | Qt::SHIFT | Qt::Key_V)),
         leadingTo(Way::Open, wayCard(Icon::Open, tr("Open a file"), tr("CSV, Excel, JSON, a log or a study"),
                                      QKeySequence::Open)),
         leadingTo(Way::Run, wayCard(Icon::Run, tr("Run on a data table"), tr("No scores yet? Run the nested CV here"),
                                     Qt::CTRL | Qt::Key_R))},
        scaled(narrowestWay), space::apart);
}

QWidget* WelcomePage::leadingTo(Way way, QAbstractButton* button) {
    connect(button, &QAbstractButton::clicked, this, [this, way] { emit wayChosen(way); });
    return button;
}

QLayout* WelcomePage::helpLinks() {
    QWidget* snippets =
        leadingTo(Way::Snippets, textButton(tr("Get scores from Python or R"), Emphasis::Link, Icon::Code));
    QWidget* primer = leadingTo(Way::Primer, textButton(tr("How nested CV works"), Emphasis::Link, Icon::Help));
    return rowOf({{snippets, 1, Qt::AlignLeft}, {primer, 1, Qt::AlignLeft}}, space::apart);
}

void WelcomePage::listRecentStudies() {
    constexpr int mostListed = 4;
    constexpr std::size_t longestText = 50;
    QStringList paths = recentFiles();
    paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
    paths = paths.mid(0, mostListed);
    if (std::exchange(listedPaths_, paths) == paths) {
        return;
    }

    removeWidgets(*recentLinks_);
    for (const QString& path : std::as_const(paths)) {
        const auto brief = [&](const QString& text) { return qs(shortenedInMiddle(text.toStdString(), longestText)); };
        const CardButton* link = addLink(*recentLinks_, Icon::Recent, brief(QFileInfo(path).completeBaseName()),
                                         brief(QFileInfo(path).path()));
        connect(link, &CardButton::clicked, this, [this, path] { emit fileChosen(path); });
    }
    recent_->setVisible(!paths.isEmpty());
}

void WelcomePage::showEvent(QShowEvent* event) {
    listRecentStudies();
    ScrollingPage::showEvent(event);
}

} // namespace ncv::ui
