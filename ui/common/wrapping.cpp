#include "ui/common/wrapping.h"

#include <QRegularExpression>
#include <QTextLayout>
#include <QTextLine>
#include <QTextOption>

namespace ncv::ui {

QStringList wrapLines(const QString& text, const QFont& font, double width) {
    // Laid out with no-break spaces, so that "p < 0.001" stays on one line.
    static const QRegularExpression relation("p ([<=>]) ");
    QTextLayout layout(QString(text).replace(relation, "p\u00A0\\1\u00A0"), font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(font.hintingPreference() == QFont::PreferNoHinting);
    layout.setTextOption(option);
    layout.beginLayout();
    QStringList lines;
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines.isEmpty() ? QStringList{QString()} : lines;
}

} // namespace ncv::ui
