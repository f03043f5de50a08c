#include "core/report/build_report.h"

#include "core/report/charts/fold_chart.h"
#include "core/report/hyperparameter_blocks.h"
#include "core/report/prose/comparison_text.h"
#include "core/report/prose/figures.h"
#include "core/report/prose/methods.h"
#include "core/report/prose/notes.h"
#include "core/report/run_blocks.h"
#include "core/report/tables/comparison_tables.h"
#include "core/report/tables/formula_table.h"
#include "core/report/tables/tables.h"

#include <algorithm>

namespace ncv {
namespace {

class ReportBuilder {
public:
    ReportBuilder(const Study& study, const Analysis& analysis, const ReportOptions& options)
        : study_(study),
          options_(options),
          views_(viewsOf(study, analysis, options.decimals)),
          isSingle_(views_.size() == 1 && views_.front().metric.models.size() == 1) {}

    Report build() {
        report_.title = study_.settings.title.empty() ? "Nested cross-validation" : study_.settings.title;
        report_.subtitle = designText(study_, views_.front().metric.models.front());
        if (isSingle_) {
            add(modelBlocks(views_.front(), views_.front().metric.models.front()));
        } else {
            addOverview();
        }
        addSection(Section::Notes, "Notes", noteBlocks());
        addSection(Section::Comparison, "Nested against non-nested", nonNestedBlocks());
        if (!isSingle_) {
            addUnlessEmpty("Each estimate in detail",
                           forEachModel([&](auto& view, auto& model) { return modelBlocks(view, model); }));
        }
        addSection(Section::Hyperparameters, "Hyperparameters",
                   forEachModel([&](auto& view, auto& model) { return hyperparameterBlocks(view, model, isSingle_); }));
        if (study_.run) {
            std::vector<Block> blocks = forEachModel(fittingBlocks);
            blocks.insert(blocks.begin(), runTable(study_));
            addSection(Section::Run, "The run", std::move(blocks));
        }
        const MethodsText text = methodsText(views_);
        addSection(
            Section::Methods, "Methods and results",
            {Paragraph{text.methods}, Paragraph{text.results}, Heading{"References", 2}, BulletList{text.references}});
        addSection(Section::Formulas, "Formulas", {formulaTable(views_)});
        return std::move(report_);
    }

private:
    bool wants(Section section) const { return !options_.leftOut.contains(section); }
    void add(std::vector<Block> blocks) { std::ranges::move(blocks, std::back_inserter(report_.blocks)); }

    void addUnlessEmpty(std::string heading, std::vector<Block> blocks) {
        if (!blocks.empty()) {
            report_.blocks.emplace_back(Heading{std::move(heading)});
            add(std::move(blocks));
        }
    }

    void addSection(Section section, std::string heading, std::vector<Block> blocks) {
        if (wants(section)) {
            addUnlessEmpty(std::move(heading), std::move(blocks));
        }
    }

    /// What `make` gives for each model and metric, under a heading that names them.
    template <typename Make>
    std::vector<Block> forEachModel(Make make) const {
        std::vector<Block> all;
        for (const MetricView& view : views_) {
            for (const ModelAnalysis& model : view.metric.models) {
                std::vector<Block> blocks = make(view, model);
                if (!blocks.empty() && !isSingle_) {
                    all.emplace_back(Heading{subjectOf(view, model, views_.size() > 1), 2});
                }
                std::ranges::move(blocks, std::back_inserter(all));
            }
        }
        return all;
    }

    void addOverview() {
        const bool compares = wants(Section::Comparison) &&
                              std::ranges::any_of(views_, [](auto& view) { return view.metric.ranking.size() > 1; });
        if (wants(Section::Summary) && (views_.size() > 1 || !compares)) {
            add({summaryTable(views_)});
        }
        for (const MetricView& view : views_) {
            if (compares && view.metric.ranking.size() > 1) {
                add(views_.size() > 1 ? std::vector<Block>{Heading{cat("Comparison by ", view.labelInSentence())}}
                                      : std::vector<Block>());
                add(comparisonBlocks(view, options_));
            }
        }
    }

    std::vector<Block> modelBlocks(const MetricView& view, const ModelAnalysis& model) const {
        std::vector<Block> blocks;
        // The ranking says all that there is to say of a baseline with one score in every fold.
        const auto& fitting = view.modelOf(model).fitting;
        if (!isSingle_ && fitting && fitting->isBaseline() && model.summary.sd.value == 0) {
            return blocks;
        }
        if (wants(Section::Summary)) {
            FigureList figures{summaryFigures(view, model)};
            std::erase_if(figures.lines, [](const FigureLine& line) { return !line.present; });
            blocks = {estimateOf(view, model), std::move(figures)};
        }
        if (wants(Section::Summary) && model.summary.sd) {
            blocks.emplace_back(intervalTable(view, model));
        }
        if (wants(Section::Folds)) {
            blocks.emplace_back(foldChart(view, model));
            blocks.emplace_back(foldTable(view, model));
        }
        return blocks;
    }

    std::vector<Block> noteBlocks() const {
        BulletList list;
        for (const auto& group : {options_.readingNotes, studyNotes(views_)}) {
            std::ranges::transform(group, std::back_inserter(list.items), &Note::text);
        }
        return list.items.empty() ? std::vector<Block>() : std::vector<Block>{std::move(list)};
    }

    std::vector<Block> nonNestedBlocks() const {
        std::vector<Block> blocks;
        for (const MetricView& view : views_) {
            if (auto chart = nonNestedChart(view)) {
                blocks.emplace_back(std::move(*chart));
            }
        }
        return blocks;
    }

    const Study& study_;
    const ReportOptions& options_;
    std::vector<MetricView> views_;
    bool isSingle_;
    Report report_;
};

} // namespace

std::vector<Block> comparisonBlocks(const MetricView& view, const ReportOptions& options) {
    const MetricAnalysis& metric = view.metric;
    const auto chosen = std::ranges::find_if(
        metric.ranking, [&](std::size_t index) { return metric.models[index].name == options.reference; });
    std::vector<Block> blocks{verdictOf(view), rankingTable(view), meansChart(view, options.errorBar)};
    if (auto chart = differencesChart(view, chosen == metric.ranking.end() ? metric.ranking.front() : *chosen)) {
        blocks.emplace_back(std::move(*chart));
        blocks.emplace_back(differenceTable(view));
    }
    if (std::ranges::any_of(metric.comparisons, [](const Comparison& pair) { return pair.paired.has_value(); })) {
        blocks.emplace_back(furtherTestsTable(view));
    }
    return blocks;
}

std::vector<Block> gapBlocks(const MetricView& view, const ModelAnalysis& model) {
    BulletList meanings;
    for (Note& note : modelNotes(view, model)) {
        if (note.code.ends_with("_gap")) {
            meanings.items.push_back(std::move(note.text));
        }
    }
    if (meanings.items.empty()) {
        meanings.items.emplace_back(
            "Beside each outer score, enter the inner best or the training score to see how optimistic it is.");
    }
    std::vector<Block> blocks{std::move(meanings)};
    if (auto chart = nonNestedChart(view)) {
        blocks.emplace_back(std::move(*chart));
    }
    blocks.emplace_back(foldTable(view, model));
    return blocks;
}

Report buildReport(const Study& study, const Analysis& analysis, const ReportOptions& options) {
    return ReportBuilder(study, analysis, options).build();
}

} // namespace ncv
