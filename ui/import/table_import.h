#pragma once

#include "core/base/place.h"
#include "core/base/result.h"
#include "core/import/corrections.h"
#include "core/import/import_study.h"
#include "core/import/proposals.h"
#include "core/import/read_options.h"
#include "core/table/source.h"

#include <QMimeData>
#include <QString>
#include <QStringList>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ncv::ui {

/// What to read of a clipboard or a drop. A browser's or a notebook's table comes as HTML too, which alone shows its
/// merged cells and footnote marks.
QString tableTextOf(const QMimeData& data);

/// Files or pasted text on their way into the study, with what the user has settled about reading them.
class TableImport {
public:
    static TableImport ofFiles(const QStringList& paths);
    static TableImport ofText(const QString& text);

    /// For the window's title. Empty for pasted text.
    const QString& name() const { return name_; }
    /// Empty unless one file was opened alone.
    const QString& path() const { return path_; }
    /// Lets the study that was just read remember the files.
    void rememberIn(Study& study) const;
    /// Whether the two started as one, whatever was settled since.
    bool isSameInput(const TableImport& other) const { return load_ == other.load_; }

    const ReadOptions& options() const { return options_; }
    void setOptions(ReadOptions options);

    const std::vector<Correction>& corrections() const { return corrections_; }

    /// Gives a cell that now holds `before` other text.
    void correct(const Place& place, const std::string& before, const std::string& after);

    /// The command that reads the sources as this import does.
    QString command(bool acceptsGuess) const;

    /// Takes the first of these sets of patterns that finds scores, unless the text gives the same ones without it.
    void offerPatterns(const std::vector<std::vector<std::string>>& sets, const Result<ImportedStudy>& without);
    /// The set that offerPatterns() took, which the user has yet to confirm.
    const std::vector<std::string>& offeredPatterns() const { return offered_; }

    /// Reads by the options. It may take long, so it belongs in a Job.
    Result<ImportedStudy> read();
    /// Empty until read() has found tables in the sources.
    std::span<const ProposedSource> sources() const;

private:
    using Load = std::function<std::vector<Source>()>;

    QString name_;
    QString path_;
    QStringList paths_;
    std::vector<std::string> offered_;
    ReadOptions options_;
    std::vector<Correction> corrections_;
    std::shared_ptr<const Load> load_;
    std::shared_ptr<const std::vector<ProposedSource>> sources_; ///< Kept, so that reading with other roles is quick.
};

} // namespace ncv::ui
