#include "core/report/prose/notes.h"

#include "core/base/text.h"
#include "core/report/prose/run_text.h"
#include "core/study/predictions/fold_scores.h"

#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <utility>

namespace ncv::inline report {
namespace {

constexpr std::size_t leadingModels = 4;

std::optional<Diagnostic> noteBy(const NoteRule& rule, const MetricView& view, const ModelAnalysis& model) {
    if (!model.summary.mean) {
        return std::nullopt;
    }
    const NoteSubject subject{view, model, model.summary};
    const auto text = rule.write(subject);
    if (!text) {
        return std::nullopt;
    }
    return Diagnostic::note({rule.code, rule.title}, *text, rule.remedyFor(subject));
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

Diagnostic withSubject(const std::string& subject, Diagnostic note) {
    if (!subject.empty()) {
        note.sentence = cat(subject, ": ", note.sentence);
    }
    return note;
}

/// The rule's notes on the models of each metric, best first, until its reach is used up.
void addNotesBy(const NoteRule& rule, const std::vector<MetricView>& views, std::vector<Diagnostic>& notes) {
    const bool severalMetrics = views.size() > 1;
    std::size_t added = 0;
    for (const MetricView& view : views) {
        if (rule.reach != Reach::Once) {
            added = 0;
        }
        for (const std::size_t index : view.metric.ranking) {
            if (added == mostModels(rule.reach)) {
                break;
            }
            const ModelAnalysis& model = view.metric.models[index];
            if (auto note = noteBy(rule, view, model)) {
                const std::string subject = subjectOfNote(rule.reach, view, model, severalMetrics);
                notes.push_back(withSubject(subject, std::move(*note)));
                ++added;
            }
        }
    }
}

/// The model's notes on that topic, or without a topic all its notes.
std::vector<Diagnostic> notesOnTopic(const MetricView& view, const ModelAnalysis& model,
                                     std::optional<NoteTopic> topic) {
    std::vector<Diagnostic> notes;
    for (const NoteRule& rule : noteRules()) {
        if (topic && rule.topic != topic) {
            continue;
        }
        appendIfAny(notes, noteBy(rule, view, model));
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

std::vector<Diagnostic> studyNotes(const std::vector<MetricView>& views, NoteChoice choice) {
    std::vector<Diagnostic> notes;
    if (!views.empty() && !hasFoldScores(views.front().study)) {
        return notes;
    }
    if (!views.empty() && views.front().study.run && isChosen(NoteWeight::Caution, choice)) {
        notes = runNotes(views.front().study);
    }
    for (const MetricView& view : views) {
        const std::string subject = views.size() > 1 ? view.label() : "";
        for (Diagnostic& note : comparisonNotes(view, choice)) {
            notes.push_back(withSubject(subject, std::move(note)));
        }
    }
    for (const NoteRule& rule : noteRules()) {
        if (isChosen(rule.weight, choice)) {
            addNotesBy(rule, views, notes);
        }
    }
    return notes;
}

std::vector<Diagnostic> cautionsOnMeans(const std::vector<MetricView>& views) {
    constexpr std::string_view codesOnMeans =
        "failed_folds|zero_scores|scores_out_of_bounds|negated_loss|inner_equals_outer";
    if (!hasFoldScores(views.front().study)) {
        return {};
    }
    std::vector<Diagnostic> cautions;
    for (const NoteRule& rule : noteRules()) {
        std::vector<Diagnostic> notes;
        if (isOneOf(rule.code, codesOnMeans)) {
            addNotesBy(rule, views, notes);
        }
        if (notes.size() > 1) {
            notes.front().sentence +=
                cat(" There are ", counted(notes.size(), "such note"), ", which an appendix would list.");
        }
        append(cautions, notes | std::views::take(1));
    }
    return cautions;
}

} // namespace ncv::inline report
