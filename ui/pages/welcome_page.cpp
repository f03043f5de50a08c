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
#include <QHBoxLayout>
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
class Badge : public QWidget {
public:
    explicit Badge(Icon which) : which_(which) { setFixedSize(scaled(side), scaled(side)); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        paintBox(painter, rect(), colours().selected);
        paintIcon(painter, which_, centredSquare(rect(), scaled(side / 2)), colours().accent);
    }

private:
    static constexpr int side = 40;
    Icon which_;
};

class DropZone : public QWidget {
public:
    DropZone() {
        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(space::apart, space::apart + space::tight, space::apart,
                                   space::apart + space::tight);
        column->addWidget(new IconLabel(Icon::Drop, &Colours::quiet, space::page), 0, Qt::AlignHCenter);
        column->addWidget(
            plainLabel(WelcomePage::tr("Or drop files anywhere in this window"), Tone::Normal, Type::Heading), 0,
            Qt::AlignHCenter);
        column->addWidget(plainLabel(WelcomePage::tr("One table, or a file for each model or fold"), Tone::Muted), 0,
                          Qt::AlignHCenter);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(colours().panel);
        painter.setPen(QPen(colours().fieldBorder, 1, Qt::DashLine));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), extent::corner, extent::corner);
    }
};

CardButton* wayCard(Icon which, const QString& title, const QString& gist, const QKeySequence& keys) {
    auto* card = new CardButton(CardButton::Shape::Card, title);
    card->setAccessibleDescription(gist);
    auto* grid = new QGridLayout(card);
    grid->setContentsMargins(space::apart, space::apart + space::tight, space::related, space::apart + space::tight);
    grid->setHorizontalSpacing(space::related);
    grid->setVerticalSpacing(space::tight);
    grid->addWidget(new Badge(which), 0, 0, 2, 1);
    grid->addWidget(titleLabel(title), 0, 1);
    grid->addWidget(plainLabel(keys.toString(QKeySequence::NativeText), Tone::Muted, Type::Caption), 0, 2);
    grid->addWidget(wrappingLabel(gist, Tone::Muted), 1, 1, 1, 2);
    grid->setColumnStretch(1, 1);
    return card;
}

QVBoxLayout* linkList(QWidget& list, const QString& title) {
    auto* column = new QVBoxLayout(&list);
    column->setContentsMargins(0, space::apart, 0, 0);
    column->setSpacing(0);
    column->addWidget(titleLabel(title));
    column->addSpacing(space::related);
    column->addWidget(ruleLine());
    return column;
}

CardButton* addLink(QVBoxLayout& list, Icon which, const QString& name, const QString& gist) {
    constexpr int nameWidth = 132;
    auto* link = new CardButton(CardButton::Shape::Row, name);
    link->setAccessibleDescription(gist);
    QLabel* title = plainLabel(name, Tone::Accent);
    title->setFont(fontOf(Type::Text, QFont::Medium));
    title->setMinimumWidth(scaled(nameWidth));

    auto* row = new QHBoxLayout(link);
    row->setContentsMargins(0, space::close, space::tight, space::close + 1);
    row->setSpacing(space::related);
    row->addWidget(new IconLabel(which));
    row->addWidget(title);
    row->addWidget(wrappingLabel(gist, Tone::Muted), 1);
    row->addWidget(new IconLabel(Icon::Right, &Colours::quiet, space::related));
    list.addWidget(link);
    list.addWidget(ruleLine());
    return link;
}

} // namespace

WelcomePage::WelcomePage() : recent_(new QWidget) {
    setAccessibleName(tr("Start"));
    auto* examplesList = new QWidget;
    QVBoxLayout* list = linkList(*examplesList, tr("Examples"));
    for (const Example& example : examples()) {
        connect(addLink(*list, Icon::Document, example.name, example.gist), &CardButton::clicked, this,
                [this, example] { emit exampleChosen(example); });
    }

    auto* middle = new QWidget;
    middle->setMaximumWidth(scaled(widestWelcome));
    auto* parts = new QVBoxLayout(middle);
    parts->setContentsMargins({});
    parts->setSpacing(space::apart);
    parts->addWidget(titleLabel(tr("Start with the score of each outer fold"), Type::Figure));
    parts->addSpacing(-space::close);
    parts->addWidget(
        wrappingLabel(tr("The estimate, its interval and the fold graph appear as soon as there are two scores."),
                      Tone::Muted, Type::Heading));
    parts->addLayout(ways());
    parts->addWidget(new DropZone);
    parts->addWidget(recent_);
    parts->addWidget(examplesList);
    parts->addLayout(helpLinks());
    recent_->hide();

    auto* centred = new QHBoxLayout;
    centred->addStretch();
    centred->addWidget(middle, 1);
    centred->addStretch();
    column()->addStretch(1);
    column()->addLayout(centred);
    column()->addStretch(1);
}

QLayout* WelcomePage::ways() {
    auto* cards = new FlowLayout(scaled(narrowestWay), space::apart);
    const auto add = [&](Way way, CardButton* card) {
        connect(card, &CardButton::clicked, this, [this, way] { emit wayChosen(way); });
        cards->addWidget(card);
    };
    add(Way::Type, wayCard(Icon::Keyboard, tr("Type scores"), tr("One for each fold, in the Outer column"), {}));
    add(Way::Paste, wayCard(Icon::Paste, tr("Paste a table"), tr("From Python, R or a spreadsheet"),
                            Qt::CTRL | Qt::SHIFT | Qt::Key_V));
    add(Way::Open,
        wayCard(Icon::Open, tr("Open a file"), tr("CSV, Excel, JSON, a log or a study"), QKeySequence::Open));
    add(Way::Run, wayCard(Icon::Run, tr("Run on a data table"), tr("No scores yet? Run the nested CV here"),
                          Qt::CTRL | Qt::Key_R));
    return cards;
}

QLayout* WelcomePage::helpLinks() {
    auto* row = new QHBoxLayout;
    const auto add = [&](Way way, QToolButton* link) {
        connect(link, &QToolButton::clicked, this, [this, way] { emit wayChosen(way); });
        row->addWidget(link, 1, Qt::AlignLeft);
    };
    add(Way::Snippets, textButton(tr("Get scores from Python or R"), Emphasis::Link, Icon::Code));
    add(Way::Primer, textButton(tr("How nested CV works"), Emphasis::Link, Icon::Help));
    row->setContentsMargins(-space::close, 0, 0, 0);
    return row;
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

    for (QWidget* old : recent_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        old->hide();
        old->deleteLater();
    }
    delete recent_->layout();
    QVBoxLayout* list = linkList(*recent_, tr("Recent studies"));
    for (const QString& path : std::as_const(paths)) {
        const auto brief = [&](const QString& text) { return qs(shortenedInMiddle(text.toStdString(), longestText)); };
        const CardButton* link =
            addLink(*list, Icon::Recent, brief(QFileInfo(path).completeBaseName()), brief(QFileInfo(path).path()));
        connect(link, &CardButton::clicked, this, [this, path] { emit fileChosen(path); });
    }
    recent_->setVisible(!paths.isEmpty());
}

void WelcomePage::showEvent(QShowEvent* event) {
    listRecentStudies();
    ScrollingPage::showEvent(event);
}

} // namespace ncv::ui
