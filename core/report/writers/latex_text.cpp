#include "core/report/writers/latex_text.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

namespace ncv::inline report {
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

/// The characters beyond ASCII that pdflatex takes as they are, by trial with TeX Live 2022.
bool isKnownToLatex(char32_t c) {
    constexpr std::u32string_view unknownLetters = U"ĦħĸĿŀŉŦŧſ";
    constexpr std::u32string_view further = U"ƒȘșȚțȷẞ‐‑‒―‖‚„†‡•‰‱‹›※⁄₡₤₦₩₫₱℃№℠™←↑↓";
    if (c >= U'¡' && c <= U'ſ') {
        return unknownLetters.find(c) == std::u32string_view::npos;
    }
    return further.find(c) != std::u32string_view::npos;
}

/// A Latin letter built from its accents, as Vietnamese needs. Absent if LaTeX lacks the letter or one of them.
std::optional<std::string> builtFromAccents(std::string_view letter) {
    static const std::map<char32_t, char> commands{
        {0x300, '`'}, {0x301, '\''}, {0x302, '^'}, {0x303, '~'}, {0x304, '='}, {0x306, 'u'}, {0x307, '.'}, {0x308, '"'},
        {0x30A, 'r'}, {0x30B, 'H'},  {0x30C, 'v'}, {0x323, 'd'}, {0x327, 'c'}, {0x328, 'k'}, {0x331, 'b'}};
    const std::string parts = decomposed(letter);
    if (!isLetter(parts.front())) {
        return std::nullopt;
    }

    // An accent below goes on last, since TeX puts one above only on a single character.
    std::string latex = parts.substr(0, 1);
    std::string below;
    for (const Character& accent : charactersOf(std::string_view(parts).substr(1))) {
        const auto command = commands.find(accent.code);
        if (command == commands.end()) {
            return std::nullopt;
        }
        if (contains("dckb", command->second)) {
            below = cat('\\', command->second);
        } else {
            latex = cat('\\', command->second, '{', latex, '}');
        }
    }
    return below.empty() ? latex : cat(below, '{', latex, '}');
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
    if (c < 0x80 || isKnownToLatex(c)) {
        return std::string(bytes);
    }
    if (auto letter = builtFromAccents(bytes)) {
        return std::move(*letter);
    }
    if (c >= U'α' && c <= U'ω') {
        return cat("$\\", greek.at(c - U'α'), "$");
    }
    return fmt::format("{{[}}U+{:04X}{{]}}", static_cast<unsigned>(c));
}

} // namespace

std::string latexText(std::string_view text) {
    std::string latex;
    // Some systems give an accent apart from its letter, which pdflatex refuses.
    const std::string wholeLetters = composed(text);
    for (const Character& character : charactersOf(wholeLetters)) {
        // Two hyphens would become a dash.
        if (character.code == '-' && latex.ends_with('-')) {
            latex += "{}";
        }
        latex += latexCharacter(character);
    }
    return latex;
}

bool needsT1Encoding(std::string_view latex) {
    constexpr std::u32string_view onlyInT1 = U"«»‹›‚„ÐðÞþĄąĐđĘęĮįŊŋŲų";
    const auto isOnlyInT1 = [&](const Character& c) { return onlyInT1.find(c.code) != std::u32string_view::npos; };
    return contains(latex, "\\k{") || std::ranges::any_of(charactersOf(latex), isOnlyInT1);
}

} // namespace ncv::inline report
