#include "ui/document/document.h"

#include "core/study/data_sets.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QUndoCommand>

#include <algorithm>
#include <utility>

namespace ncv::ui {

namespace {

bool hasManyPredictions(const Study& study) {
    constexpr std::size_t many = 200'000; // So many predictions take about half a second.
    std::size_t rows = 0;
    for (const Model& model : study.models) {
        rows += model.predictions ? model.predictions->rows->size() : 0;
    }
    return rows >= many;
}

} // namespace

/// An edit that has been made, on the undo stack.
class Document::Step : public QUndoCommand {
public:
    struct Options {
        SeriesId show;
        Merge merge = Merge::No;
        std::optional<Identity> identity;
    };

    Step(Document& document, const QString& text, Edit edit, Options options)
        : QUndoCommand(text),
          document_(document),
          edit_(std::move(edit)),
          options_(std::move(options)),
          shownBefore_(document.current_) {}

    void redo() override {
        // The stack calls this when the step is pushed, by which time the study has the edit.
        if (std::exchange(isUndone_, false)) {
            edit_.redo(document_.study_);
        }
        announce(options_.show);
    }

    void undo() override {
        isUndone_ = true;
        edit_.undo(document_.study_);
        announce(shownBefore_);
    }

    /// The stack tries to merge neighbours with the same id, unless that is -1.
    int id() const override { return options_.merge == Merge::WithSameText ? 1 : -1; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto& next = *static_cast<const Step*>(command);
        const bool isSameField = next.text() == text() && next.options_.show == options_.show;
        if (!isSameField || !edit_.absorb(next.edit_, document_.study_)) {
            return false;
        }
        setObsolete(edit_.isEmpty());
        return true;
    }

private:
    void announce(SeriesId show) {
        if (options_.identity) {
            std::swap(*options_.identity, document_.identity_);
        }
        document_.follow(edit_.change(), show);
    }

    Document& document_;
    Edit edit_;
    Options options_;
    SeriesId shownBefore_;
    bool isUndone_ = false;
};

Document::Document(QObject* parent) : QObject(parent) {}

MetricView Document::view(Rounding rounding) const {
    return viewOf(study_, analysis_, metricAnalysis(), rounding);
}

QString Document::fileStem() const {
    static const QRegularExpression unsafe(R"([^\p{L}\p{M}\p{N}]+)");
    constexpr qsizetype longest = 60;
    const QString title = QString::fromStdString(study_.settings.title).left(longest).replace(unsafe, " ").trimmed();
    if (!identity_.name.isEmpty()) {
        return QFileInfo(identity_.name).completeBaseName();
    }
    return title.isEmpty() ? "nested-cv" : QString(title).replace(' ', '-');
}

void Document::select(SeriesId id) {
    if (id != current_) {
        prefersAll_ = prefersAll_ && id.model == current_.model;
        follow({}, id);
    }
}

void Document::showDataSet(std::optional<std::size_t> dataSet) {
    prefersAll_ = !dataSet;
    if (dataSet) {
        current_.model = modelOn(study_, *dataSet, model().name).value_or(modelsOn(study_, *dataSet).front());
    }
    emit changed(Change::ofEverything());
}

void Document::pointAt(std::size_t model) {
    current_.model = model;
    emit changed({});
}

void Document::edit(const QString& text, const std::function<void(StudyEditor&)>& change, Merge merge) {
    StudyEditor editor(study_);
    change(editor);
    if (Edit edit = editor.finish(); !edit.isEmpty()) {
        history_.push(new Step(*this, text, std::move(edit), {.show = current_, .merge = merge}));
    }
}

void Document::editRows(const QString& text, const std::function<void(Model&)>& change) {
    edit(text, [&](StudyEditor& editor) { editor.editRows(current_.model, change); });
}

void Document::restructure(const QString& text, const std::function<void(Study&)>& change, SeriesId show) {
    Study study = study_;
    change(study);
    if (study != study_) {
        replace(text, std::move(study), show);
    }
}

void Document::replace(const QString& text, Study study, SeriesId show, std::optional<Identity> identity) {
    const bool isAnotherStudy = identity.has_value();
    prefersAll_ = isAnotherStudy ? ranksAcrossDataSets(study) : prefersAll_;
    Edit edit = Edit::replace(study_, std::move(study));
    history_.push(new Step(*this, text, std::move(edit), {.show = show, .identity = std::move(identity)}));
    if (isAnotherStudy) {
        emit started();
    }
}

void Document::markSaved(Identity identity) {
    identity_ = std::move(identity);
    history_.setClean();
    emit changed({});
}

void Document::reset(Study study, Identity identity) {
    study_ = std::move(study);
    identity_ = std::move(identity);
    prefersAll_ = ranksAcrossDataSets(study_);
    history_.clear();
    follow(Change::ofEverything(), {});
    emit started();
}

void Document::follow(const Change& change, SeriesId show) {
    const bool isSlow = change.everything && hasManyPredictions(study_);
    if (isSlow) {
        emit busyChanged(true);
    }
    reanalyse(analysis_, study_, change);
    show.model = std::min(show.model, study_.models.size() - 1);
    show.metric = std::min(show.metric, study_.metrics.size() - 1);
    const bool showsAnother = std::exchange(current_, show) != show;
    emit changed(showsAnother ? Change::ofEverything() : change);
    if (isSlow) {
        emit busyChanged(false);
    }
}

} // namespace ncv::ui
