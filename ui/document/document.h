#pragma once

#include "core/report/view.h"
#include "core/stats/analysis.h"
#include "core/stats/folds/model_analysis.h"
#include "core/study/edits/edit.h"
#include "core/study/metrics/metric.h"
#include "core/study/study.h"

#include <QByteArray>
#include <QObject>
#include <QString>
#include <QUndoStack>

#include <cstddef>
#include <functional>
#include <optional>

namespace ncv::ui {

/// Where a study came from, and where Save would put it.
struct Identity {
    QString name;           ///< For the window's title; empty for an unnamed study.
    QString path;           ///< Its .ncv file, if it has one.
    QByteArray fingerprint; ///< Of that file, when it was last read or written.
};

/// The open study, its analysis and its undo history. Every change goes through it, as one undo step.
class Document : public QObject {
    Q_OBJECT

public:
    /// Whether the next edit with the same text joins this one, as keystrokes in one field do.
    enum class Merge { No, WithSameText };

    explicit Document(QObject* parent = nullptr);

    const Study& study() const { return study_; }
    const Analysis& analysis() const { return analysis_; }
    const Identity& identity() const { return identity_; }
    /// What to call a file that is made from the study: after its own file, or else its title.
    QString fileStem() const;
    QUndoStack& history() { return history_; }
    bool isModified() const { return !history_.isClean(); }

    /// The model and metric that the window shows.
    SeriesId current() const { return current_; }
    const Model& model() const { return study_.models[current_.model]; }
    const Metric& metric() const { return study_.metrics[current_.metric]; }
    const Series& series() const { return model().series[current_.metric]; }
    const MetricAnalysis& metricAnalysis() const { return analysis_.of(study_, current_); }
    MetricView view(Rounding rounding = Rounding::AsPresented) const;
    /// Null while the current model has no scores on the current metric.
    const ModelAnalysis* result() const { return metricAnalysis().find(current_.model); }
    /// Choosing a model on another data set, or any model while all are shown, shows that data set.
    void select(SeriesId id);

    /// Whether the window shows the comparison across data sets rather than the current model's own.
    bool showsAllDataSets() const { return prefersAll_ && study_.dataSets.size() > 1; }
    /// That data set, with the model of the current one's name if it has one; or, without any, all of them.
    void showDataSet(std::optional<std::size_t> dataSet);
    /// Makes a model the current one while all data sets stay in view.
    void pointAt(std::size_t model);

    /// Changes the study in place. An edit that changes nothing leaves no undo step.
    void edit(const QString& text, const std::function<void(StudyEditor&)>& change, Merge merge = Merge::No);
    /// Changes any of the current model's rows.
    void editRows(const QString& text, const std::function<void(Model&)>& change);
    /// For adding, renaming and removing models and metrics. `change` gets a copy of the whole study.
    void restructure(const QString& text, const std::function<void(Study&)>& change, SeriesId show);
    /// Puts another study in place as one undo step. With an identity, it no longer belongs to the old one's file.
    void replace(const QString& text, Study study, SeriesId show, std::optional<Identity> identity = {});

    /// Starts afresh, with no history.
    void reset(Study study, Identity identity);
    /// The study as it stands is now in this file.
    void markSaved(Identity identity);

signals:
    /// The analysis is up to date by now. If another series is shown than before, `change` says everything.
    void changed(const ncv::Change& change);
    /// After changed(), if this is now another study: what was left from work on the last one should go.
    void started();
    /// Before and after work on so many predictions that the user must wait.
    void busyChanged(bool busy);

private:
    class Step;

    void follow(const Change& change, SeriesId show);

    Study study_ = blankStudy();
    Analysis analysis_ = analyse(study_);
    SeriesId current_;
    bool prefersAll_ = false;
    Identity identity_;
    QUndoStack history_;
};

} // namespace ncv::ui
