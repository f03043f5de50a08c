#pragma once

#include <string_view>

namespace ncv {

// The works that the methods text cites.
namespace references {

constexpr std::string_view varma = "Varma S, Simon R (2006). Bias in error estimation when using cross-validation for "
                                   "model selection. BMC Bioinformatics 7:91.";
constexpr std::string_view nadeau =
    "Nadeau C, Bengio Y (2003). Inference for the generalization error. Machine Learning 52:239–281.";
constexpr std::string_view bouckaert = "Bouckaert RR, Frank E (2004). Evaluating the replicability of significance "
                                       "tests for comparing learning algorithms. PAKDD 2004, LNCS 3056:3–12.";
constexpr std::string_view wilson = "Wilson EB (1927). Probable inference, the law of succession, and statistical "
                                    "inference. Journal of the American Statistical Association 22:209–212.";
constexpr std::string_view bengio = "Bengio Y, Grandvalet Y (2004). No unbiased estimator of the variance of K-fold "
                                    "cross-validation. Journal of Machine Learning Research 5:1089–1105.";
constexpr std::string_view bayle = "Bayle P, Bayle A, Janson L, Mackey L (2020). Cross-validation confidence intervals "
                                   "for test error. NeurIPS 33:16339–16350.";
constexpr std::string_view delong =
    "DeLong ER, DeLong DM, Clarke-Pearson DL (1988). Comparing the areas under two or more correlated receiver "
    "operating characteristic curves: a nonparametric approach. Biometrics 44:837–845.";
constexpr std::string_view demsar = "Demšar J (2006). Statistical comparisons of classifiers over multiple data sets. "
                                    "Journal of Machine Learning Research 7:1–30.";
constexpr std::string_view benavoli =
    "Benavoli A, Corani G, Mangili F (2016). Should we really use post-hoc tests based on "
    "mean-ranks? Journal of Machine Learning Research 17(5):1–10.";
constexpr std::string_view iman = "Iman RL, Davenport JM (1980). Approximations of the critical region of the Friedman "
                                  "statistic. Communications in Statistics – Theory and Methods 9:571–595.";
constexpr std::string_view holm = "Holm S (1979). A simple sequentially rejective multiple test procedure. "
                                  "Scandinavian Journal of Statistics 6:65–70.";

} // namespace references

} // namespace ncv
