#include "core/table/markup/latex_commands.h"

#include "core/base/text.h"

#include <map>

namespace ncv::inline table {

int skippedArguments(std::string_view command) {
    if (command == "specialrule" || command == "definecolor") {
        return 3;
    }
    if (isOneOf(command, "rule|resizebox|renewcommand|newcommand|setlength|addtolength|fontsize")) {
        return 2;
    }
    if (isOneOf(command,
                "cmidrule|cline|hhline|Xhline|label|ref|rowcolor|cellcolor|textcolor|color|colorbox|vspace|hspace|"
                "noalign|end|scalebox|raisebox|rotatebox|parbox|adjustbox|includegraphics|usepackage|"
                "documentclass|captionsetup|sisetup|linespread|SetCell")) {
        return 1;
    }
    return 0;
}

TextStyle styleOfCommand(std::string_view command) {
    if (command == "textsuperscript") {
        return TextStyle::Raised;
    }
    if (command == "textsubscript") {
        return TextStyle::Lowered;
    }
    if (isOneOf(command, "tnote|tmark|TblrNote|footnote|tablefootnote|footref|tablenotemark|cite|citep")) {
        return TextStyle::Footnote;
    }
    if (isOneOf(command, "sout|xout|st|cancel|bcancel|xcancel|deleted|DIFdel|DIFdelFL")) {
        return TextStyle::Struck;
    }
    return isOneOf(command, "phantom|hphantom|vphantom") ? TextStyle::Hidden : TextStyle::Plain;
}

bool isTableEnvironment(std::string_view name) {
    return isOneOf(name, "tabular|tabular*|tabularx|tabulary|longtable|tblr|array");
}

std::string_view symbolFor(std::string_view command) {
    static const std::map<std::string_view, std::string_view> symbols{{"pm", "±"},
                                                                      {"alpha", "α"},
                                                                      {"gamma", "γ"},
                                                                      {"lambda", "λ"},
                                                                      {"eta", "η"},
                                                                      {"sigma", "σ"},
                                                                      {"rho", "ρ"},
                                                                      {"mu", "μ"},
                                                                      {"times", "×"},
                                                                      {"texttimes", "×"},
                                                                      {"cdot", "·"},
                                                                      {"chi", "χ"},
                                                                      {"textpm", "±"},
                                                                      {"dagger", "†"},
                                                                      {"dag", "†"},
                                                                      {"textdagger", "†"},
                                                                      {"ddagger", "‡"},
                                                                      {"ddag", "‡"},
                                                                      {"textdaggerdbl", "‡"},
                                                                      {"ast", "*"},
                                                                      {"star", "*"},
                                                                      {"S", "§"},
                                                                      {"quad", " "},
                                                                      {"newline", " "},
                                                                      {"textminus", "-"},
                                                                      {"vdots", "⋮"},
                                                                      {"dots", "…"},
                                                                      {"ldots", "…"},
                                                                      {"cdots", "…"},
                                                                      {"textunderscore", "_"},
                                                                      {"textbackslash", "\\"},
                                                                      {"textasciitilde", "~"},
                                                                      {"textasciicircum", "^"},
                                                                      {"texttwosuperior", "²"}};
    const auto found = symbols.find(command);
    return found == symbols.end() ? "" : found->second;
}

} // namespace ncv::inline table
