#pragma once

#include "core/report/build_report.h"
#include "core/report/view.h"
#include "core/stats/analysis.h"

#include <QObject>
#include <QUndoStack>

#include <functional>

namespace ncv::ui {

/// Where a study came from, and where Save would put it.
struct Identity {
    QString name;           ///< For the window's title; empty for an unnamed study.
    QString path;           ///< Its .ncv file, if it has one.
    QByteArray fingerprint; ///< Of that file, when it was last read or written.
};

/// The open study, its analysis and its undo history. Every change goes through edit(), as one undo step.
class Document : public QObject {
    Q_OBJECT

public:
    /// Whether the next edit with the same text joins this one, as keystrokes in one field do.
    enum class Merge { No, WithSameText };

    explicit Document(QObject* parent = nullptr);

    const Study& study() const { return study_; }
    const Analysis& analysis() const { return analysis_; }
    QUndoStack& history() { return history_; }

    /// The model and metric that the window shows.
    SeriesId current() const { return current_; }
    const Model& model() const { return study_.models[current_.model]; }
    const Metric& metric() const { return study_.metrics[current_.metric]; }
    const Series& series() const { return model().series[current_.metric]; }
    MetricView view() const { return viewOf(study_, analysis_, current_.metric); }
    /// Null while the current model has no scores on the current metric.
    const ModelAnalysis* result() const { return analysis_.metrics[current_.metric].find(current_.model); }
    void select(SeriesId id);

    /// `change` gets a copy of the study. An edit that changes nothing leaves no undo step.
    void edit(const QString& text, const std::function<void(Study&)>& change, Merge merge = Merge::No);
    void editModel(const QString& text, const std::function<void(Model&)>& change, Merge merge = Merge::No);
    /// Puts another study in place as one undo step. With an identity, it no longer belongs to the old one's file.
    void replace(const QString& text, Study study, SeriesId show, std::optional<Identity> identity = {});
    /// Starts afresh, with no history.
    void reset(Study study, Identity identity);
    /// The study as it stands is now in this file.
    void markSaved(Identity identity);
    bool isModified() const { return !history_.isClean(); }

    /// How the user likes to see the study. These are no part of it, and leave no undo steps.
    ReportOptions& reportOptions() { return reportOptions_; }

    const Identity& identity() const { return identity_; }

signals:
    /// The study or the current series has changed, and the analysis is up to date.
    void changed();
    /// After changed(), if this is now another study: what was left from work on the last one should go.
    void started();

private:
    class Change;

    void refresh();

    Study study_ = blankStudy();
    Analysis analysis_ = analyse(study_);
    SeriesId current_;
    Identity identity_;
    ReportOptions reportOptions_;
    QUndoStack history_;
};

} // namespace ncv::ui
