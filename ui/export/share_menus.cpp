#include "ui/export/share_menus.h"

#include "core/base/keywords.h"
#include "core/report/writers/writers.h"
#include "ui/common/callout.h"
#include "ui/common/dialogs.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"
#include "ui/render/chart_image.h"
#include "ui/render/render.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>
#include <QObject>
#include <QRegularExpression>
#include <QString>
#include <QToolButton>
#include <QWidget>
#include <Qt>

#include <memory>
#include <utility>

namespace ncv::ui {
void copyCells(const Table& table) {
    auto data = std::make_unique<QMimeData>();
    data->setText(qs(toCells(table)));
    data->setHtml(qs(toHtml(table)));
    QGuiApplication::clipboard()->setMimeData(data.release());
}

namespace {

void saveChart(QWidget* owner, const Chart& chart, Format format) {
    const QString extension = qs(keyword(format));
    const QString name = qs(chart.name).replace(QRegularExpression("\\W+"), "-") + "." + extension;
    const QString path = chooseFileToSave(owner, QObject::tr("Save the chart"), fileFilter(extension), name);
    auto* banner = owner->window()->findChild<Banner*>();
    if (!banner || path.isEmpty()) {
        return;
    }
    const auto bytes = render(chart, format);
    if (const auto error = bytes ? writeAtomically(path, *bytes) : bytes.error()) {
        banner->warn(*error);
    } else {
        banner->inform(QObject::tr("Saved %1.").arg(path));
    }
}

} // namespace

void addTableCommands(QMenu& menu, const std::function<std::optional<Table>()>& table) {
    const auto add = [&](const QString& text, void (*copy)(const Table&)) {
        menu.addAction(text, [=] {
            if (const auto content = table()) {
                copy(*content);
            }
        });
    };
    add(QObject::tr("Copy as &cells"), copyCells);
    add(QObject::tr("Copy as &Markdown"), [](const Table& content) { copyText(qs(toMarkdown(content))); });
    add(QObject::tr("Copy as &LaTeX"), [](const Table& content) { copyText(qs(toLatex(content))); });
}

void addChartCommands(QMenu& menu, QWidget* owner, const std::function<Chart()>& chart) {
    menu.addAction(QObject::tr("&Copy as picture"),
                   [chart] { QGuiApplication::clipboard()->setImage(chartImage(chart())); });
    menu.addAction(QObject::tr("Copy the c&aption"), [chart] { copyText(qs(chart().caption)); });
    for (const auto& [text, format] : {std::pair{QObject::tr("Save as &SVG…"), Format::Svg},
                                       {QObject::tr("Save as &PDF…"), Format::Pdf},
                                       {QObject::tr("Save as P&NG, 300 dpi…"), Format::Png}}) {
        menu.addAction(text, [owner, chart, chosen = format] { saveChart(owner, chart(), chosen); });
    }
}

} // namespace ncv::ui
