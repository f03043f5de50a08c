#include "core/report/prose/notes.h"

#include "core/report/prose/comparison_text.h"
#include "core/report/prose/note_rules.h"
#include "core/report/run_blocks.h"

namespace ncv {
namespace {

std::optional<std::string> apply(const NoteRule& rule, const MetricView& view, const ModelAnalysis& model) {
    return model.summary.mean ? rule.write({view, model, model.summary}) : std::nullopt;
}

std::string subjectPrefix(Reach reach, const MetricView& view, const ModelAnalysis& model, bool severalMetrics) {
    const std::string ofMetric = severalMetrics && reach == Reach::OncePerMetric ? view.label() : "";
    const std::string subject = reach < Reach::OncePerMetric ? subjectOf(view, model, severalMetrics) : ofMetric;
    return subject.empty() ? "" : cat(subject, ": ");
}

} // namespace

std::vector<Note> modelNotes(const MetricView& view, const ModelAnalysis& model) {
    std::vector<Note> notes;
    for (const NoteRule& rule : noteRules()) {
        if (auto text = apply(rule, view, model)) {
            notes.push_back({std::string(rule.code), std::move(*text)});
        }
    }
    return notes;
}

std::vector<Note> studyNotes(const std::vector<MetricView>& views) {
    std::vector<Note> notes = views.empty() ? std::vector<Note>() : runNotes(views.front().study);
    for (const MetricView& view : views) {
        for (Note& note : comparisonNotes(view)) {
            notes.push_back({std::move(note.code), cat(views.size() > 1 ? cat(view.label(), ": ") : "", note.text)});
        }
    }
    for (const NoteRule& rule : noteRules()) {
        const std::size_t limited = rule.reach == Reach::LeadingModels ? 4 : 1;
        const std::size_t most = rule.reach == Reach::EachModel ? SIZE_MAX : limited;
        std::size_t told = 0;
        for (const MetricView& view : views) {
            told = rule.reach == Reach::Once ? told : 0;
            for (const std::size_t index : view.metric.ranking) {
                const ModelAnalysis& model = view.metric.models[index];
                if (const auto text = told == most ? std::nullopt : apply(rule, view, model)) {
                    notes.push_back(
                        {std::string(rule.code), cat(subjectPrefix(rule.reach, view, model, views.size() > 1), *text)});
                    ++told;
                }
            }
        }
    }
    return notes;
}

} // namespace ncv
