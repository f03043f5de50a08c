#include "core/study/metrics/entries.h"

#include "core/study/metrics/metric.h"

#include <algorithm>
#include <array>
#include <unordered_map>

namespace ncv::inline study {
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

// Two spellings of one entry are one series, so metrics that a tool prints side by side need an entry each.
// Plurals need no spelling.
constexpr auto ranked = std::to_array<KnownMetric>({
    {"Accuracy", "accuracy|acc", higher, share, classes},
    {"Balanced accuracy", "balancedaccuracy|balancedacc|balaccuracy|balacc|bacc|bac", higher, share, classes,
     severalRows},
    {"Precision", "precision|prec", higher, share, classes, severalRows},
    {"Recall", "recall|rec", higher, share, classes, severalRows},
    {"Sensitivity", "sensitivity|sens|tpr|truepositiverate", higher, share, classes, severalRows},
    {"Specificity", "specificity|spec|tnr|truenegativerate", higher, share, classes, severalRows},
    {"PPV", "ppv|positivepredictivevalue|pospredvalue", higher, share, classes, severalRows},
    {"NPV", "npv|negativepredictivevalue|negpredvalue", higher, share, classes, severalRows},
    {"F1", "f1|f1score|fscore|fmeas|fmeasure", higher, share, classes, severalRows},
    {"F2", "f2|f2score", higher, share, classes, severalRows},
    {"F-beta", "fbeta", higher, share, classes, severalRows},
    {"ROC AUC", "rocauc|auroc|aucroc|roc|areaunderroc|areaunderroccurve|areaundertheroccurve", higher, share, classes,
     severalRows},
    {"AUC", "auc|areaundercurve|areaunderthecurve", higher, share, classes, severalRows},
    {"PR AUC", "prauc|auprc|aupr|aucpr|prcauc|areaunderpr|precisionrecallauc", higher, share, classes, severalRows},
    {"Average precision", "averageprecision|avgprecision|ap", higher, share, classes, severalRows},
    {"mAP", "map|meanaverageprecision", higher, share, classes, severalRows},
    {"MCC", "mcc|matthewscorrcoef|matthews|matthewscorrelation|matthewscorrelationcoefficient", higher, correlation,
     classes, severalRows},
    {"Kappa", "kappa|kap|cohenkappa|cohenskappa", higher, correlation, classes, severalRows},
    {"Quadratic weighted kappa", "qwk|quadraticweightedkappa|wkappa", higher, correlation, classes, severalRows},
    {"G-mean", "gmean|geometricmean", higher, share, classes, severalRows},
    {"Youden's J", "youden|youdensj|jindex|youdenj|youdenindex|youdensindex|informedness", higher, correlation, classes,
     severalRows},
    {"Log loss", "logloss|mnlogloss|mlogloss|crossentropy|crossentropyloss|xentropy", lower, nonNegative, classes},
    {"Brier score", "brier|brierscore|brierloss|brierscoreloss|brierclass|bbrier|mbrier", lower, nonNegative, classes},
    {"Error rate",
     "errorrate|mmce|classifce|misclassification|misclassificationrate|classificationerror|zerooneloss|merror|"
     "misclassificationerror",
     lower, share, classes},
    {"Balanced error rate", "balancederrorrate", lower, share, classes, severalRows},
    {"Hamming loss", "hammingloss", lower, share, classes},
    {"ECE", "ece|expectedcalibrationerror", lower, share, classes},
    {"FPR", "fpr|falsepositiverate|fallout", lower, share, classes, severalRows},
    {"FNR", "fnr|falsenegativerate|missrate", lower, share, classes, severalRows},
    {"FDR", "fdr|falsediscoveryrate", lower, share, classes, severalRows},
    {"RMSE", "rmse|rootmeansquarederror|rootmeansquareerror|rmsep", lower, nonNegative, numbers},
    {"NRMSE", "nrmse|normalizedrmse|normalisedrmse", lower, nonNegative, numbers},
    {"MAE", "mae|meanabsoluteerror|meanabserror", lower, nonNegative, numbers},
    {"MSE", "mse|meansquarederror|meansquareerror|msep", lower, nonNegative, numbers},
    {"MAPE", "mape|meanabsolutepercentageerror", lower, nonNegative, numbers},
    {"SMAPE", "smape|symmetricmeanabsolutepercentageerror", lower, nonNegative, numbers},
    {"MASE", "mase|meanabsolutescalederror", lower, nonNegative, numbers},
    {"MSLE", "msle|meansquaredlogerror|meansquaredlogarithmicerror", lower, nonNegative, numbers},
    {"RMSLE", "rmsle|rootmeansquaredlogerror", lower, nonNegative, numbers},
    {"Median absolute error", "medae|medianabsoluteerror", lower, nonNegative, numbers},
    {"Max error", "maxerror|maxae", lower, nonNegative, numbers},
    {"Deviance", "deviance", lower, nonNegative},
    {"Poisson deviance", "meanpoissondeviance|poissondeviance", lower, nonNegative, numbers},
    {"Gamma deviance", "meangammadeviance|gammadeviance", lower, nonNegative, numbers},
    {"CRPS", "crps", lower, nonNegative, numbers},
    {"R²", "r2|rsq|rsquared|rsquare|coefficientofdetermination", higher, upToOne, numbers, severalRows},
    {"Q²", "q2|qsquared", higher, upToOne, numbers, severalRows},
    {"Explained variance", "explainedvariance|expvar|varianceexplained", higher, upToOne, numbers, severalRows},
    {"Pearson r", "pearson|pearsonr|pearsonsr|pearsoncorrelation", higher, correlation, numbers, severalRows},
    {"Spearman ρ", "spearman|spearmanr|spearmanrho|spearmanρ|spearmancorrelation|srho|spearmansrho", higher,
     correlation, numbers, severalRows},
    {"Kendall τ", "kendall|kendalltau|kendallτ|ktau|kendallstau", higher, correlation, numbers, severalRows},
    {"Correlation", "correlation|corr", higher, correlation, numbers, severalRows},
    {"CCC", "ccc|concordancecorrelation|concordancecorrelationcoefficient", higher, correlation, numbers, severalRows},
    {"Dice", "dice|dsc|dicecoefficient|dicecoef", higher, share},
    {"IoU", "iou|jaccard|jaccardindex|intersectionoverunion", higher, share},
    {"mIoU", "miou|meaniou", higher, share},
    {"Hausdorff distance", "hausdorff|hausdorffdistance", lower, nonNegative},
    {"HD95", "hd95|hausdorff95|95hd", lower, nonNegative},
    {"C-index",
     "cindex|concordance|concordanceindex|cstatistic|harrellc|harrellsc|concordancesurvival",
     higher,
     share,
     {},
     severalRows},
    {"Integrated Brier score", "ibs|integratedbrierscore|integratedbrier|briersurvivalintegrated|graf", lower,
     nonNegative},
    {"NDCG", "ndcg", higher, share},
    {"MRR", "mrr", higher, share},
    {"BLEU", "bleu", higher, nonNegative},
    {"ROUGE", "rouge", higher, nonNegative},
    {"PSNR", "psnr", higher, unbounded},
    {"SSIM", "ssim", higher, correlation},
    {"WER", "wer|worderrorrate", lower, nonNegative},
    {"CER", "cer|charactererrorrate", lower, nonNegative},
    {"EER", "eer|equalerrorrate", lower, nonNegative},
    {"LPIPS", "lpips", lower, nonNegative},
    {"Perplexity", "perplexity|ppl", lower, nonNegative},
    {"Log-likelihood", "loglikelihood|loglik", higher, unbounded},
    {"NLL", "nll|negativeloglikelihood|negloglikelihood|negloglik|nloglik", lower, unbounded},
    {"Loss", "loss", lower, unbounded},
    {"Error", "error|err", lower, unbounded},

    // Classification, as scikit-learn, yardstick, caret, mlr, mlr3, H2O and Keras name it.
    {"F0.5", "f0point5|f05|f05score", higher, share, classes, severalRows},
    {"Mean per-class accuracy", "meanperclassaccuracy", higher, share, classes, severalRows},
    {"Min per-class accuracy", "minperclassaccuracy", higher, share, classes, severalRows},
    {"Mean per-class error", "meanperclasserror", lower, share, classes, severalRows},
    {"Max per-class error", "maxperclasserror", lower, share, classes, severalRows},
    {"Detection rate", "detectionrate", higher, share, classes, severalRows},
    {"Markedness", "markedness", higher, correlation, classes, severalRows},
    {"False omission rate", "fomr|falseomissionrate", lower, share, classes, severalRows},
    {"Diagnostic odds ratio", "diagnosticoddsratio|dor", higher, nonNegative, classes, severalRows},
    {"Positive likelihood ratio", "positivelikelihoodratio|lrplus|lrpos", higher, nonNegative, classes, severalRows},
    {"Negative likelihood ratio", "negativelikelihoodratio|lrminus|lrneg", lower, nonNegative, classes, severalRows},
    {"GPR", "gpr", higher, share, classes, severalRows},
    {"AUNU", "aunu|rocaunu|maucaunu", higher, share, classes, severalRows},
    {"AUNP", "aunp|rocaunp|maucaunp", higher, share, classes, severalRows},
    {"AU1U", "au1u|maucau1u", higher, share, classes, severalRows},
    {"AU1P", "au1p|maucau1p", higher, share, classes, severalRows},
    {"AUC-mu", "aucmu|maucmu", higher, share, classes, severalRows},
    {"Partial AUC", "pauc|partialauc", higher, share, classes, severalRows},
    {"Gini", "gini|ginicoefficient|normalizedgini|normalisedgini", higher, correlation, {}, severalRows},
    {"Gain capture", "gaincapture", higher, upToOne, classes, severalRows},
    {"KS statistic", "ksstatistic|kolmogorovsmirnov|ks", higher, share, classes, severalRows},
    {"Lift", "lift", higher, nonNegative, classes, severalRows},
    {"Lift in the top group", "lifttopgroup", higher, nonNegative, classes, severalRows},
    {"AMS", "ams", higher, unbounded, classes, severalRows},
    {"Net benefit", "netbenefit", higher, upToOne, classes},
    {"Classification cost", "classificationcost|classifcosts|meancosts|misclassificationcost", lower, unbounded,
     classes},
    {"Scaled Brier",
     "scaledbrier|brierscaled|brierscorescaled|indexofpredictionaccuracy|ipa",
     higher,
     upToOne,
     {},
     severalRows},
    {"Brier skill score", "brierskill|bss", higher, upToOne, {}, severalRows},
    {"Logarithmic scoring rule", "lsr", higher, unbounded, classes},
    {"Quadratic scoring rule", "qsr", higher, correlation, classes},
    {"ROC distance", "rocdist|rocdistance", lower, nonNegative, classes, severalRows},
    {"Ranked probability score", "rankedprobscore|rankedprobabilityscore", lower, nonNegative, classes},
    {"Hinge loss", "hingeloss|hinge", lower, nonNegative, classes},
    {"Squared hinge loss", "squaredhinge|squaredhingeloss", lower, nonNegative, classes},
    {"Categorical hinge loss", "categoricalhinge", lower, nonNegative, classes},
    {"BCE", "bce|bceloss", lower, nonNegative, classes},
    {"Focal loss", "focalloss", lower, nonNegative, classes},
    {"KL divergence", "kldivergence|kldiv|kld|kullbackleibler|kullbackleiblerdivergence", lower, unbounded},
    {"Weighted cross-entropy", "crossentropylambda|xentlambda", lower, unbounded, classes},

    // Rankings, and several labels to a row.
    {"Coverage error", "coverageerror", lower, nonNegative, classes},
    {"Label ranking average precision", "labelrankingaverageprecision|lrap", higher, share, classes},
    {"Label ranking loss", "labelrankingloss", lower, share, classes},
    {"Subset 0-1 loss", "subset01", lower, share, classes},
    {"DCG", "dcg", higher, unbounded},
    {"mAP50", "map50", higher, share, classes, severalRows},

    // Clusterings.
    {"Rand index", "randindex|randscore", higher, share, {}, severalRows},
    {"Adjusted Rand index", "adjustedrand|adjustedrandindex|ari", higher, correlation, {}, severalRows},
    {"Mutual information", "mutualinfo|mutualinformation", higher, nonNegative, {}, severalRows},
    {"Adjusted mutual information",
     "adjustedmutualinfo|adjustedmutualinformation|ami",
     higher,
     upToOne,
     {},
     severalRows},
    {"NMI", "nmi|normalizedmutualinfo|normalizedmutualinformation", higher, share, {}, severalRows},
    {"Homogeneity", "homogeneity|homogeneityscore", higher, share, {}, severalRows},
    {"Completeness", "completeness|completenessscore", higher, share, {}, severalRows},
    {"V-measure", "vmeasure", higher, share, {}, severalRows},
    {"Fowlkes-Mallows index", "fowlkesmallows", higher, share, {}, severalRows},
    {"Silhouette", "silhouette", higher, correlation, {}, severalRows},
    {"Calinski-Harabasz index", "calinskiharabasz", higher, nonNegative, {}, severalRows},
    {"Davies-Bouldin index", "daviesbouldin", lower, nonNegative, {}, severalRows},

    // Regression.
    {"L1", "l1|l1loss", lower, nonNegative, numbers},
    {"L2", "l2|l2loss", lower, nonNegative, numbers},
    {"L2 root", "l2root", lower, nonNegative, numbers},
    {"RAE", "rae|relativeabsoluteerror", lower, nonNegative, numbers, severalRows},
    {"RSE", "rse|relativesquarederror", lower, nonNegative, numbers, severalRows},
    {"RRSE", "rrse|rootrelativesquarederror", lower, nonNegative, numbers, severalRows},
    {"Relative RMSE", "rrmse|relativermse|rmserelative", lower, nonNegative, numbers},
    {"SSE", "sse|sumofsquarederror|sumofsquaredresidual|residualsumofsquare", lower, nonNegative, numbers},
    {"SAE", "sae", lower, nonNegative, numbers},
    {"Median squared error", "medse|mediansquarederror", lower, nonNegative, numbers},
    {"Max squared error", "maxse", lower, nonNegative, numbers},
    {"RMSPE", "rmspe", lower, nonNegative, numbers},
    {"RMSSE", "rmsse", lower, nonNegative, numbers},
    {"APE", "ape|absolutepercentageerror", lower, nonNegative, numbers},
    {"WAPE", "wape|wmape", lower, nonNegative, numbers},
    {"Huber loss", "huberloss|huber", lower, nonNegative, numbers},
    {"Pseudo-Huber loss", "huberlosspseudo|pseudohuberloss|mphe", lower, nonNegative, numbers},
    {"Fair loss", "fairloss|fair", lower, nonNegative, numbers},
    {"Log-cosh error", "logcosh|logcosherror", lower, nonNegative, numbers},
    {"Pinball loss", "pinball|pinballloss|meanpinballloss|quantileloss|quantile", lower, nonNegative, numbers},
    {"Tweedie deviance", "meantweediedeviance|tweediedeviance", lower, nonNegative, numbers},
    // H2O leaves out the deviance's constant term, as the boosting libraries do that of a likelihood, so these can be
    // negative.
    {"Mean residual deviance", "meanresidualdeviance", lower, unbounded},
    {"Residual deviance", "residualdeviance", lower, unbounded},
    {"Poisson log loss", "poissonlogloss|poissonnloglik|poisson", lower, unbounded, numbers},
    {"Gamma NLL", "gammanloglik|gamma", lower, unbounded, numbers},
    {"Tweedie NLL", "tweedienloglik|tweedie", lower, unbounded, numbers},
    {"Deviance explained",
     "devianceexplained|explaineddeviance|devexplained|devratio|devianceratio",
     higher,
     upToOne,
     {},
     severalRows},
    {"D²", "d2", higher, upToOne, {}, severalRows},
    {"D² of absolute error", "d2absoluteerror", higher, upToOne, numbers, severalRows},
    {"D² of pinball loss", "d2pinball", higher, upToOne, numbers, severalRows},
    {"D² of Tweedie deviance", "d2tweedie", higher, upToOne, numbers, severalRows},
    {"D² of log loss", "d2logloss", higher, upToOne, classes, severalRows},
    {"D² of Brier score", "d2brier|d2brierscore", higher, upToOne, classes, severalRows},
    {"Cosine similarity", "cosinesimilarity|cosineproximity", higher, correlation},
    {"IIC", "iic", higher, correlation, numbers, severalRows},
    {"NSE", "nashsutcliffe|nashsutcliffeefficiency|nse", higher, upToOne, numbers, severalRows},
    {"KGE", "kge", higher, upToOne, numbers, severalRows},
    {"AIC", "aic", lower, unbounded},
    {"BIC", "bic", lower, unbounded},

    // Short names with two meanings keep their letters, and only what holds for both.
    {"CE", "ce", lower, nonNegative, classes}, // Cross-entropy; classification error
    {"BER", "ber", lower, share, classes},     // Balanced or bit error rate
    {"PCC", "pcc", higher, unbounded},         // Pearson's correlation; percent correctly classified
    {"SSR", "ssr", lower, nonNegative},        // Sum of squared residuals; spherical scoring rule
    {"MSD", "msd", lower, unbounded},          // Mean squared or signed deviation

    // Chemometrics, where the errors of calibration, cross-validation and prediction stand side by side.
    {"RMSEC", "rmsec", lower, nonNegative, numbers},
    {"RMSECV", "rmsecv", lower, nonNegative, numbers},
    {"MSECV", "msecv", lower, nonNegative, numbers},
    {"SECV", "secv", lower, nonNegative, numbers},
    {"SEP", "sep", lower, nonNegative, numbers},
    {"PRESS", "press", lower, nonNegative, numbers},
    {"R²cv", "r2cv", higher, upToOne, numbers, severalRows},
    {"R²p", "r2p", higher, upToOne, numbers, severalRows},
    {"Q²Y", "q2y", higher, upToOne, numbers, severalRows},
    {"RPD", "rpd", higher, nonNegative, numbers, severalRows},
    {"RPIQ", "rpiq", higher, nonNegative, numbers, severalRows},

    // Survival.
    {"Uno's C", "unoc|unosc|concordanceindexipcw", higher, share, {}, severalRows},
    {"Somers' D", "somersd|dxy", higher, correlation, {}, severalRows},
    {"Time-dependent AUC", "timedependentauc|cumulativedynamicauc|tdauc|iauc", higher, share, {}, severalRows},
    {"Cox NLL", "coxnloglik", lower, unbounded},
    {"AFT NLL", "aftnloglik", lower, unbounded},
    {"RCLL", "rcll", lower, unbounded},
    {"Integrated log loss", "intlogloss", lower, nonNegative},
    {"Interval regression accuracy", "intervalregressionaccuracy", higher, share},

    // Segmentation. A Dice loss is one minus the score in some programs, and just its negative in others.
    {"Dice loss", "diceloss", lower, unbounded},
    {"IoU loss", "iouloss|jaccardloss", lower, unbounded},
    {"Surface Dice", "surfacedice|nsd|normalizedsurfacedice|normalizedsurfacedistance", higher, share},
    {"ASSD", "assd|averagesymmetricsurfacedistance", lower, nonNegative},
    {"Average surface distance", "averagesurfacedistance|meansurfacedistance|asd", lower, nonNegative},
    {"Volumetric similarity", "volumetricsimilarity", higher, share},
    {"Panoptic quality", "panopticquality", higher, share},
});

/// Neither higher nor lower is better in these, so their `direction` is not used.
constexpr auto bestAtTarget = std::to_array<KnownMetric>({
    {.label = "Calibration slope", .spellings = "calibrationslope|calslope|calibbeta"},
    {.label = "Calibration intercept", .spellings = "calibrationintercept|calintercept|calibrationinthelarge|citl"},
    {.label = "O/E ratio", .spellings = "oeratio|observedexpectedratio"},
    {.label = "Detection prevalence", .spellings = "detectionprevalence", .bounds = share, .problem = classes},
    {.label = "Bias", .spellings = "bias", .problem = numbers},
    {.label = "Percent bias", .spellings = "pbias|percentbias", .problem = numbers},
    {.label = "Mean bias error", .spellings = "mbe|meanbiaserror", .problem = numbers},
    {.label = "Mean signed deviation",
     .spellings = "meansigneddeviation|meansignederror|signederror",
     .problem = numbers},
    {.label = "MPE", .spellings = "mpe|meanpercentageerror", .problem = numbers},
});

constexpr std::string_view ambiguousSpellings =
    "l1|l2|d2|f05|huber|hinge|fair|quantile|poisson|gamma|tweedie|gini|lift|bias|ks|ams|dor|gpr|ipa|bss|lsr|qsr|ssr|"
    "ari|ami|homogeneity|completeness|sae|nse|aic|bic|sep|press|asd|msd|bce|graf|fallout|pinball";

const std::unordered_map<std::string_view, const KnownMetric*>& bySpelling() {
    static const auto index = [] {
        std::unordered_map<std::string_view, const KnownMetric*> map;
        const auto add = [&](const KnownMetric& metric) {
            for (const std::string_view spelling : split(metric.spellings, '|')) {
                map.emplace(spelling, &metric);
            }
        };
        std::ranges::for_each(ranked, add);
        std::ranges::for_each(bestAtTarget, add);
        return map;
    }();
    return index;
}

} // namespace

const KnownMetric* entrySpelled(std::string_view spelling) {
    const auto found = bySpelling().find(spelling);
    return found == bySpelling().end() ? nullptr : found->second;
}

std::string_view idOf(const KnownMetric& entry) {
    return entry.spellings.substr(0, entry.spellings.find('|'));
}

bool isBestAtTarget(std::string_view id) {
    return std::ranges::any_of(bestAtTarget, [&](const KnownMetric& entry) { return idOf(entry) == id; });
}

bool isAmbiguousSpelling(std::string_view word) {
    return isOneOf(word, ambiguousSpellings);
}

} // namespace ncv::inline study
