#include "ui/export/pdf.h"

#include "ui/common/qt_text.h"
#include "ui/export/report_strips.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QRawFont>

namespace ncv::ui {
namespace {

constexpr double unitsPerInch = 96;
constexpr QMarginsF margins(66, 58, 66, 70);

void paintFooter(QPainter& painter, QSizeF area, std::size_t page, std::size_t pages) {
    const TextStyle style(10, ink::muted);
    const QString number = qs(cat("Page ", page, " of ", pages));
    Strip footer;
    footer.addText(qs(programAndVersion()), style, {0, area.height() + 22});
    footer.addText(number, style, {area.width() - style.widthOf(number), area.height() + 22});
    footer.paint(painter);
}

} // namespace

Paper localPaper() {
    constexpr std::array users{QLocale::UnitedStates, QLocale::Canada,   QLocale::Mexico,   QLocale::Philippines,
                               QLocale::Chile,        QLocale::Colombia, QLocale::Venezuela};
    return std::ranges::count(users, QLocale().territory()) > 0 ? Paper::Letter : Paper::A4;
}

bool printReport(const Report& report, QPagedPaintDevice& device) {
    device.setPageMargins({}, QPageLayout::Point);
    const QRectF sheet = device.pageLayout().fullRect(QPageLayout::Inch);
    const QSizeF area = (sheet.size() * unitsPerInch).shrunkBy(margins);
    const std::vector<Strip> strips = stripsOf(report, area);
    const std::vector<Page> pages = paginate(strips, area.height());
    QPainter painter;
    if (!painter.begin(&device)) {
        return false;
    }
    const double scale = device.logicalDpiX() / unitsPerInch;
    const auto moveTo = [&](double top) {
        painter.setTransform(QTransform::fromScale(scale, scale).translate(margins.left(), margins.top() + top));
    };
    for (std::size_t page = 0; page < pages.size(); ++page) {
        if (page > 0) {
            device.newPage();
        }
        for (const PlacedStrip& placed : pages[page]) {
            moveTo(placed.top);
            strips[placed.strip].paint(painter);
        }
        moveTo(0);
        paintFooter(painter, area, page + 1, pages.size());
    }
    return painter.end();
}

Result<QByteArray> toPdf(const Report& report, Paper paper, const std::string& foldsCsv) {
    // Without fonts Qt draws black boxes and reports nothing.
    if (!QRawFont::fromFont(TextStyle(12).font).supportsCharacter(QChar('A'))) {
        return Error{
            "No font is installed, so the PDF would have no text. Install fonts-liberation2 or fonts-dejavu-core."};
    }
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setResolution(static_cast<int>(unitsPerInch));
    writer.setPageSize(QPageSize(paper == Paper::Letter ? QPageSize::Letter : QPageSize::A4));
    writer.setTitle(qs(report.title));
    writer.setCreator(qs(programAndVersion()));
    writer.addFileAttachment("folds.csv", QByteArray::fromStdString(foldsCsv), "text/csv");
    if (!printReport(report, writer)) {
        return Error{"Qt could not start a PDF. Check that its GUI module is installed whole."};
    }
    return buffer.data();
}

} // namespace ncv::ui
