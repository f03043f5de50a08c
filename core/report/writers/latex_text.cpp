#include "core/report/writers/latex_text.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <fmt/format.h>

#include <array>
#include <map>

namespace ncv {
namespace {

const std::map<char32_t, std::string_view>& replacements() {
    static const std::map<char32_t, std::string_view> table{{'\\', "\\textbackslash{}"},
                                                            {'^', "\\textasciicircum{}"},
                                                            {'~', "\\textasciitilde{}"},
                                                            {'<', "\\textless{}"},
                                                            {'>', "\\textgreater{}"},
                                                            {'|', "\\textbar{}"},
                                                            {'[', "{[}"},
                                                            {']', "{]}"},
                                                            {'*', "{*}"},
                                                            {'`', "\\textasciigrave{}"},
                                                            {'"', "\\texttt{\"}"},
                                                            {'\'', "\\textquotesingle{}"},
                                                            {U'−', "$-$"},
                                                            {U'±', "$\\pm$"},
                                                            {U'×', "$\\times$"},
                                                            {U'√', "$\\surd$"},
                                                            {U'≤', "$\\leq$"},
                                                            {U'≥', "$\\geq$"},
                                                            {U'≈', "$\\approx$"},
                                                            {U'∞', "$\\infty$"},
                                                            {U'→', "$\\rightarrow$"},
                                                            {U'²', "\\textsuperscript{2}"},
                                                            {U'³', "\\textsuperscript{3}"},
                                                            {U'₁', "\\textsubscript{1}"},
                                                            {U'₂', "\\textsubscript{2}"},
                                                            {U'–', "--"},
                                                            {U'—', "---"},
                                                            {U'’', "'"},
                                                            {U'‘', "`"},
                                                            {U'“', "``"},
                                                            {U'”', "''"},
                                                            {U'…', "\\dots{}"},
                                                            {U'€', "\\texteuro{}"},
                                                            {U'\u00A0', "~"},
                                                            {U'Γ', "$\\Gamma$"},
                                                            {U'Δ', "$\\Delta$"},
                                                            {U'Θ', "$\\Theta$"},
                                                            {U'Λ', "$\\Lambda$"},
                                                            {U'Π', "$\\Pi$"},
                                                            {U'Σ', "$\\Sigma$"},
                                                            {U'Φ', "$\\Phi$"},
                                                            {U'Ψ', "$\\Psi$"},
                                                            {U'Ω', "$\\Omega$"},
                                                            {U'ο', "o"}};
    return table;
}

/// From α to ω.
constexpr std::array<std::string_view, 25> greek{"alpha",  "beta", "gamma", "delta",    "varepsilon", "zeta", "eta",
                                                 "theta",  "iota", "kappa", "lambda",   "mu",         "nu",   "xi",
                                                 "",       "pi",   "rho",   "varsigma", "sigma",      "tau",  "upsilon",
                                                 "varphi", "chi",  "psi",   "omega"};

/// The Latin letters that LaTeX composes under any font encoding.
bool isComposable(char32_t c) {
    constexpr std::u32string_view exceptions = U"«»ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
    return c >= U'¡' && c <= U'ž' && exceptions.find(c) == std::u32string_view::npos;
}

std::string latexCharacter(const Character& character) {
    const auto [c, bytes] = character;
    if (const auto found = replacements().find(c); found != replacements().end()) {
        return std::string(found->second);
    }
    if (c < ' ' || c == 0x7F) {
        return " ";
    }
    if (contains("_%&#${}", bytes.front())) {
        return cat("\\", bytes);
    }
    if (c < 0x80 || isComposable(c)) {
        return std::string(bytes);
    }
    if (c >= U'α' && c <= U'ω') {
        return cat("$\\", greek.at(c - U'α'), "$");
    }
    return fmt::format("{{[}}U+{:04X}{{]}}", static_cast<unsigned>(c));
}

} // namespace

std::string latexText(std::string_view text) {
    std::string latex;
    for (const Character& character : charactersOf(text)) {
        // Two hyphens would become a dash.
        if (character.code == '-' && latex.ends_with('-')) {
            latex += "{}";
        }
        latex += latexCharacter(character);
    }
    return latex;
}

} // namespace ncv
