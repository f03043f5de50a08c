#include "ui/render/chart_image.h"

#include "core/report/report.h"
#include "ui/charts/chart_painter.h"
#include "ui/common/qt_text.h"
#include "ui/render/strip.h"

#include <QBuffer>
#include <QIODevice>
#include <QPageSize>
#include <QPaintDevice>
#include <QPainter>
#include <QPdfWriter>
#include <QRect>
#include <QSize>
#include <QSizeF>
#include <QSvgGenerator>
#include <Qt>

namespace ncv::ui {
namespace {

constexpr int width = 660;
constexpr int margin = 6;

QSize sizeOf(const Chart& chart) {
    return {width + 2 * margin, paperHeight(chart, width) + 2 * margin};
}

void paint(QPaintDevice& device, const Chart& chart, double scale = 1) {
    const QRect whole({}, sizeOf(chart));
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(whole, Qt::white);
    paintChart(painter, chart, whole.adjusted(margin, margin, -margin, -margin));
}

template <typename Write>
QByteArray bytesOf(Write write) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    write(buffer);
    return buffer.data();
}

} // namespace

QImage chartImage(const Chart& chart) {
    constexpr double dotsPerInch = 300;
    QImage image(sizeOf(chart) * (dotsPerInch / unitsPerInch), QImage::Format_RGB32);
    image.fill(Qt::white);
    paint(image, chart, dotsPerInch / unitsPerInch);
    // Only now, since the resolution would scale the text once more.
    image.setDotsPerMeterX(qRound(dotsPerInch / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    return image;
}

QByteArray chartPng(const Chart& chart) {
    return bytesOf([&](QBuffer& buffer) { chartImage(chart).save(&buffer, "PNG"); });
}

QByteArray chartSvg(const Chart& chart) {
    return bytesOf([&](QBuffer& buffer) {
               QSvgGenerator svg;
               svg.setOutputDevice(&buffer);
               svg.setResolution(unitsPerInch);
               svg.setSize(sizeOf(chart));
               svg.setViewBox(QRect({}, sizeOf(chart)));
               // Some versions of Qt write these two unescaped, so they hold none of the user's text.
               svg.setTitle("Nested cross-validation");
               svg.setDescription(qs(programAndVersion()));
               paint(svg, chart);
           })
        .replace("font-family=\"Liberation Sans\"", "font-family=\"Liberation Sans, Arial, Helvetica, sans-serif\"");
}

QByteArray chartPdf(const Chart& chart) {
    return bytesOf([&](QBuffer& buffer) {
        QPdfWriter pdf(&buffer);
        pdf.setResolution(unitsPerInch);
        pdf.setPageSize(QPageSize(QSizeF(sizeOf(chart)) / unitsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        pdf.setPageMargins({});
        pdf.setTitle(qs(chart.caption));
        pdf.setCreator(qs(programAndVersion()));
        paint(pdf, chart);
    });
}

} // namespace ncv::ui
