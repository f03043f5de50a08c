#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <utility>

namespace ncv {
namespace {

constexpr auto higher = Direction::Higher;
constexpr auto lower = Direction::Lower;
constexpr auto classes = ProblemType::Classification;
constexpr auto numbers = ProblemType::Regression;
constexpr Bounds share{0, 1};
constexpr Bounds correlation{-1, 1};
constexpr Bounds nonNegative{.low = 0};
constexpr Bounds upToOne{.high = 1};
constexpr Bounds unbounded{};
constexpr bool severalRows = true;

constexpr auto catalogue = std::to_array<KnownMetric>({
    {"Accuracy", "accuracy|acc|accuracies|accs", higher, share, classes},
    {"Balanced accuracy", "balancedaccuracy|balancedacc|balaccuracy|balacc|bacc|bac", higher, share, classes,
     severalRows},
    {"Precision", "precision|prec", higher, share, classes, severalRows},
    {"Recall", "recall|rec", higher, share, classes, severalRows},
    {"Sensitivity", "sensitivity|sens|tpr|truepositiverate", higher, share, classes, severalRows},
    {"Specificity", "specificity|spec|tnr|truenegativerate", higher, share, classes, severalRows},
    {"PPV", "ppv|positivepredictivevalue|pospredvalue", higher, share, classes, severalRows},
    {"NPV", "npv|negativepredictivevalue|negpredvalue", higher, share, classes, severalRows},
    {"F1", "f1|f1score|fscore|fmeas|fmeasure|f1s", higher, share, classes, severalRows},
    {"F2", "f2|f2score", higher, share, classes, severalRows},
    {"F-beta", "fbeta", higher, share, classes, severalRows},
    {"ROC AUC", "rocauc|auroc|aucroc|roc|areaunderroc", higher, share, classes, severalRows},
    {"AUC", "auc|aucs", higher, share, classes, severalRows},
    {"PR AUC", "prauc|auprc|aupr|aucpr|prcauc", higher, share, classes, severalRows},
    {"Average precision", "averageprecision|avgprecision|ap", higher, share, classes, severalRows},
    {"mAP", "map|meanaverageprecision", higher, share, classes, severalRows},
    {"MCC", "mcc|matthewscorrcoef|matthews|matthewscorrelation|matthewscorrelationcoefficient", higher, correlation,
     classes, severalRows},
    {"Kappa", "kappa|kap|cohenkappa|cohenskappa", higher, correlation, classes, severalRows},
    {"Quadratic weighted kappa", "qwk|quadraticweightedkappa", higher, correlation, classes, severalRows},
    {"G-mean", "gmean|geometricmean", higher, share, classes, severalRows},
    {"Youden's J", "youden|youdensj|jindex", higher, correlation, classes, severalRows},
    {"Log loss", "logloss|mnlogloss|mlogloss|crossentropy|crossentropyloss", lower, nonNegative, classes},
    {"Brier", "brier|brierscore|brierloss|brierscoreloss|brierclass|bbrier|mbrier", lower, nonNegative, classes},
    {"Error rate", "errorrate|mmce|ce|misclassification|misclassificationrate|classificationerror|zerooneloss", lower,
     share, classes},
    {"Balanced error rate", "ber|balancederrorrate", lower, share, classes, severalRows},
    {"Hamming loss", "hammingloss", lower, share, classes},
    {"ECE", "ece|expectedcalibrationerror", lower, share, classes},
    {"FPR", "fpr|falsepositiverate", lower, share, classes, severalRows},
    {"FNR", "fnr|falsenegativerate", lower, share, classes, severalRows},
    {"FDR", "fdr|falsediscoveryrate", lower, share, classes, severalRows},
    {"RMSE", "rmse|rootmeansquarederror|rootmeansquareerror|rmsep|rmses", lower, nonNegative, numbers},
    {"NRMSE", "nrmse", lower, nonNegative, numbers},
    {"MAE", "mae|meanabsoluteerror|meanabserror", lower, nonNegative, numbers},
    {"MSE", "mse|meansquarederror|meansquareerror", lower, nonNegative, numbers},
    {"MAPE", "mape|meanabsolutepercentageerror", lower, nonNegative, numbers},
    {"SMAPE", "smape", lower, nonNegative, numbers},
    {"MASE", "mase", lower, nonNegative, numbers},
    {"MSLE", "msle|meansquaredlogerror", lower, nonNegative, numbers},
    {"RMSLE", "rmsle|rootmeansquaredlogerror", lower, nonNegative, numbers},
    {"Median absolute error", "medae|medianabsoluteerror", lower, nonNegative, numbers},
    {"Max error", "maxerror", lower, nonNegative, numbers},
    {"Deviance", "deviance", lower, nonNegative},
    {"Poisson deviance", "meanpoissondeviance|poissondeviance", lower, nonNegative, numbers},
    {"Gamma deviance", "meangammadeviance|gammadeviance", lower, nonNegative, numbers},
    {"CRPS", "crps", lower, nonNegative, numbers},
    {"R²", "r2|rsq|rsquared|rsquare|coefficientofdetermination", higher, upToOne, numbers, severalRows},
    {"Q²", "q2", higher, upToOne, numbers, severalRows},
    {"Explained variance", "explainedvariance", higher, upToOne, numbers, severalRows},
    {"Pearson r", "pearson|pearsonr|pearsonsr|pearsoncorrelation|pcc", higher, correlation, numbers, severalRows},
    {"Spearman ρ", "spearman|spearmanr|spearmanrho|spearmanρ|spearmancorrelation|srho", higher, correlation, numbers,
     severalRows},
    {"Kendall τ", "kendall|kendalltau|kendallτ|ktau", higher, correlation, numbers, severalRows},
    {"Correlation", "correlation|corr", higher, correlation, numbers, severalRows},
    {"CCC", "ccc", higher, correlation, numbers, severalRows},
    {"Dice", "dice|dsc|dicecoefficient|dicecoef", higher, share},
    {"IoU", "iou|jaccard|jaccardindex", higher, share},
    {"mIoU", "miou|meaniou", higher, share},
    {"Hausdorff distance", "hausdorff|hausdorffdistance", lower, nonNegative},
    {"HD95", "hd95", lower, nonNegative},
    {"C-index", "cindex|concordance|concordanceindex|cstatistic|harrellc|harrellsc", higher, share, {}, severalRows},
    {"Integrated Brier score", "ibs|integratedbrierscore", lower, nonNegative},
    {"NDCG", "ndcg", higher, share},
    {"MRR", "mrr", higher, share},
    {"BLEU", "bleu", higher, nonNegative},
    {"ROUGE", "rouge", higher, nonNegative},
    {"PSNR", "psnr", higher, unbounded},
    {"SSIM", "ssim", higher, correlation},
    {"WER", "wer|worderrorrate", lower, nonNegative},
    {"Perplexity", "perplexity|ppl", lower, nonNegative},
    {"Log-likelihood", "loglikelihood|loglik", higher, unbounded},
    {"NLL", "nll|negativeloglikelihood|negloglikelihood|negloglik", lower, unbounded},
    {"Loss", "loss|losses", lower, unbounded},
    {"Error", "error|err|errors", lower, unbounded},
});

constexpr std::size_t longestSpelling = 5; // in words
constexpr std::string_view negations = "neg|negative|negated";
constexpr std::string_view decorations = "score|scores|scorer|classif|regr|surv";
/// Beside these a metric has other bounds: log(MSE) can be negative.
constexpr std::string_view transformations = "log|log10|ln|db";
/// Beside these the direction is not known: "accuracy drop", "RMSE reduction".
constexpr std::string_view reversals = "delta|diff|difference|change|gain|drop|reduction|improvement|minus|inverse";
/// These turn a loss into a share explained, as in "d2_log_loss_score".
constexpr std::string_view skills = "d2|skill";

const std::unordered_map<std::string_view, KnownMetric>& bySpelling() {
    static const auto index = [] {
        std::unordered_map<std::string_view, KnownMetric> map;
        for (const KnownMetric& metric : catalogue) {
            for (const std::string_view spelling : split(metric.spellings, '|')) {
                map.emplace(spelling, metric);
            }
        }
        return map;
    }();
    return index;
}

bool hasWord(std::span<const Word> words, std::string_view list) {
    return std::ranges::any_of(words, [&](const Word& word) { return isOneOf(word.text, list); });
}

MetricKind kindOfEntry(const KnownMetric& entry) {
    const std::string_view firstSpelling = split(entry.spellings, '|').front();
    return {.id = std::string(firstSpelling),
            .direction = entry.direction,
            .bounds = entry.bounds,
            .problem = entry.problem,
            .needsSeveralRows = entry.needsSeveralRows};
}

/// A metric's name, taken apart.
struct NameParts {
    std::string_view plain; ///< Without "neg_".
    bool isNegated = false;
    std::optional<KnownMetric> entry; ///< Absent too where other words may turn the metric round.
    std::vector<Word> qualifiers;     ///< The words beside those of the entry.
};

NameParts partsOfName(std::string_view name) {
    NameParts parts{.plain = trim(name)};
    std::vector<Word> words = wordsOf(parts.plain);
    auto match = findMetric(words);
    // In "negative predictive value", the word belongs to the metric.
    const bool startsWithMetric = match && match->first == 0;
    if (words.size() > 1 && isOneOf(words[0].text, negations) && !startsWithMetric) {
        parts.isNegated = true;
        parts.plain.remove_prefix(words[1].begin);
        words = wordsOf(parts.plain);
        match = findMetric(words);
    }
    if (!match) {
        return parts;
    }

    const auto first = words.begin() + static_cast<std::ptrdiff_t>(match->first);
    words.erase(first, first + static_cast<std::ptrdiff_t>(match->count));
    std::erase_if(words, [](const Word& word) { return isOneOf(word.text, decorations); });

    const bool isComplement = parts.plain.starts_with("1-") || parts.plain.starts_with("1 -");
    if (!hasWord(words, reversals) && !isComplement) {
        parts.entry = match->metric;
        parts.qualifiers = std::move(words);
    }
    return parts;
}

/// The longer match wins. On a tie the later one names the metric ("Dice loss"), unless it only restates a loss
/// ("MSE loss").
bool overrides(const MetricMatch& later, const MetricMatch& earlier) {
    if (later.count != earlier.count) {
        return later.count > earlier.count;
    }
    const bool restatesLoss = earlier.metric.direction == lower && later.metric.direction == lower;
    return !restatesLoss;
}

} // namespace

std::optional<MetricMatch> findMetric(std::span<const Word> words) {
    std::optional<MetricMatch> best;
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string spelling;
        for (std::size_t count = 1; count <= longestSpelling && first + count <= words.size(); ++count) {
            spelling += words[first + count - 1].text;
            const auto found = bySpelling().find(spelling);
            if (found == bySpelling().end()) {
                continue;
            }
            const MetricMatch match{.metric = found->second, .first = first, .count = count};
            if (!best || overrides(match, *best)) {
                best = match;
            }
        }
    }
    return best;
}

