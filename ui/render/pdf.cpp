#include "ui/render/pdf.h"

#include "core/base/text.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/render/strip.h"

#include <QBuffer>
#include <QChar>
#include <QIODevice>
#include <QLocale>
#include <QMarginsF>
#include <QObject>
#include <QPageLayout>
#include <QPageRanges>
#include <QPagedPaintDevice>
#include <QPainter>
#include <QPdfWriter>
#include <QPointF>
#include <QRawFont>
#include <QRectF>
#include <QSizeF>
#include <QString>
#include <QTransform>

#include <array>
#include <vector>

namespace ncv::ui {
namespace {

constexpr QMarginsF margins(66, 58, 66, 70);

void paintFooter(QPainter& painter, QSizeF area, std::size_t page, std::size_t pages) {
    constexpr double belowText = 22;
    const TextStyle style(10, ink::muted);
    const double top = area.height() + belowText;
    const QString number = qs(cat("Page ", page, " of ", pages));

    Strip footer;
    footer.addText(qs(programAndVersion()), style, {0, top});
    footer.addText(number, style, {area.width() - style.widthOf(number), top});
    footer.paint(painter);
}

/// Where a page's text area lies on the device.
struct TextArea {
    QSizeF size;
    QPointF corner;
    double dotsPerUnit = 1;

    /// From the units of strips to the device's dots, with the origin `top` below the corner.
    QTransform transformAt(double top) const {
        return QTransform::fromScale(dotsPerUnit, dotsPerUnit).translate(corner.x(), corner.y() + top);
    }
};

TextArea textAreaOn(const QPagedPaintDevice& device, QSizeF size) {
    // A printer may insist on margins of its own, from which it then counts.
    const QPointF deviceOrigin = device.pageLayout().paintRect(QPageLayout::Inch).topLeft() * unitsPerInch;
    return {.size = size,
            .corner = QPointF(margins.left(), margins.top()) - deviceOrigin,
            .dotsPerUnit = static_cast<double>(device.logicalDpiX()) / unitsPerInch};
}

/// A report in type, on its pages.
struct Typescript {
    std::vector<Strip> strips;
    std::vector<Page> pages;
    double zoom = 1;
};

Typescript typeset(const Report& report, QSizeF textSize, double zoom) {
    Typescript typescript{.strips = stripsOf(report, textSize / zoom), .zoom = zoom};
    typescript.pages = paginate(typescript.strips, textSize.height() / zoom);
    return typescript;
}

/// A short report is set a little smaller if that saves a last page that is mostly empty, or is the seventh.
Typescript typesetToFit(const Report& report, QSizeF textSize) {
    constexpr std::size_t pagesAimedAt = 6;
    constexpr std::size_t mostPagesToFit = 8;
    constexpr double leastShareOfLastPage = 0.45;
    Typescript full = typeset(report, textSize, 1);
    const std::size_t pages = full.pages.size();
    const bool isLastPageFilled = full.pages.back().back().top > leastShareOfLastPage * textSize.height();
    if (pages == 1 || pages > mostPagesToFit || (isLastPageFilled && pages != pagesAimedAt + 1)) {
        return full;
    }
    for (const double zoom : {0.96, 0.92, 0.88}) { // The last gives text of 8.6 points.
        if (Typescript smaller = typeset(report, textSize, zoom); smaller.pages.size() < pages) {
            return smaller;
        }
    }
    return full;
}

void paintStrips(QPainter& painter, const TextArea& area, const Typescript& typescript, std::size_t page) {
    for (const PlacedStrip& placed : typescript.pages[page]) {
        painter.setTransform(area.transformAt(typescript.zoom * placed.top));
        painter.translate((1 - placed.scale) * area.size.width() / 2, 0); // Centres a strip that was shrunk.
        painter.scale(typescript.zoom * placed.scale, typescript.zoom * placed.scale);
        typescript.strips[placed.strip].paint(painter);
    }
}

} // namespace

Paper paperOf(const Study& study) {
    if (study.presentation.paper) {
        return *study.presentation.paper;
    }

    constexpr std::array letterCountries{QLocale::UnitedStates, QLocale::Canada, QLocale::Mexico,
                                         QLocale::Philippines,  QLocale::Chile,  QLocale::Colombia,
                                         QLocale::Venezuela};
    const bool usesLetter = contains(letterCountries, QLocale().territory());
    return usesLetter ? Paper::Letter : Paper::A4;
}

bool printReport(const Report& report, QPagedPaintDevice& device) {
    device.setPageMargins({}, QPageLayout::Point);
    const QRectF sheet = device.pageLayout().fullRect(QPageLayout::Inch);
    const QSizeF textSize = (sheet.size() * unitsPerInch).shrunkBy(margins);
    const Typescript typescript = typesetToFit(report, textSize);
    const std::size_t pages = typescript.pages.size();

    QPainter painter;
    if (!painter.begin(&device)) {
        return false;
    }

    const TextArea area = textAreaOn(device, textSize);
    const QPageRanges wanted = device.pageRanges();
    bool needsNewPage = false;
    for (std::size_t page = 0; page < pages; ++page) {
        const bool isWanted = wanted.isEmpty() || wanted.contains(static_cast<int>(page + 1));
        if (!isWanted) {
            continue;
        }
        if (needsNewPage) {
            device.newPage();
        }
        needsNewPage = true;

        paintStrips(painter, area, typescript, page);
        painter.setTransform(area.transformAt(0));
        paintFooter(painter, textSize, page + 1, pages);
    }
    return painter.end();
}

QPageSize pageSizeOf(Paper paper) {
    return {paper == Paper::Letter ? QPageSize::Letter : QPageSize::A4};
}

std::optional<Diagnostic> missingFonts() {
    if (QRawFont::fromFont(TextStyle(12).font).supportsCharacter(QChar('A'))) {
        return std::nullopt;
    }
    return refusalOf("no_fonts", QObject::tr("No font is installed, so there would be no text."),
                     QObject::tr("Install fonts-liberation2 or fonts-dejavu-core."));
}

Result<QByteArray> toPdf(const Report& report, Paper paper, const std::string& foldsCsv) {
    if (const auto error = missingFonts()) {
        return *error;
    }

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    bool isPrinted = false;
    onWindowThread([&] {
        QPdfWriter writer(&buffer);
        writer.setResolution(unitsPerInch);
        writer.setPageSize(pageSizeOf(paper));
        writer.setTitle(qs(report.title));
        writer.setCreator(qs(programAndVersion()));
        writer.addFileAttachment("folds.csv", QByteArray::fromStdString(foldsCsv), "text/csv");
        isPrinted = printReport(report, writer);
    });
    if (!isPrinted) {
        return refusalOf("internal", QObject::tr("Qt could not start a PDF."),
                         QObject::tr("Check that its GUI module is fully installed."));
    }
    return buffer.data();
}

} // namespace ncv::ui
