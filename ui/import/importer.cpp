#include "ui/import/importer.h"

#include "core/base/cancellation.h"
#include "core/base/limits.h"
#include "core/study/edits/model_editing.h"
#include "ui/common/dialogs.h"
#include "ui/common/qt_text.h"

#include <QFile>
#include <QFileInfo>
#include <QTimer>

#include <algorithm>

namespace ncv::ui {
namespace {

/// What the user has already set outlasts a table that says nothing about it.
void keepSettings(Study& imported, const Study& before, SeriesId current) {
    if (imported.settings == Settings{.problem = imported.settings.problem}) {
        const ProblemType problem = imported.settings.problem;
        imported.settings = before.settings;
        imported.settings.problem = imported.metrics.front().name.empty() ? before.settings.problem : problem;
    }
    // An interval that was chosen before there were scores may be far too narrow for repeats.
    if (shapeOf(imported.models.front().folds).repeats > 1 && imported.settings.headline == before.settings.headline) {
        imported.settings.headline.reset();
    }
    imported.description = before.description;
    if (imported.metrics.size() == 1 && imported.metrics.front().name.empty()) {
        imported.metrics.front() = before.metrics[current.metric];
    }
    for (Model& model : imported.models) {
        model.candidates = model.candidates ? model.candidates : before.models[current.model].candidates;
    }
}

} // namespace

Importer::Importer(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window), job_(new Job(this)) {
    connect(job_, &Job::failed, this, [this](const QString& message) { banner_.warn(message); });
    // Most reads are over before a message about them could be read.
    auto* patience = new QTimer(this);
    patience->setSingleShot(true);
    connect(job_, &Job::runningChanged, this,
            [patience](bool running) { running ? patience->start(200) : patience->stop(); });
    connect(patience, &QTimer::timeout, this, [this] {
        banner_.inform("Reading…", {{"Cancel", [this] {
                                         job_->cancel();
                                         banner_.inform("Reading was cancelled. The study is unchanged.");
                                     }}});
    });
}

void Importer::importFiles(const QStringList& paths) {
    start({.path = paths.size() == 1 ? paths.front() : QString(),
           .name = QFileInfo(paths.front()).fileName() +
                   (paths.size() > 1 ? qs(cat(" and ", paths.size() - 1, " more")) : QString())},
          [paths] {
              std::vector<Source> sources;
              for (const QString& path : paths) {
                  sources.push_back(orRefuse(loadFile(QFile::encodeName(path).toStdString(), limits::tableBytes)));
              }
              return sources;
          });
}

void Importer::importText(const QString& text) {
    if (text.trimmed().isEmpty()) {
        banner_.warn("The clipboard holds no text. Copy a table or a list of scores first.");
        return;
    }
    start({}, [text] { return std::vector<Source>{{"Pasted text", text.toStdString()}}; });
}

Importer::Remedy Importer::remedyFor(const Import& refused) {
    if (!refused.tables) {
        return Remedy::None;
    }
    if (const auto table = interpret(refused.tables->front(), refused.options); table && table->mapping.holdsCases) {
        return Remedy::RunOnData;
    }
    ReadOptions lenient = refused.options;
    lenient.keepInvalidCells = true;
    return readStudy(*refused.tables, lenient) ? Remedy::MarkCells : Remedy::None;
}

void Importer::start(Import import, Load load) {
    struct Outcome {
        Import import;
        Result<Reading> reading = Error{};
        Remedy remedy = Remedy::None;
    };
    import.options.metric = document_.metric().name;
    job_->start(
        [import = std::move(import), load = std::move(load)](const std::stop_token& stop) {
            const CancellationScope scope(stop);
            Outcome outcome{import};
            outcome.reading = attempt([&] {
                if (load) {
                    auto tables = std::make_shared<std::vector<SourceTables>>();
                    for (Source& source : load()) {
                        tables->push_back(orRefuse(findTables(std::move(source))));
                    }
                    outcome.import.tables = tables;
                }
                return orRefuse(readStudy(*outcome.import.tables, import.options));
            });
            outcome.remedy = outcome.reading ? Remedy::None : remedyFor(outcome.import);
            return outcome;
        },
        [this](Outcome outcome) { conclude(outcome.import, std::move(outcome.reading), outcome.remedy); });
}

void Importer::conclude(const Import& import, Result<Reading> reading, Remedy remedy) {
    banner_.hide();
    if (remedy == Remedy::RunOnData) {
        offerRun(import);
        return;
    }
    if (reading) {
        reading->doubts.empty() ? adopt(import, std::move(*reading)) : review(import);
        return;
    }
    std::vector<Banner::Action> actions;
    if (remedy == Remedy::MarkCells) {
        actions.push_back({"Load and mark it", [this, lenient = import]() mutable {
                               lenient.options.keepInvalidCells = true;
                               start(lenient);
                           }});
    }
    if (import.tables) {
        actions.push_back({"Review…", [this, import] { review(import); }});
    }
    lastImport_ = nullptr;
    banner_.warn(qs(reading.error().message), actions);
}

void Importer::offerRun(const Import& import) {
    const Banner::Action read{"Read as scores", [this, again = import]() mutable {
                                  again.options.unknownColumns = UnknownColumns::Models;
                                  start(again);
                              }};
    if (import.path.isEmpty()) {
        banner_.warn("This looks like a table of cases, not of fold scores. To cross-validate a model on it, save it "
                     "as one file and choose Run on data.",
                     {read});
        return;
    }
    const auto answer =
        ask(window_, import.name + " looks like a table of cases, not of fold scores.",
            "Run on data fits models to it, and gives their scores.", {"&Run on data…", "Read as &scores"});
    if (answer == 0) {
        emit runRequested(import.path);
    } else if (answer == 1) {
        read.run();
    }
}

void Importer::review(Import import) {
    ImportDialog dialog(import.tables, import.options, window_);
    if (dialog.exec() == QDialog::Accepted) {
        import.options = dialog.options();
        if (auto reading = dialog.takeReading()) {
            adopt(import, std::move(*reading));
        }
    }
}

void Importer::withdraw() {
    QUndoStack& history = document_.history();
    if (history.index() > 0 && history.command(history.index() - 1) == lastImport_ && history.undoText() == "Import") {
        history.undo();
    }
}

std::optional<bool> Importer::asksToAdd(std::size_t models) {
    const auto answer =
        ask(window_, "The study already has scores.", "Undo takes back either choice.",
            {models > 1 ? qs(cat("&Add ", models, " models")) : "&Add as a model", "&Replace the study"});
    return answer ? std::optional(answer == 0) : std::nullopt;
}

void Importer::adopt(const Import& import, Reading reading) {
    if (import.tables == lastTables_.lock()) {
        withdraw();
    }
    const Study& before = document_.study();
    const SeriesId current = document_.current();
    // Pasting into a model that was just added fills that model.
    const bool fillsEmptyModel = before.models.size() > 1 && std::ranges::none_of(document_.model().series, hasScores);
    const std::optional<bool> adds =
        !hasData(before) || fillsEmptyModel ? hasData(before) : asksToAdd(reading.study.models.size());
    if (!adds) {
        return;
    }
    Result<Study> study = std::move(reading.study);
    SeriesId show;
    if (*adds) {
        Study base = before;
        std::string& name = study->models.front().name;
        name = name.empty() && fillsEmptyModel ? document_.model().name : name;
        name = name.empty() ? QFileInfo(import.name).completeBaseName().toStdString() : name;
        if (fillsEmptyModel) {
            removeModel(base, current.model);
        }
        show = {base.models.size(), current.metric};
        study = withModelsAdded(std::move(base), std::move(*study), current.metric);
    } else if (!hasData(before)) {
        keepSettings(*study, before, current);
    }
    if (const auto limit = study ? limitPassedBy(*study) : study.error().message) {
        banner_.warn(qs(*limit));
        return;
    }
    const bool keepsName = *adds || (import.name.isEmpty() && !hasData(before));
    document_.replace("Import", std::move(*study), show,
                      keepsName ? std::nullopt : std::optional(Identity{import.name}));
    lastImport_ = document_.history().command(document_.history().index() - 1);
    lastTables_ = import.tables;

    std::vector<Banner::Action> actions{{"Review…", [this, import] { review(import); }}};
    for (const Note& note : reading.notes) {
        reading.summary += " " + note.text;
        if (note.code == "columns_as_models") {
            actions.insert(actions.begin(), {"They are metrics", [this, again = import]() mutable {
                                                 again.options.unknownColumns = UnknownColumns::Metrics;
                                                 start(again);
                                             }});
        }
    }
    banner_.inform(qs(reading.summary), actions);
}

} // namespace ncv::ui
