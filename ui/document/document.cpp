#include "ui/document/document.h"

#include "core/study/edits/study_patch.h"

namespace ncv::ui {

/// Undo and redo are the same swap.
class Document::Change : public QUndoCommand {
public:
    Change(Document& document, const QString& text, Study study, std::optional<Identity> identity, SeriesId show,
           Merge merge)
        : QUndoCommand(text),
          document_(document),
          patch_(document.study_, std::move(study)),
          identity_(std::move(identity)),
          before_(document.current_),
          after_(show),
          merges_(merge == Merge::WithSameText && !patch_.touchesRows()) {}

    void redo() override { swap(after_); }
    void undo() override { swap(before_); }
    int id() const override { return merges_ ? 1 : -1; }

    /// This command already holds the settings from before both edits, and neither touched a row.
    bool mergeWith(const QUndoCommand* next) override {
        const auto* change = static_cast<const Change*>(next);
        return change->text() == text() && change->after_ == after_;
    }

private:
    void swap(SeriesId show) {
        patch_.swapWith(document_.study_);
        if (identity_) {
            std::swap(*identity_, document_.identity_);
        }
        document_.current_ = show;
        document_.refresh();
    }

    Document& document_;
    StudyPatch patch_;
    std::optional<Identity> identity_;
    SeriesId before_;
    SeriesId after_;
    bool merges_;
};

Document::Document(QObject* parent) : QObject(parent) {}

void Document::select(SeriesId id) {
    if (id != current_) {
        current_ = id;
        emit changed();
    }
}

void Document::edit(const QString& text, const std::function<void(Study&)>& change, Merge merge) {
    Study study = study_;
    change(study);
    if (study != study_) {
        history_.push(new Change(*this, text, std::move(study), {}, current_, merge));
    }
}

void Document::editModel(const QString& text, const std::function<void(Model&)>& change, Merge merge) {
    edit(text, [&](Study& study) { change(study.models[current_.model]); }, merge);
}

void Document::replace(const QString& text, Study study, SeriesId show, std::optional<Identity> identity) {
    const bool isAnother = identity.has_value();
    history_.push(new Change(*this, text, std::move(study), std::move(identity), show, Merge::No));
    if (isAnother) {
        emit started();
    }
}

void Document::markSaved(Identity identity) {
    identity_ = std::move(identity);
    history_.setClean();
    emit changed();
}

void Document::reset(Study study, Identity identity) {
    study_ = std::move(study);
    identity_ = std::move(identity);
    reportOptions_.reference.reset();
    current_ = {};
    history_.clear();
    refresh();
    emit started();
}

void Document::refresh() {
    current_ = {std::min(current_.model, study_.models.size() - 1),
                std::min(current_.metric, study_.metrics.size() - 1)};
    analysis_ = analyse(study_);
    emit changed();
}

} // namespace ncv::ui
