#include "ui/render/render.h"

#include "core/base/keywords.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/report/build_report.h"
#include "core/report/excerpts.h"
#include "core/report/writers/latex_text.h"
#include "ui/common/files.h"
#include "ui/common/qt_text.h"

#include <QDir>
#include <QFile>
#include <QObject>
#include <QRegularExpression>

#include <map>
#include <variant>

namespace ncv::ui {
namespace {

using PaperFiles = std::map<QString, QByteArray>;

/// Names the files that were written, so that no other is ever removed.
constexpr const char* listOfFiles = ".ncv-files";

void addTables(PaperFiles& files, const Study& study, const Analysis& analysis) {
    for (const std::string& name : allKeywords<TableKind>()) {
        const TableKind table = *fromKeyword<TableKind>(name);
        for (const Format format : {Format::Csv, Format::Latex}) {
            // The rows of single cases are no part of a paper. A table that the study cannot give is left out.
            const Result<QByteArray> bytes =
                table == TableKind::Predictions ? QByteArray() : render(study, analysis, {format, table});
            if (bytes && !bytes->isEmpty()) {
                files[qs(cat(name, ".", keyword(format)))] = *bytes;
            }
        }
    }
}

void addCharts(PaperFiles& files, const Study& study, const Analysis& analysis) {
    static const QRegularExpression unsafe("[^A-Za-z0-9_-]");
    for (const std::string& name : chartNamesOf(study, analysis)) {
        const Chart chart = orRefuse(chartOf(study, analysis, name, std::nullopt));
        for (const Format format : {Format::Pdf, Format::Svg}) {
            files[qs(name).replace(unsafe, "-") + "." + qs(keyword(format))] = orRefuse(render(chart, format));
        }
    }
}

void addParagraphs(PaperFiles& files, const Report& report) {
    QString stem;
    for (const Block& block : report.blocks) {
        if (const auto* heading = std::get_if<Heading>(&block)) {
            stem = isOneOf(heading->text, "Methods|Results") ? qs(lowerCase(heading->text)) : QString();
        } else if (const auto* paragraph = std::get_if<Paragraph>(&block); paragraph != nullptr && !stem.isEmpty()) {
            for (const auto& [extension, text] :
                 {std::pair{".txt", paragraph->text}, {".tex", latexText(paragraph->text)}}) {
                QByteArray& bytes = files[stem + extension];
                bytes += QByteArray::fromStdString(cat(bytes.isEmpty() ? "" : "\n", text, "\n"));
            }
        }
    }
}

/// A PDF says when it was made, and has an identifier drawn at random.
QString lastingContentOf(const QByteArray& bytes) {
    static const QRegularExpression passing(
        R"(\(D:\d{14}[^)]*\)|\d{4}-\d\d-\d\dT[\d:+Z-]+|uuid:[\da-f-]+|/ID \[[^\]]*\])");
    QString text = QString::fromLatin1(bytes);
    return bytes.startsWith("%PDF") ? text.remove(passing) : text;
}

/// Makes the folder, and refuses to replace a file in it that the user wrote.
void requireOwnFolder(const QDir& folder, const PaperFiles& files, const QByteArrayList& earlier) {
    const QString remedy = QObject::tr("Choose a folder for these files alone.");
    if (!QDir().mkpath(folder.path())) {
        throw Refusal(refusalOf("unwritable", QObject::tr("The folder %1 cannot be made.").arg(folder.path()), remedy));
    }
    for (const auto& [name, bytes] : files) {
        const QString file = folder.filePath(name);
        if (QFile::exists(file) && !earlier.contains(name.toUtf8()) &&
            lastingContentOf(bytesAt(file)) != lastingContentOf(bytes)) {
            throw Refusal(refusalOf(
                "unwritable", QObject::tr("%1 was not written by this program, and would be lost.").arg(file), remedy));
        }
    }
}

} // namespace

std::optional<Diagnostic> writePaperFolder(const Study& study, const Analysis& analysis, const QString& path) {
    const Result<bool> done = attempt([&] {
        PaperFiles files{{"report.pdf", orRefuse(render(study, analysis, {Format::Pdf}))},
                         {"references.bib", orRefuse(render(study, analysis, {Format::Bibtex}))}};
        addTables(files, study, analysis);
        addCharts(files, study, analysis);
        addParagraphs(files, buildReport(study, analysis, Charts::LeftOut));

        const QDir folder(path);
        const QByteArrayList earlier = bytesAt(folder.filePath(listOfFiles)).split('\n');
        requireOwnFolder(folder, files, earlier);
        for (const QByteArray& name : earlier) {
            if (!files.contains(name) && !name.contains('/') && !name.isEmpty()) {
                QFile::remove(folder.filePath(name));
            }
        }
        QByteArray names;
        for (const auto& [name, bytes] : files) {
            names += name.toUtf8() + '\n';
        }
        files[listOfFiles] = names;

        for (const auto& [name, bytes] : files) {
            const QString file = folder.filePath(name);
            const bool stays = QFile::exists(file) && lastingContentOf(bytesAt(file)) == lastingContentOf(bytes);
            if (const auto error = stays ? std::nullopt : writeAtomically(file, bytes)) {
                throw Refusal(*error);
            }
        }
        return true;
    });
    return done ? std::nullopt : std::optional(done.error());
}

} // namespace ncv::ui
