#include "core/report/review/final_model.h"

#include "core/base/text.h"
#include "core/report/number_format.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr std::size_t mostCoefficients = 200; // More would fill many pages.
constexpr std::size_t mostClassesInTable = 6;
constexpr int coefficientDigits = 5;

std::string coefficientCaption(const Study& study, std::size_t index) {
    const Outcome& outcome = study.run->outcome;
    const FinalModel& model = study.models[index].fitting->finalModel;
    std::string caption =
        cat("The final model", study.models.size() > 1 ? cat(" of ", modelTitle(study, index)) : "", ", ",
            model.params.empty() ? "fitted on all rows" : cat("tuned again on all rows (", model.params.text(), ")"),
            ", in the data’s own units");
    if (outcome.isTimes()) {
        caption += ", for the log hazard";
    } else if (outcome.classes() == 2) {
        caption += cat(", for the log-odds of class ", inQuotes(outcome.positive()));
    }
    return cat(caption, model.terms.size() > 1 ? ", for the logit of each class." : ".");
}

/// Nine digits, since a large column can make the terms nearly cancel.
std::string sumText(const LinearTerms& terms) {
    constexpr int digits = 9;
    std::string text = roundedText(terms.intercept, digits);
    for (const Coefficient& term : terms.coefficients) {
        if (term.value != 0) {
            text += cat(term.value < 0 ? " − " : " + ", roundedText(std::abs(term.value), digits), " × [", term.column,
                        "]");
        }
    }
    return text;
}

/// From the sums, which are called "score", to what is predicted. Empty if that is the sum itself.
std::string linkText(const Study& study, const FinalModel& model) {
    const Outcome& outcome = study.run->outcome;
    if (outcome.isTimes()) {
        const double horizon = horizonOf(study);
        return cat("risk by ", exactText(horizon), " = 1 − exp(−",
                   roundedText(model.baseline.at(horizon), coefficientDigits + 1), " × exp(score))");
    }
    if (model.terms.size() > 1) {
        return "probability of a class = exp(its score) / Σ exp(score)";
    }
    return outcome.isClasses() ? cat("risk of ", inQuotes(outcome.positive()), " = 1 / (1 + exp(−score))") : "";
}

} // namespace

bool hasEquation(const Model& model) {
    return model.fitting && !model.fitting->isBaseline() && !model.fitting->finalModel.terms.empty();
}

std::optional<std::size_t> modelWithEquation(const Study& study, const Analysis& analysis,
                                             const std::optional<std::string>& name) {
    std::vector<std::size_t> models = name ? modelsNamed(study, *name) : std::vector<std::size_t>();
    for (const std::size_t index : name ? std::vector<std::size_t>() : analysis.metrics.front().ranking) {
        models.push_back(analysis.metrics.front().models[index].model);
    }
    const auto found =
        std::ranges::find_if(models, [&](std::size_t model) { return hasEquation(study.models[model]); });
    return found == models.end() || !study.run ? std::nullopt : std::optional(*found);
}

double horizonOf(const Study& study) {
    const std::vector<CaseLine>& cases = study.run->cases;
    const bool hasMedian = cases.size() > 1 && !cases[1].entries.front().quartiles.empty();
    return study.settings.horizon.value_or(hasMedian ? cases[1].entries.front().quartiles[1] : 0);
}

