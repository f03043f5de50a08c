#pragma once

#include <array>
#include <string_view>

// All that is particular to one tool's log. To teach a new one, add its line here: the sample is its test.

namespace ncv::inline import {

enum class ToolLineKind {
    Progress,  ///< Says nothing of a fold's score
    Search,    ///< A candidate of a search for hyperparameters
    Round,     ///< The first group is the number of a boosting round, and the rest is read as any line is
    BestRound, ///< The next round is the one that early stopping chose
    PerClass,
    Crash,  ///< The program died. The indented lines below tell where
    Remark, ///< Describes a print
    Values  ///< Each group is a value
};

struct ToolLine {
    ToolLineKind kind;
    std::string_view pattern; ///< For RE2. "#" is any number, and a logger's prefix is gone.
    std::string_view sample;
    std::string_view labels = {}; ///< Of the values, between bars.
};

/// The first that matches holds.
constexpr auto toolLines = std::to_array<ToolLine>({
    // scikit-learn
    {ToolLineKind::Search, R"(^\[CV #/#[^\]]*\] (END|START))", "[CV 1/5] END ....C=1;, score=0.770 total time=   0.6s"},
    {ToolLineKind::Search, R"(^\[CV\] .*\w=.*, score=)", "[CV] ..... C=1, score=0.770, total=   0.6s"},
    {ToolLineKind::Progress, R"(^Fitting # folds for each|^\[Parallel\()",
     "[Parallel(n_jobs=1)]: Done 5 | elapsed: 0.9s"},
    {ToolLineKind::Progress, R"(^\s*precision\s+recall\s+f1-score)", "   precision    recall  f1-score   support"},
    {ToolLineKind::Values, R"(^\s*accuracy\s+(#)\s+(#)\s*$)", "    accuracy      0.90     40", "accuracy|n"},
    {ToolLineKind::Values, R"(^\s*macro avg\s+(#)\s+(#)\s+(#)\s+#\s*$)", "   macro avg  0.91  0.90  0.90  40",
     "precision_macro|recall_macro|f1_macro"},
    {ToolLineKind::Values, R"(^\s*(?:weighted avg|avg / total)\s+(#)\s+(#)\s+(#)\s+#\s*$)",
     "weighted avg  0.91  0.90  0.90  40", "precision_weighted|recall_weighted|f1_weighted"},
    {ToolLineKind::PerClass, R"(^\s*\S.*?(\s\s+\x02){3}\s\s+#\s*$|^\s*(?i:class) (#|\w+):.*[=:])",
     "   oak   0.91   0.90   0.90   20"},
    // pandas
    {ToolLineKind::Remark, R"(^(Name: .*, )?(Length: #, )?dtype: )", "Name: proportion, dtype: float64"},
    // Python, R, a shell and Slurm
    {ToolLineKind::Crash, R"(^Traceback \(most recent call|^KeyboardInterrupt)", "Traceback (most recent call last):"},
    {ToolLineKind::Crash, R"(^[\w.]+(Error|Exception): ('|[A-Za-z][^\x01\x02=:]{12}))",
     "RuntimeError: CUDA out of memory"},
    {ToolLineKind::Crash, R"(^(Killed|Aborted|Segmentation fault|Execution halted)\b|^slurmstepd\S*: error)", "Killed"},
    // Optuna
    {ToolLineKind::Search, R"(^Trial # (finished|pruned|failed))",
     "[I 2024-03-01 10:02:03,456] Trial 0 finished with value: 0.79"},
    // LightGBM, XGBoost and CatBoost
    {ToolLineKind::Progress, R"(^\[LightGBM\])", "[LightGBM] [Info] Start training from score 0.75"},
    {ToolLineKind::BestRound, R"((?i)best iteration( is)?:\s*$)", "Early stopping, best iteration is:"},
    {ToolLineKind::Round, R"(^\[(\x01)\]\s+[A-Za-z])", "[100]\ttraining's l2: 2.5442\tvalid_1's l2: 2.7907"},
    {ToolLineKind::Round, R"(^(\x01):\s+learn:)", "0:\tlearn: 0.69\ttest: 0.68\tbest: 0.68 (0)"},
    // Keras, the EarlyStopping class of PyTorch tutorials, and tqdm
    {ToolLineKind::Progress, R"(\b(improved from|did not improve|decreased \())",
     "Epoch 2: val_loss improved from 0.71 to 0.65, saving model"},
    {ToolLineKind::Progress, R"(#%\|.*\| #/#)", "100%|##########| 5/5 [00:04<00:00,  1.12it/s]"},
});

/// What LightGBM, XGBoost and mlr glue to the name of a score. It is replaced by the first group and a space.
constexpr std::string_view toolLabelSuffix = R"(\b(valid|validation|training|test|train)(?:_\d+)?(?:'s |-|\.mean$))";

} // namespace ncv::inline import
