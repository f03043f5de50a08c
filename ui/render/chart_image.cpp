#include "ui/render/chart_image.h"

#include "core/base/text.h"
#include "core/report/report.h"
#include "ui/charts/chart_item.h"
#include "ui/common/qt_text.h"
#include "ui/common/waiting.h"
#include "ui/render/strip.h"

#include <QBuffer>
#include <QIODevice>
#include <QPageSize>
#include <QPaintDevice>
#include <QPainter>
#include <QPdfWriter>
#include <QRect>
#include <QSizeF>
#include <QSvgGenerator>
#include <Qt>

#include <algorithm>

namespace ncv::ui {
namespace {

constexpr int width = 660; // With the margins, 178 mm: two columns of a journal.
constexpr int margin = 6;

void paint(QPaintDevice& device, const Chart& chart, double scale = 1) {
    const QRect whole({}, chartSize(chart));
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(whole, Qt::white);
    paintChart(painter, chart, whole.adjusted(margin, margin, -margin, -margin));
}

/// What `write` puts into the buffer that it is given.
template <typename Write>
QByteArray bytesOf(Write write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    return buffer.data();
}

void writePdf(QBuffer& buffer, const Chart& chart) {
    QPdfWriter pdf(&buffer);
    pdf.setResolution(unitsPerInch);
    pdf.setPageSize(QPageSize(QSizeF(chartSize(chart)) / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    pdf.setPageMargins({});
    pdf.setTitle(qs(chart.caption));
    pdf.setCreator(qs(programAndVersion()));
    paint(pdf, chart);
}

void writeSvg(QBuffer& buffer, const Chart& chart) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(unitsPerInch);
    svg.setSize(chartSize(chart));
    svg.setViewBox(QRect({}, chartSize(chart)));
    // Some versions of Qt write these two unescaped, so they hold none of the user's text.
    svg.setTitle("Nested cross-validation");
    svg.setDescription(qs(programAndVersion()));
    paint(svg, chart);
}

} // namespace

QSize chartSize(const Chart& chart) {
    return paperSize(chart, width).toSize() + QSize(2 * margin, 2 * margin);
}

QImage chartImage(const Chart& chart) {
    constexpr double dotsPerInch = 300;
    constexpr double metresPerInch = 0.0254;
    constexpr double dotsPerUnit = dotsPerInch / unitsPerInch;

    QImage image(chartSize(chart) * dotsPerUnit, QImage::Format_RGB32);
    image.fill(Qt::white);
    onWindowThread([&] { paint(image, chart, dotsPerUnit); });

    // Set after painting, or Qt would scale the text by the resolution as well.
    image.setDotsPerMeterX(qRound(dotsPerInch / metresPerInch));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray chartPng(const Chart& chart) {
    return bytesOf([&](QBuffer& buffer) { chartImage(chart).save(&buffer, "PNG"); });
}

QByteArray chartSvg(const Chart& chart) {
    QByteArray svg = bytesOf([&](QBuffer& buffer) { onWindowThread([&] { writeSvg(buffer, chart); }); });
    // Qt passes on characters of the user's text that XML cannot hold, even escaped.
    std::ranges::replace_if(svg, [](char c) { return isControl(c) && c != '\n'; }, ' ');
    svg.replace("\xEF\xBF\xBE", " ").replace("\xEF\xBF\xBF", " ");
    // Qt names only the first family, which the reader's machine may lack.
    svg.replace("font-family=\"Liberation Sans\"", "font-family=\"Liberation Sans, Arial, Helvetica, sans-serif\"");
    return svg;
}

QByteArray chartPdf(const Chart& chart) {
    return bytesOf([&](QBuffer& buffer) { onWindowThread([&] { writePdf(buffer, chart); }); });
}

} // namespace ncv::ui