Table finalModelTable(const Study& study, std::size_t index) {
    const FinalModel& model = study.models[index].fitting->finalModel;
    Table table{.caption = coefficientCaption(study, index),
                .columns = {{"Term", Align::Left}},
                .rows = {{"(intercept)"}},
                .title = "Coefficients"};
    const auto shownTerms = firstItems(model.terms, mostClassesInTable);
    for (const LinearTerms& terms : shownTerms) {
        table.columns.push_back({terms.className.empty() ? "Coefficient" : terms.className});
        table.rows.front().push_back(significantText(terms.intercept, coefficientDigits));
    }

    const std::vector<Coefficient>& first = model.terms.front().coefficients;
    for (std::size_t term = 0; term < first.size() && table.rows.size() <= mostCoefficients; ++term) {
        const auto isZero = [&](const LinearTerms& terms) {
            return term >= terms.coefficients.size() || terms.coefficients[term].value == 0;
        };
        if (first.size() > mostCoefficients && std::ranges::all_of(shownTerms, isZero)) {
            continue;
        }
        Table::Row& row = table.addRow({first[term].column});
        for (const LinearTerms& terms : shownTerms) {
            row.push_back(significantText(isZero(terms) ? 0 : terms.coefficients[term].value, coefficientDigits));
        }
    }

    const std::string link = linkText(study, model);
    table.footnote = link.empty() ? "" : cat("With the sum of the terms as the score, the ", link, ". ");
    if (first.size() > mostCoefficients) {
        table.footnote += cat("Of ", counted(first.size(), "coefficient"), ", the first ", table.rows.size() - 1,
                              " that are not zero. The JSON report has all.");
    } else if (shownTerms.size() < model.terms.size()) {
        table.footnote += "The JSON report has the other classes.";
    }
    table.footnote = trim(cat(trim(table.footnote), mediansRemark(study, index)));
    return table;
}

std::string equationOf(const Study& study, std::size_t index) {
    const FinalModel& model = study.models[index].fitting->finalModel;
    const std::string link = linkText(study, model);
    std::string text;
    for (const LinearTerms& terms : model.terms) {
        text += cat(link.empty() ? study.run->roles().target : "score",
                    terms.className.empty() ? "" : cat(" of ", inQuotes(terms.className)), " = ", sumText(terms), "\n");
    }
    text += link.empty() ? "" : link + "\n";
    return text +
           (study.run->hasCategories ? "[column=value] is 1 if the column has that value, and 0 otherwise.\n" : "");
}

std::string mediansRemark(const Study& study, std::size_t index) {
    const std::vector<Coefficient>& terms = study.models[index].fitting->finalModel.terms.front().coefficients;
    std::vector<std::string> medians;
    for (const ColumnCoding& coding : study.run->codings) {
        if (coding.type != ColumnType::Category && contains(terms, coding.name, &Coefficient::column)) {
            medians.push_back(cat(coding.name, " ", significantText(coding.median, coefficientDigits)));
        }
    }
    const bool isListed = study.run->imputedNumbers > 0 && !medians.empty() && medians.size() <= mostCoefficients;
    return isListed ? cat(" A missing number takes the median: ", join(medians, "; "), ".") : "";
}

std::optional<EffectText> effectOf(const RunRecord& run, const FinalModel& model, const std::string& column) {
    const auto coding = std::ranges::find(run.codings, column, &ColumnCoding::name);
    if (model.terms.size() != 1 || coding == run.codings.end() ||
        (coding->type == ColumnType::Category && coding->levels.size() != 2)) {
        return std::nullopt;
    }
    const auto slopeOf = [&terms = model.terms.front().coefficients](const std::string& predictor) {
        const auto found = std::ranges::find(terms, predictor, &Coefficient::column);
        return found == terms.end() ? 0 : found->value;
    };

    double change = 0;
    std::string unit;
    if (coding->type == ColumnType::Category) {
        change = slopeOf(cat(column, "=", coding->levels.back())) - slopeOf(cat(column, "=", coding->levels.front()));
        unit = cat(coding->levels.back(), " against ", coding->levels.front());
    } else {
        // The power of ten that is nearest to its SD, but 1 for noughts and ones.
        const bool isFlag = std::ranges::any_of(
            run.cases, [&](const CaseLine& line) { return line.column == column && !line.level.empty(); });
        const double step = isFlag || coding->spread == 0 ? 1 : std::pow(10.0, std::round(std::log10(coding->spread)));
        change = slopeOf(column) * step;
        constexpr double largestInFull = 1e12;
        unit = cat("per ",
                   step >= 1 && step <= largestInFull ? withThousands(static_cast<std::size_t>(step))
                                                      : roundedText(step, 1),
                   coding->type == ColumnType::Date ? " days" : "");
    }
    return EffectText{significantText(run.outcome.isNumbers() ? change : std::exp(change), 3), unit};
}

} // namespace ncv::inline report