MetricKind metricKindOf(std::string_view name) {
    const NameParts parts = partsOfName(name);
    MetricKind kind;
    if (parts.entry) {
        kind = kindOfEntry(*parts.entry);
    }
    kind.namedNegative = parts.isNegated;
    if (hasWord(parts.qualifiers, skills)) {
        kind.direction = higher;
        kind.bounds = unbounded;
    }
    if (hasWord(parts.qualifiers, transformations)) {
        kind.bounds = unbounded;
    }
    if (contains(parts.plain, '%')) {
        kind.bounds = {kind.bounds.low * 100, kind.bounds.high * 100};
    }
    return kind;
}

MetricKind metricKindWithId(std::string_view id) {
    const auto found = bySpelling().find(id);
    if (found == bySpelling().end()) {
        return {.id = std::string(id)};
    }
    return kindOfEntry(found->second);
}

std::string plainMetricName(std::string_view name) {
    const std::string_view plain = partsOfName(name).plain;
    if (plain.empty()) {
        return "score";
    }
    return std::string(plain);
}

std::string metricLabel(std::string_view name) {
    const NameParts parts = partsOfName(name);
    if (parts.entry && parts.qualifiers.empty() && !contains(parts.plain, '%')) {
        return std::string(parts.entry->label);
    }
    if (parts.plain.empty() || parts.plain == "score") {
        return "Score";
    }
    return std::string(parts.plain);
}

std::string metricKey(std::string_view name) {
    std::string label = metricLabel(name);
    if (label == "AUC") {
        label = "ROC AUC"; // The two are shown as they were named, but are one metric.
    }

    std::string key = partsOfName(name).isNegated ? "-" : "";
    for (const Word& word : wordsOf(label)) {
        key += word.text;
    }
    return key.empty() ? label : key;
}

std::vector<std::string> commonMetrics(ProblemType problem) {
    if (problem == ProblemType::Regression) {
        return {"RMSE", "MAE", "MSE", "MAPE", "R²"};
    }
    return {"Accuracy", "Balanced accuracy", "Precision", "Recall",    "F1", "ROC AUC", "PR AUC", "MCC",
            "Kappa",    "Log loss",          "Brier",     "Error rate"};
}

} // namespace ncv
