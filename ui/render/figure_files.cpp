#include "ui/render/render.h"

#include "core/base/text.h"
#include "core/report/prose/references.h"
#include "core/report/writers/writers.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

#include <algorithm>
#include <string>

namespace ncv::ui {
namespace {

/// The files that the report at this path has for figures. None unless this program wrote it.
QSet<QString> figuresOfEarlierReport(const QString& path, Format chartFormat) {
    const QString text = QString::fromUtf8(bytesAt(path));
    if (!text.contains(qs(programName))) {
        return {};
    }

    // Any other figure in it was added by hand.
    const std::string start = figureStem(QFileInfo(path).completeBaseName().toStdString());
    const QRegularExpression mention(QString(R"([({](%1(-\d+)?-figure-\d+\.%2)[)}])")
                                         .arg(QRegularExpression::escape(qs(start)), qs(keyword(chartFormat))));
    QSet<QString> names;
    for (const QRegularExpressionMatch& match : mention.globalMatch(text)) {
        // Figures are written before their report, so a newer one has been retouched or replaced.
        const QFileInfo report(path);
        if (QFileInfo(report.dir(), match.captured(1)).lastModified() <= report.lastModified()) {
            names.insert(match.captured(1));
        }
    }
    return names;
}

/// Beside a LaTeX report, unless a file of that name is not this program's, or is newer than the report.
std::optional<Diagnostic> writeReferences(const Report& report, const QFileInfo& target) {
    const QString path =
        target.dir().filePath(qs(figureStem(target.completeBaseName().toStdString())) + "-references.bib");
    QFile file(path);
    const bool isOurs = file.open(QIODevice::ReadOnly) && file.readLine().contains(qs(programName).toUtf8()) &&
                        QFileInfo(path).lastModified() <= target.lastModified();
    if ((file.exists() && !isOurs) || worksCitedIn(report.blocks).empty()) {
        return std::nullopt;
    }
    return writeAtomically(path, QByteArray::fromStdString(toBibtex(report.blocks)));
}

} // namespace

std::optional<Diagnostic> writeWithCharts(const Report& report, Format format, const QString& path) {
    const Format chartFormat = format == Format::Latex ? Format::Pdf : Format::Png;
    const QFileInfo target(path);
    const QDir folder = target.dir();
    QSet<QString> earlier = figuresOfEarlierReport(path, chartFormat);

    std::string stem = target.completeBaseName().toStdString();
    const auto nameOf = [&](const Chart* chart) { return qs(figureFileName(stem, *chart, keyword(chartFormat))); };
    const auto isTaken = [&](const Chart* chart) {
        return folder.exists(nameOf(chart)) && !earlier.contains(nameOf(chart));
    };
    for (int number = 2; std::ranges::any_of(report.charts(), isTaken); ++number) {
        stem = cat(target.completeBaseName().toStdString(), "-", number);
    }

    // The charts go first, so that the document never refers to one that could not be written.
    for (const Chart* chart : report.charts()) {
        const Result<QByteArray> bytes = render(*chart, chartFormat);
        if (auto error = bytes ? writeAtomically(folder.filePath(nameOf(chart)), *bytes) : bytes.error()) {
            return error;
        }
        earlier.remove(nameOf(chart));
    }
    if (auto error = format == Format::Latex ? writeReferences(report, target) : std::nullopt) {
        return error;
    }
    const std::string text = format == Format::Latex ? toLatex(report, stem) : toMarkdown(report, stem);
    if (auto error = writeAtomically(path, QByteArray::fromStdString(text))) {
        return error;
    }
    for (const QString& unused : earlier) {
        QFile::remove(folder.filePath(unused));
    }
    return std::nullopt;
}

} // namespace ncv::ui
