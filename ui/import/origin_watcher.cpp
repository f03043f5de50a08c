#include "ui/import/origin_watcher.h"

#include "core/base/text.h"
#include "core/import/origins.h"
#include "core/report/prose/moved_estimates.h"
#include "core/study/edits/data_set_editing.h"
#include "core/study/edits/model_editing.h"
#include "core/study/edits/model_replacing.h"
#include "ui/common/qt_text.h"

#include <QFileInfo>

#include <optional>
#include <string>
#include <utility>

namespace ncv::ui {

struct OriginWatcher::News {
    QStringList paths; ///< The files that have changed. With an obstacle, those that it is in.
    std::string checksums;
    std::vector<Study> results;
    std::string moves;
    std::vector<std::string> goneModels;
    std::optional<Diagnostic> obstacle;
};

namespace {

/// A model's new scores no longer agree with its old predictions, but do with the new ones if those come too.
Result<Joined> withAllResults(const Study& study, const std::vector<Study>& results) {
    Result<Joined> joined = Joined{study};
    for (std::size_t index = 0; joined && index < results.size(); ++index) {
        joined = withNewResults(std::move(joined->study), results[index]);
    }
    return joined;
}

} // namespace

OriginWatcher::OriginWatcher(Document& document, Banner& banner, QObject* parent)
    : QObject(parent), document_(document), banner_(banner) {
    constexpr int timeToFinishWriting = 600; // ms
    pause_.setSingleShot(true);
    pause_.setInterval(timeToFinishWriting);
    connect(&pause_, &QTimer::timeout, this, &OriginWatcher::check);
    connect(&files_, &QFileSystemWatcher::fileChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&files_, &QFileSystemWatcher::directoryChanged, &pause_, qOverload<>(&QTimer::start));
    connect(&document, &Document::changed, this, &OriginWatcher::follow);
    connect(&document, &Document::started, this, [this] {
        offered_.clear();
        pause_.start();
    });
}

void OriginWatcher::offerAgain() {
    offered_.clear();
    wasAsked_ = true;
    watched_.empty() ? offer({}) : check();
}

void OriginWatcher::follow() {
    if (const std::vector<ImportOrigin>& origins = document_.study().reading.origins; origins != watched_) {
        watched_ = origins;
        offered_.clear(); // After undoing a reload, the offer comes again.
        job_.cancel();
        pause_.start();
    }
}

/// A script may replace a file by another, so its folder is watched too, and the file anew each time.
void OriginWatcher::check() {
    if (const QStringList old = files_.files() + files_.directories(); !old.isEmpty()) {
        files_.removePaths(old);
    }
    for (const ImportOrigin& origin : watched_) {
        for (const std::string& path : origin.paths) {
            if (const QFileInfo file(qs(path)); file.isFile()) {
                files_.addPaths({file.filePath(), file.path()});
            }
        }
    }
    if (watched_.empty()) {
        return;
    }
    job_.start([study = document_.study()] { return newsOf(study); }, [this](const News& news) { offer(news); });
}

OriginWatcher::News OriginWatcher::newsOf(const Study& study) {
    News news;
    for (const ImportOrigin& origin : study.reading.origins) {
        const std::optional<std::string> checksum = checksumOfFiles(origin.paths);
        if (!checksum || checksum == origin.checksum) {
            continue;
        }
        news.checksums += *checksum + " ";
        const QStringList paths = qs(origin.paths);
        Result<ImportedStudy> imported = readAgain(origin, study);
        appendIfAny(imported->questions,
                    imported ? doubtAboutOldAnswers(origin, imported->study, study) : std::nullopt);
        if (!imported || !imported->questions.empty()) {
            return {.paths = paths,
                    .checksums = news.checksums,
                    .obstacle = imported ? imported->questions.front() : imported.error()};
        }
        news.paths += paths;
        append(news.goneModels, modelsGoneFrom(origin, imported->study, study));
        news.results.push_back(std::move(imported->study));
    }

    if (!news.results.empty()) {
        const Result<Joined> joined = withAllResults(study, news.results);
        news.obstacle = joined ? joined->doubt : joined.error();
        news.moves = joined ? movedEstimatesText(study, joined->study, news.goneModels) : "";
    }
    return news;
}

void OriginWatcher::offer(const News& news) {
    if (std::exchange(wasAsked_, false) && news.paths.isEmpty()) {
        banner_.inform(watched_.empty() ? tr("The study was not read from a file of scores.")
                                        : tr("The study’s files have not changed."));
    }
    if (news.paths.isEmpty() || std::exchange(offered_, news.checksums) == news.checksums) {
        return;
    }
    const QString first = QFileInfo(news.paths.front()).fileName();
    const QString changed = news.paths.size() > 1 ? tr("%1 or the files beside it have changed.").arg(first)
                                                  : tr("%1 has changed.").arg(first);
    if (news.obstacle) {
        banner_.inform(changed + " " + qs(news.obstacle->sentence),
                       {{tr("Open it again"), [this, paths = news.paths] { emit openRequested(paths); }}});
        return;
    }

    // The study may have been edited since the offer.
    const auto reload = [this, results = news.results,
                         moves = qs(news.moves)](const std::vector<std::string>& removed) {
        Result<Joined> joined = withAllResults(document_.study(), results);
        if (!joined) {
            banner_.warn(joined.error());
            return;
        }
        for (const std::string& name : removed) {
            fixMarks(joined->study);
            removeModelFromAll(joined->study, name);
        }
        document_.replace(tr("Reload"), std::move(joined->study), document_.current());
        banner_.inform(removed.empty() ? tr("Reloaded. %1.").arg(moves)
                                       : tr("Reloaded, and removed %1.").arg(qs(listInWords(removed))));
    };
    std::vector<Action> actions{{tr("Reload"), [reload] { reload({}); }}};
    if (!news.goneModels.empty()) {
        actions.push_back(
            {news.goneModels.size() > 1 ? tr("Reload and remove these models") : tr("Reload and remove this model"),
             [reload, gone = news.goneModels] { reload(gone); }});
    }
    banner_.inform(tr("%1 %2.").arg(changed, qs(news.moves)), actions);
    banner_.keepWhile([this, origins = watched_] { return document_.study().reading.origins == origins; });
}

} // namespace ncv::ui
