#include "ui/import/importer.h"

#include "core/base/codes.h"
#include "core/base/text.h"
#include "core/import/read_options.h"
#include "core/study/data_sets.h"
#include "core/study/edits/model_editing.h"
#include "core/study/edits/model_replacing.h"
#include "core/study/predictions/fold_scores.h"
#include "ui/common/qt_text.h"
#include "ui/document/preferences.h"
#include "ui/help/help_dialogs.h"
#include "ui/import/case_tables.h"
#include "ui/import/placement.h"
#include "ui/import/review/review_outcome.h"

#include <QFileInfo>
#include <QTimer>
#include <QUndoStack>

#include <algorithm>
#include <functional>
#include <string>
#include <utility>

namespace ncv::ui {
namespace {

/// Most reads are over before a message about them could be read.
constexpr int messageDelay = 200; // ms

/// Among a study's named models, a heading or a file's name says whose new scores these are.
void nameLoneModel(Study& imported, const TableImport& import, const Study& study) {
    std::string& name = imported.models.front().name;
    if (imported.models.size() > 1 || !name.empty() || !hasData(study) || study.models.front().name.empty()) {
        return;
    }
    const std::string& heading = import.sources().front().heading;
    const std::string fileName = QFileInfo(import.name()).completeBaseName().toStdString();
    name = modelMentionedIn(heading.empty() ? fileName : heading, study).value_or(heading);
}

/// `wanted` if it has scores, or else the model's first that has.
SeriesId seriesWithScores(const Study& study, SeriesId wanted) {
    const std::vector<Series>& series = study.models[wanted.model].series;
    const auto scored = std::ranges::find_if(series, hasScores);
    if (!hasScores(series[wanted.metric]) && scored != series.end()) {
        wanted.metric = scored - series.begin();
    }
    return wanted;
}

} // namespace

Importer::Importer(Document& document, Banner& banner, QWidget* window)
    : QObject(window), document_(document), banner_(banner), window_(window) {
    connect(job_, &Job::failed, this, [this](const Diagnostic& refusal) { banner_.warn(refusal); });

    connect(&document, &Document::started, this, [this] {
        endReview();
        last_.reset();
    });

    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    connect(job_, &Job::runningChanged, this,
            [delay](bool running) { running ? delay->start(messageDelay) : delay->stop(); });
    const auto cancel = [this] {
        job_->cancel();
        banner_.inform(tr("Reading was cancelled. The study is unchanged."));
    };
    connect(delay, &QTimer::timeout, this,
            [this, cancel] { banner_.inform(tr("Reading…"), {{tr("Cancel"), cancel}}); });
}

void Importer::importFiles(const QStringList& paths) {
    start(TableImport::ofFiles(paths));
}

void Importer::importText(const QString& text) {
    if (text.trimmed().isEmpty()) {
        banner_.warn(tr("The clipboard holds no text. Copy a table or a list of scores first."));
        return;
    }
    start(TableImport::ofText(text));
}

void Importer::start(TableImport import) {
    struct Outcome {
        TableImport import;
        Result<ImportedStudy> imported;
        bool holdsCases = false;
    };

    ReadOptions options = import.options();
    options.metric = document_.metric().name;
    import.setOptions(std::move(options));
    job_->start(
        [import = std::move(import), remembered = rememberedPatterns()] {
            TableImport withTables = import;
            auto imported = withTables.read();
            withTables.offerPatterns(remembered, imported);
            const bool isInDoubt = imported ? !imported->questions.empty() && !hasPredictions(imported->study)
                                            : imported.error().code != codes::tableOfCases;
            const bool holdsCases = isInDoubt && !withTables.path().isEmpty() && withTables.offeredPatterns().empty() &&
                                    !withTables.options().unknownColumns && looksLikeCases(withTables.path());
            return Outcome{std::move(withTables), std::move(imported), holdsCases};
        },
        [this](Outcome outcome) {
            if (outcome.holdsCases) {
                endReview();
                offerRun(outcome.import, {});
            } else {
                conclude(outcome.import, std::move(outcome.imported));
            }
        });
}

void Importer::conclude(const TableImport& import, Result<ImportedStudy> imported) {
    banner_.hide();
    endReview();
    const bool hasOffer = !import.offeredPatterns().empty();
    if (imported && imported->questions.empty() && !hasOffer) {
        adopt(import, std::move(*imported));
        return;
    }
    if (imported || hasOffer || isBadCell(imported.error())) {
        review(import);
        return;
    }

    const Diagnostic& refusal = imported.error();
    if (refusal.code == codes::tableOfCases) {
        offerRun(import, refusal.remedy);
        return;
    }
    std::vector<Action> actions = waysToReread(import, refusal.remedy);
    const bool offersPointing = contains(refusal.remedy.choices, Setting::Pointing, &Choice::setting);
    if (!import.sources().empty() && !offersPointing) {
        actions.push_back(reviewAction(import));
    }
    banner_.warn(refusal, actions);
}

std::vector<Action> Importer::waysToReread(const TableImport& import, const Remedy& remedy) {
    return actionsFor(remedy, [&](const Choice& choice) -> std::function<void()> {
        if (choice.setting == Setting::Snippet) {
            return [this, library = qs(choice.value)] { showSnippets(window_, library); };
        }
        if (choice.setting == Setting::Pointing) {
            return reviewAction(import).run;
        }
        const auto options = withChoice(import.options(), choice);
        if (!options) {
            return {};
        }
        TableImport again = import;
        again.setOptions(*options);
        return [this, again] { start(again); };
    });
}

Action Importer::reviewAction(const TableImport& import) {
    return {tr("Review…"), [this, import] { review(import); }};
}

void Importer::offerRun(const TableImport& import, const Remedy& remedy) {
    std::vector<Action> rereads = waysToReread(import, remedy);
    if (rereads.empty()) {
        rereads.push_back({tr("Read as scores…"), reviewAction(import).run});
    }
    if (import.path().isEmpty()) {
        banner_.warn(tr("This looks like a table of cases, not of fold scores. To cross-validate a model on it, save "
                        "it as one file and choose Run on data."),
                     rereads);
        return;
    }

    emit runRequested(import.path());
    for (Action& action : rereads) {
        action.run = [this, run = action.run] {
            emit runWithdrawn();
            run();
        };
    }
    banner_.inform(tr("This looks like a table of cases, not of fold scores."), rereads);
}

void Importer::review(const TableImport& import) {
    endReview();
    banner_.hide();
    review_ = new ReviewPage(import);
    connect(review_, &ReviewPage::cancelled, this, &Importer::endReview);
    connect(review_, &ReviewPage::accepted, this, [this](const TableImport& settled, const ImportedStudy& imported) {
        std::pair kept{settled, imported}; // The page may be gone before a question below is answered.
        endReview();
        adopt(kept.first, std::move(kept.second));
    });
    emit reviewChanged(review_);
}

void Importer::endReview() {
    if (ReviewPage* ended = std::exchange(review_, nullptr)) {
        emit reviewChanged(nullptr);
        ended->deleteLater();
    }
}

void Importer::reviewLast() {
    if (last_) {
        review(last_->import);
    } else {
        banner_.inform(tr("A study does not keep the original file. To review how it was read, open it again."));
    }
}

void Importer::withdraw(const TableImport& import) {
    QUndoStack& history = document_.history();
    if (!last_ || !last_->import.isSameInput(import) || history.index() == 0) {
        return;
    }
    // The text is compared too, since a later step may have the address of one that was dropped.
    if (history.command(history.index() - 1) == last_->step && history.undoText() == tr("Import")) {
        history.undo();
    }
}

void Importer::adopt(const TableImport& import, ImportedStudy imported) {
    withdraw(import);
    takeModelFromMetricName(imported.study, document_.study());
    const bool isUnnamed = imported.study.models.front().name.empty();
    nameLoneModel(imported.study, import, document_.study());
    import.rememberIn(imported.study);
    takeChangedNames(imported.study, document_.study());
    const std::size_t modelCount = imported.study.models.size();
    const bool namesDataSets = imported.study.dataSets.size() > 1;
    const bool isReadAgain = (last_ && last_->import.isSameInput(import)) ||
                             std::ranges::any_of(imported.study.reading.origins, [&](const ImportOrigin& origin) {
                                 return contains(document_.study().reading.origins, origin.paths, &ImportOrigin::paths);
                             });
    const std::optional<Placement> placement = choosePlacement(document_, imported.study, isReadAgain, window_);
    if (!placement) {
        return;
    }

    const bool isRemembered = !imported.study.reading.origins.empty();
    const std::vector<Diagnostic> notes = imported.study.reading.notes;
    Result<Study> study = placed(std::move(imported.study), *placement, document_, import.name());
    if (const auto refusal = study ? limitPassedBy(*study) : study.error()) {
        banner_.warn(*refusal);
        return;
    }

    SeriesId show;
    std::optional<Identity> identity;
    if (placement == Placement::AddModels || placement == Placement::AddDataSet) {
        show = seriesWithScores(*study, {study->models.size() - modelCount, document_.current().metric});
    } else if (placement == Placement::ReplaceModels) {
        show = seriesWithScores(*study, document_.current());
        imported.summary.insert(0, cat("Updated ", counted(modelCount, "model"), ". "));
    } else if (placement == Placement::JoinModels) {
        show = document_.current();
        imported.summary.insert(0, "Joined with the study’s models. ");
    } else if (placement == Placement::ReplaceStudy || !import.name().isEmpty()) {
        identity = Identity{import.name()};
    }
    if (isRemembered && isUnnamed && study->models.size() > 1) {
        study->reading.origins.back().models = {study->models[show.model].name};
    }
    document_.replace(tr("Import"), std::move(*study), show, identity);
    if ((namesDataSets || placement == Placement::AddDataSet) && !document_.showsAllDataSets() &&
        ranksAcrossDataSets(document_.study())) {
        document_.showDataSet(std::nullopt);
    }
    last_ = {import, document_.history().command(document_.history().index() - 1)};

    std::vector<Action> actions;
    for (const Diagnostic& note : notes) {
        if (note.code == "guess_accepted") {
            continue; // The user has just seen it.
        }
        imported.summary += " " + note.message();
        append(actions, waysToReread(import, note.remedy));
    }
    actions.push_back(reviewAction(import));
    banner_.inform(qs(imported.summary), actions);
}

} // namespace ncv::ui
