#pragma once

#include "core/base/omission.h"
#include "core/import/names/vocabulary.h"

#include <array>
#include <string_view>
#include <utility>

// The words by which columns are known, in lower case and between bars. To teach a new spelling, add it here.
namespace ncv::inline import::words {

struct TopicEntry {
    Topic topic;
    std::string_view spellings;
};

/// Whole names, without their separators and without a closing "id", "name", "number" or the like.
constexpr auto wholeNames = std::to_array<TopicEntry>({
    {Topic::Index, "index|idx|unnamed0|unnamed01|level0|row|rownames|rowname|nr|no|x1"},
    {Topic::Fold,
     "fold|folds|outerfold|foldouter|cvfold|outercvfold|testfold|valfold|validationfold|kfold|split|outersplit|cvsplit|"
     "resample|outerloop|outeriter|outeriteration|outercv|pli|pliegue|faltung"},
    {Topic::Counter, "iter|iteration|run|id|id2|round|trial|number|i|step|partition|loop|experiment"},
    {Topic::Site,
     "site|center|centre|hospital|location|subject|patient|participant|group|season|year|region|batch|study|"
     "cluster|country|session|heldout|leftout|holdoutgroup"},
    {Topic::Repeat,
     "repeat|repeats|rep|repetition|replicate|replication|seed|randomseed|randomstate|outerrepeat|outerrep|outerseed|"
     "cvrepeat|cvseed|splitseed"},
    {Topic::Model,
     "model|models|algorithm|algo|estimator|family|modelfamily|candidate|learner|setup|classifier|clf|regressor|"
     "method|framework|system|pipeline|wflow|workflow|tuning|architecture|arch|approach|variant|name|modeltype|modell|"
     "modelo|"
     "modèle"},
    {Topic::DataSet,
     "dataset|datasets|data|task|target|outcome|endpoint|cohort|scheme|cvscheme|cvfolds|problem|benchmark|corpus|"
     "database|datensatz"},
    {Topic::MetricName, "metric|metrics|measure|scoring|scorer|variable"},
    {Topic::Size, "n|size|total|nobs|count"},
    {Topic::Params,
     "bestmodel|bestestimator|selectedmodel|chosenmodel|winner|bestpipeline|besttune|settings|bestsettings"},
    {Topic::SearchOnly, "datetimestart|datetimecomplete|batchnr"},
    {Topic::InnerOnly, "learnerparamvals|xdomain"},
    {Topic::Other,
     "resampling|support|correct|tp|tn|fp|fn|truepositive|truenegative|falsepositive|falsenegative|components|"
     "nsamples|nfeatures|state|status|notes|note|comment|comments|splits|warnings|errors|direction|innerfold|"
     "innersplit|cm|confusionmatrix|prevalence|pvalue|diff|difference|δ|cpu|gpu|mem|ram"},
});

/// May follow a whole name without changing its topic, as in "fold_id".
constexpr std::string_view closingWords = "id|ids|idx|index|name|no|nr|num|number|label";

constexpr std::string_view durations =
    "time|times|timetrain|timepredict|timeboth|runtime|elapsed|duration|latency|seconds|secs|sec|ms|minutes";

/// One of these words settles a name, whatever else it holds.
constexpr auto decisiveWords = std::to_array<TopicEntry>({
    {Topic::Other, durations},
    {Topic::Other, "memory|timestamp|date|datetime|gap|optimism|overfit|overfitting|sha256|sha|md5|hash|uhash|"
                   "uuid|path|file|threshold|epoch|epochs|prediction|predictions|indices|nonnested|non|unnested"},
    {Topic::SearchOnly, "rank"},
    {Topic::Spread, "std|sd|stdev|stddev|stderr|se|sem|ci|ci95|var|deviation|lower|upper|iqr"},
});

struct PartEntry {
    Part part;
    std::string_view spellings;
};

/// The first that occurs wins: "inner test folds" is inner, and "Outer Validation Score" is outer.
constexpr auto parts = std::to_array<PartEntry>({
    {Part::Inner, "inner|est|tuning|tune|search|gridsearch|grid|selection|internal"},
    {Part::Train, "train|training|trainset|apparent|resubstitution|insample|fit"},
    {Part::Outer, "outer|nested|external"},
    {Part::Test, "test|testing|testset|holdout|heldout|held|hold|unseen|oos"},
    {Part::Validation, "val|valid|validation|dev|eval|evaluate|evaluation"},
    {Part::CrossValidation, "cv|oof|crossval|cross"},
});

constexpr std::string_view score = "score|scores|value|values|estimate|result|results|performance|perf|metric|metrics";
constexpr std::string_view best = "best|selected|chosen|optimal|opt|optimum";
constexpr std::string_view mean = "mean|avg|average|median";
/// These say what took the time or the memory.
constexpr std::string_view sideWords =
    "model|predict|inference|wall|cpu|gpu|refit|peak|kb|mb|gb|took|second|steps|usage";
/// These add nothing to the name of a score.
constexpr std::string_view filler =
    "of|on|the|set|fold|folds|per|each|out|loop|split|data|scorer|final|for|by|all|is|in|across|report";
constexpr std::string_view allParams =
    "params|parameters|hyperparameters|hyperparams|hparams|hps|cfg|config|configuration";
constexpr std::string_view oneParam = "param|parameter|hyperparameter|hyperparam|hp|hyper";
constexpr std::string_view count =
    "n|size|sizes|count|samples|rows|num|number|len|length|obs|observations|cases|instances|examples|patients";
/// Names of metrics that are too short to be told by the name alone.
constexpr std::string_view shortMetrics = "r|rho|se|sn|sp|sen|spe|pre|rec|ci|ba|gm";

/// What is counted in the names of hyperparameters, such as "n_layers", rather than in the data.
constexpr std::string_view tunedCounts = "layers|units|hidden|neurons|nodes|filters|heads|trees|estimators|neighbors|"
                                         "neighbours|components|leaves|clusters|factors|topics|bins";

/// These belong to a metric's name: "F1_macro" is not a model called macro.
constexpr std::string_view qualifiers =
    "neg|negative|macro|micro|weighted|binary|ovr|ovo|samples|classif|regr|surv|class|top|adj|"
    "adjusted|d2|skill|log|pos|positive|trad|multiclass|at|k";

/// One of these makes a label that of a summary row.
constexpr std::string_view summaries =
    "mean|means|average|avg|median|sd|std|stdev|stddev|standard|se|sem|stderr|variance|var|min|max|"
    "minimum|maximum|sum|total|overall|summary|ci|range|count|pooled|all|oof|aggregate|μ|σ|mittelwert|"
    "mittel|durchschnitt|standardabweichung|summe|gesamt|moyenne|media|promedio|média|平均|平均值|均值|标准差|標準差|"
    "標準偏差|평균|표준편차";
/// These may go with a word of `summaries`, but are no summary alone: "Std. dev.", "Grand mean".
constexpr std::string_view summaryTails =
    "dev|deviation|error|err|lower|upper|low|high|95|weighted|across|over|and|plus|minus|±|n|grand|macro";
constexpr std::string_view unitsAndTypes =
    "%|percent|fraction|proportion|ratio|unitless|dimensionless|units|unit|s|sec|seconds|ms|min|"
    "rows|samples|count|n|#|text|a.u.|---|str|bool|cat|i8|i16|i32|i64|u8|u16|u32|u64|f32|f64|object";

constexpr std::string_view hyperparameters =
    "c|alpha|lambda|gamma|eta|k|cp|mtry|sigma|cost|penalty|mixture|degree|kernel|epsilon|nu|lr|dropout|momentum|trees|"
    "ntree|nrounds|subsample|shrinkage|decay|solver|criterion|activation|optimizer|weights|depth|maxdepth|treedepth|"
    "learningrate|learnrate|nestimators|nneighbors|neighbors|ncomponents|ncomp|minsamplesleaf|minsamplessplit|"
    "maxfeatures|minchildweight|colsamplebytree|l1ratio|numleaves|regalpha|reglambda|batchsize|weightdecay|"
    "hiddenlayersizes|classweight|minn|minsplit|loss|costcomplexity|maxiter|numtrees|minnodesize";

/// One of these in a name, with or without a number after it, shows it to be a model's.
constexpr std::string_view learners =
    "model|baseline|base|dummy|null|naive|ours|proposed|ensemble|stack|stacking|voting|linear|logistic|logit|logreg|lr|"
    "lm|glm|glmnet|gam|ols|ridge|lasso|elastic|enet|elasticnet|pls|lda|qda|cox|svm|svc|svr|knn|nb|bayes|tree|dt|cart|"
    "forest|rf|ranger|et|boost|boosting|gb|gbm|gbdt|xgb|xgboost|lgb|lgbm|lightgbm|catboost|ada|adaboost|gp|nn|net|ann|"
    "dnn|mlp|cnn|rnn|lstm|gru|gnn|gcn|bert|transformer|resnet|vgg|unet|vit|arima";

/// One of these starts the name of a well-known data set. Words that could as well name a site or a model are left out.
constexpr std::string_view dataSets =
    "abalone|adiac|adult|ailerons|airfoil|airlines|ames|anneal|arcene|arrhythmia|audiology|australian|autos|balance|"
    "banana|bank|banknote|blood|boston|breast|bupa|caltech|car|cifar|cleveland|cmc|coco|cola|colic|concrete|connect|"
    "cora|covertype|covtype|credit|crx|dermatology|diabetes|digits|dna|ecoli|electricity|fashion|fmnist|gisette|glass|"
    "haberman|heart|hepatitis|higgs|housing|hypothyroid|imagenet|imdb|ionosphere|iris|isolet|kc|kdd|kin|kr|letter|"
    "lymph|lymphography|madelon|magic|mfeat|mnist|mnli|monk|monks|mrpc|mushroom|musk|nursery|optdigits|page|parkinsons|"
    "pendigits|penguins|phoneme|pima|pubmed|citeseer|qnli|qqp|reuters|rte|satimage|seeds|segment|shuttle|sick|sonar|"
    "soybean|spam|spambase|spect|splice|squad|sst|stl|svhn|thyroid|tic|titanic|usps|vehicle|vote|vowel|waveform|wdbc|"
    "wine|wisconsin|wpbc|yacht|yeast|zoo";

/// One of these makes a row or a column a tally over the data sets, as "Avg. rank" and "Wins" are.
constexpr std::string_view tallies =
    "rank|ranks|ranking|win|wins|won|ties|losses|wtl|friedman|wilcoxon|pvalue|improvement";

/// The keys of a tree under which its scores are only gathered.
constexpr std::string_view containers =
    "details|detail|detailed|statistics|stats|runs|models|methods|classifiers|experiments|experiment|records|outputs|"
    "splits|list|raw|individual|entries|items|rows|wise|evaluations|datasets|seeds|repeats";

/// Whole names, without their separators, of things that stand beside the folds and are no scores of theirs.
constexpr auto sideNames = std::to_array<std::pair<OmissionReason, std::string_view>>({
    {OmissionReason::Setting, "args|arguments|settings|options|meta|metadata|schema|paramgrid|grid|searchspace|env|"
                              "environment|versions|version|seeds|seed|randomstate|estimator|estimators|testsize"},
    {OmissionReason::Progress, "history|histories|traininghistory|epochs|curves|learningcurve|losshistory|log|trials|"
                               "innerresults|innerfolds"},
    {OmissionReason::PerClass, "classificationreport|classificationreports|classreport|report|reports|classes|"
                               "classweights|classdistribution"},
    {OmissionReason::NotAScore, "confusionmatrices|featureimportance|featureimportances|importances|coef|coefs|"
                                "coefficients|ytrue|ypred|yprob|yproba|yscore|probabilities|probs|preds|fpr|tpr|"
                                "thresholds|cutoffs|roccurve|started|finished"},
});

/// The words before a counter in a log, by what it counts. `logCounters` may count folds, repeats or steps.
constexpr std::string_view logFolds = "fold|split|outer|kfold|outerfold|resample";
constexpr std::string_view logRepeats = "rep|repeat|repetition|seed";
constexpr std::string_view logEpochs = "epoch|epochs|ep|epoche";
constexpr std::string_view logSteps = "step|batch|minibatch|inner";
constexpr std::string_view logCounters = "iter|iteration|i|it|run|trial|round|cv|loop|experiment";
/// The counters that take their number without a space, as in "fold3".
constexpr std::string_view gluedCounters = "fold|split|rep|repeat|seed|epoch|ep|step|iter";
/// After one of these, a counter's word counts nothing: "best epoch 12", "n_fold: 5".
constexpr std::string_view beforeNoCounter = "best|worst|at|n|num|per|max|total|stopping|stopped|selected";
constexpr std::string_view perFold = "per-fold|per fold|per_fold|by fold|Per-fold|Per fold";

/// These lead from a score's name to its value: "hit rate came to 0.76".
constexpr std::string_view linkingWords = "to|at|of|is|was|were|came|got|reached|scored|about|now|ended|up";

/// These stand before the number of a fold or a repeat: "Fold 3", "rep_2".
constexpr std::string_view foldCounters = "fold|split|f";
constexpr std::string_view repeatCounters = "rep|repeat|repetition|r|run|seed";

} // namespace ncv::inline import::words
