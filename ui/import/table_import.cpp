#include "ui/import/table_import.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/arguments.h"
#include "core/import/origins.h"
#include "core/import/readers/formats.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>
#include <QObject>
#include <Qt>

#include <algorithm>
#include <utility>

namespace ncv::ui {

QString tableTextOf(const QMimeData& data) {
    const QString html = data.html();
    // A cell or two say no more than their text does, and a <pre> within a table is a print that a page has framed.
    const bool isTable = html.count("<tr", Qt::CaseInsensitive) > 1 && !html.contains("<pre", Qt::CaseInsensitive);
    return isTable ? html : data.text();
}

TableImport TableImport::ofFiles(const QStringList& paths) {
    TableImport import;
    import.paths_ = paths;
    import.name_ = QFileInfo(paths.front()).fileName();
    if (paths.size() == 1) {
        import.path_ = paths.front();
    } else {
        import.name_ = QObject::tr("%1 and %2 more").arg(import.name_, QString::number(paths.size() - 1));
    }
    import.load_ = std::make_shared<Load>([paths] {
        return transformed(
            paths, [&](const QString& path) { return orRefuse(loadFile(path.toStdString(), limits::tableBytes)); });
    });
    return import;
}

void TableImport::rememberIn(Study& study) const {
    const std::vector<std::string> paths = transformed(paths_, [&](const QString& path) { return path.toStdString(); });
    rememberOrigin(study, paths);
}

TableImport TableImport::ofText(const QString& text) {
    TableImport import;
    import.load_ = std::make_shared<Load>(
        [text] { return std::vector<Source>{{QObject::tr("Pasted text").toStdString(), text.toStdString()}}; });
    return import;
}

void TableImport::setOptions(ReadOptions options) {
    if (options.encoding != options_.encoding) {
        sources_.reset();
    }
    options_ = std::move(options);
}

void TableImport::correct(const Place& place, const std::string& before, const std::string& after) {
    const auto isOfCell = [&](const Correction& earlier) {
        return earlier.place == place && earlier.newText() == before;
    };
    if (const auto earlier = std::ranges::find_if(corrections_, isOfCell); earlier != corrections_.end()) {
        earlier->after = after;
    } else {
        corrections_.push_back({place, before, after});
    }
    sources_.reset();
}

QString TableImport::command(bool acceptsGuess) const {
    QStringList words{"ncv", "report"};
    for (const QString& path : paths_.isEmpty() ? QStringList("-") : paths_) {
        const QString name = paths_.size() > 1 ? path : QFileInfo(path).fileName();
        words << qs(shellWord(name.toStdString()));
    }
    ReadOptions options = options_;
    options.acceptsGuess = acceptsGuess;
    return (words + qs(argumentsOf(options), shellWord)).join(' ');
}

void TableImport::offerPatterns(const std::vector<std::vector<std::string>>& sets,
                                const Result<ImportedStudy>& without) {
    if (!sources_ || !argumentsOf(options_).empty()) {
        return;
    }
    for (const std::vector<std::string>& patterns : sets) {
        ReadOptions options = options_;
        options.patterns = patterns;
        const Result<ImportedStudy> with = importStudy(*sources_, options);
        if (with && !(without && without->questions.empty() && without->study.models == with->study.models)) {
            options_ = std::move(options);
            offered_ = patterns;
            return;
        }
    }
}

std::span<const ProposedSource> TableImport::sources() const {
    return sources_ ? std::span(*sources_) : std::span<const ProposedSource>();
}

Result<ImportedStudy> TableImport::read() {
    return attempt([&] {
        if (!sources_) {
            sources_ = std::make_shared<std::vector<ProposedSource>>(
                orRefuse(propose((*load_)(), options_.encoding, allReaders(), corrections_)));
        }
        return orRefuse(importStudy(*sources_, options_));
    });
}

} // namespace ncv::ui
