#include "core/report/prose/notes.h"

#include "core/base/text.h"
#include "core/report/prose/comparison_text.h"
#include "core/report/prose/note_rules.h"
#include "core/report/prose/run_text.h"

#include <optional>
#include <string>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t leadingModels = 4;

std::optional<Diagnostic> noteBy(const NoteRule& rule, const MetricView& view, const ModelAnalysis& model) {
    const auto text = model.summary.mean ? rule.write({view, model, model.summary}) : std::nullopt;
    if (!text) {
        return std::nullopt;
    }
    return Diagnostic::note(std::string(rule.code), *text);
}

/// How many models of one metric may have the note.
std::size_t mostModels(Reach reach) {
    if (reach == Reach::EachModel) {
        return SIZE_MAX;
    }
    return reach == Reach::LeadingModels ? leadingModels : 1;
}

/// As much as tells whom the note is about. May be empty.
std::string subjectOfNote(Reach reach, const MetricView& view, const ModelAnalysis& model, bool severalMetrics) {
    if (reach == Reach::Once) {
        return "";
    }
    if (reach == Reach::OncePerMetric) {
        return severalMetrics ? view.label() : "";
    }
    return subjectOf(view, model, severalMetrics);
}

Diagnostic about(const std::string& subject, Diagnostic note) {
    if (!subject.empty()) {
        note.sentence = cat(subject, ": ", note.sentence);
    }
    return note;
}

void addNotesBy(const NoteRule& rule, const std::vector<MetricView>& views, std::vector<Diagnostic>& notes) {
    std::size_t told = 0;
    for (const MetricView& view : views) {
        if (rule.reach != Reach::Once) {
            told = 0;
        }
        for (const std::size_t index : view.metric.ranking) {
            if (told == mostModels(rule.reach)) {
                break;
            }
            const ModelAnalysis& model = view.metric.models[index];
            if (auto note = noteBy(rule, view, model)) {
                notes.push_back(about(subjectOfNote(rule.reach, view, model, views.size() > 1), std::move(*note)));
                ++told;
            }
        }
    }
}

/// Without a topic, all of them.
std::vector<Diagnostic> notesOnTopic(const MetricView& view, const ModelAnalysis& model,
                                     std::optional<NoteTopic> topic) {
    std::vector<Diagnostic> notes;
    for (const NoteRule& rule : noteRules()) {
        if (topic && rule.topic != topic) {
            continue;
        }
        if (auto note = noteBy(rule, view, model)) {
            notes.push_back(std::move(*note));
        }
    }
    return notes;
}

} // namespace

std::vector<Diagnostic> modelNotes(const MetricView& view, const ModelAnalysis& model) {
    return notesOnTopic(view, model, std::nullopt);
}

std::vector<Diagnostic> gapNotes(const MetricView& view, const ModelAnalysis& model) {
    return notesOnTopic(view, model, NoteTopic::Gap);
}

std::vector<Diagnostic> studyNotes(const std::vector<MetricView>& views) {
    std::vector<Diagnostic> notes;
    if (!views.empty() && views.front().study.run) {
        notes = runNotes(views.front().study);
    }
    for (const MetricView& view : views) {
        for (Diagnostic& note : comparisonNotes(view)) {
            notes.push_back(about(views.size() > 1 ? view.label() : "", std::move(note)));
        }
    }
    for (const NoteRule& rule : noteRules()) {
        addNotesBy(rule, views, notes);
    }
    return notes;
}

} // namespace ncv
