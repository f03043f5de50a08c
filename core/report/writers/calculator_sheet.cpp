#include "core/report/writers/writers.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/report.h"
#include "core/report/review/final_model.h"
#include "core/report/writers/office_package.h"

#include <algorithm>
#include <map>
#include <vector>

namespace ncv::inline report {
namespace {

constexpr const char* sheetNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// By their places in `cellStyles`.
enum class CellStyle { Plain, Bold, Input, Share };

constexpr std::string_view cellStyles =
    R"(<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
    R"(<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>)"
    R"(<fill><patternFill patternType="solid"><fgColor rgb="FFD3E5F4"/></patternFill></fill></fills>)"
    R"(<borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf fontId="1" applyFont="1"/>)"
    R"(<xf fillId="2" applyFill="1" applyAlignment="1"><alignment horizontal="right"/></xf>)"
    R"(<xf numFmtId="10" fontId="1" applyNumberFormat="1" applyFont="1"/></cellXfs>)";

/// "A" for 0, "AA" for 26.
std::string lettersOf(std::size_t column) {
    constexpr std::size_t alphabet = 26;
    return cat(column < alphabet ? "" : lettersOf(column / alphabet - 1), static_cast<char>('A' + column % alphabet));
}

/// Written row by row. The user's text is never a formula.
class Sheet {
public:
    Sheet() {
        XmlElement widths = add(part_.root(), "cols");
        add(widths, "col", {{"min", "1"}, {"max", "1"}, {"width", "36"}, {"customWidth", "1"}});
        add(widths, "col", {{"min", "2"}, {"max", "8"}, {"width", "24"}, {"customWidth", "1"}});
        rows_ = add(part_.root(), "sheetData");
    }

    /// Counted from 1.
    std::size_t row() const { return count_; }

    Sheet& newRow() {
        row_ = add(rows_, "row", {{"r", cat(++count_)}});
        column_ = 0;
        return *this;
    }

    Sheet& text(const std::string& words, CellStyle style = CellStyle::Plain) {
        add(add(cell(style, "inlineStr"), "is"), "t", {}, words);
        return *this;
    }

    Sheet& number(double value, CellStyle style = CellStyle::Plain) {
        add(cell(style), "v", {}, exactText(value));
        return *this;
    }

    Sheet& formula(const std::string& text, CellStyle style = CellStyle::Plain) {
        add(cell(style), "f", {}, text);
        return *this;
    }

    /// Only one of the list may be typed into column B of this row.
    void restrictTo(const std::string& list) {
        addRule({{"type", "list"}, {"allowBlank", "1"}, {"showErrorMessage", "1"}, {"sqref", cat("B", row())}}, list);
    }

    /// The user is asked about anything in column B of this row that is no number, or lies as far out as a code does.
    void doubtBeyond(double median, double spread) {
        constexpr double codeInSds = 8;
        addRule({{"type", "custom"},
                 {"errorStyle", "warning"},
                 {"allowBlank", "1"},
                 {"showErrorMessage", "1"},
                 {"error", "This is no number, or far from those that the model was fitted on. Check the unit. If it "
                           "is missing, leave the cell empty."},
                 {"sqref", cat("B", row())}},
                cat("IF(ISNUMBER(B", row(), "),ABS(B", row(), "-(", exactText(median),
                    "))<=", exactText(codeInSds * spread), ",FALSE)"));
    }

    std::string xml() const { return part_.text(); }

private:
    void addRule(XmlAttributeList attributes, const std::string& formula) {
        rules_ = rules_ != nullptr ? rules_ : add(part_.root(), "dataValidations");
        add(add(rules_, "dataValidation", attributes), "formula1", {}, formula);
    }

    XmlElement cell(CellStyle style, const char* type = "n") {
        return add(row_, "c",
                   {{"r", cat(lettersOf(column_++), count_)}, {"s", cat(static_cast<int>(style))}, {"t", type}});
    }

    XmlPart part_{"worksheet", {{"xmlns", std::string(sheetNamespace)}}};
    XmlElement rows_ = nullptr;
    XmlElement row_ = nullptr;
    XmlElement rules_ = nullptr;
    std::size_t count_ = 0;
    std::size_t column_ = 0;
};

/// The sheet "Model" has a row for each predictor: its name, its category or median, its value, and its coefficients.
class Calculator {
public:
    Calculator(const Study& study, std::size_t model)
        : study_(study), run_(*study.run), model_(study.models[model].fitting->finalModel) {
        for (std::size_t index = 0; index < model_.terms.front().coefficients.size(); ++index) {
            places_[model_.terms.front().coefficients[index].column] = index;
        }
        front_.newRow().text(study.settings.title.empty() ? modelTitle(study, model)
                                                          : cat(study.settings.title, ": ", modelTitle(study, model)),
                             CellStyle::Bold);
        front_.newRow().text(cat("Fitted on ", counted(run_.rows, "row"), " by ", programAndVersion(),
                                 ". Change the shaded cells. An empty one counts as missing."));
        front_.newRow();
        front_.newRow().text("Column", CellStyle::Bold).text("Value", CellStyle::Bold);

        terms_.newRow()
            .text("Term", CellStyle::Bold)
            .text("Category or median", CellStyle::Bold)
            .text("Value", CellStyle::Bold);
        std::ranges::for_each(model_.terms, [&](const LinearTerms& own) {
            terms_.text(own.className.empty() ? "Coefficient" : own.className, CellStyle::Bold);
        });
        terms_.newRow().text("(intercept)").text("").number(1);
        std::ranges::for_each(model_.terms, [&](const LinearTerms& own) { terms_.number(own.intercept); });
        std::ranges::for_each(run_.codings, [&](const ColumnCoding& coding) { addColumn(coding); });
        addResults();
    }

    std::string front() const { return front_.xml(); }
    std::string terms() const { return terms_.xml(); }

private:
    double coefficientOf(const LinearTerms& terms, const std::string& predictor) const {
        const auto place = places_.find(predictor);
        return place == places_.end() || place->second >= terms.coefficients.size()
                   ? 0
                   : terms.coefficients[place->second].value;
    }

    void addCoefficients(const std::string& predictor) {
        std::ranges::for_each(model_.terms,
                              [&](const LinearTerms& own) { terms_.number(coefficientOf(own, predictor)); });
    }

    void addColumn(const ColumnCoding& coding) {
        const auto isUsed = [&](const std::string& predictor) {
            return std::ranges::any_of(model_.terms,
                                       [&](const LinearTerms& own) { return coefficientOf(own, predictor) != 0; });
        };
        const auto predictorOf = [&](const std::string& level) { return cat(coding.name, "=", level); };
        if (coding.levels.empty() ? !isUsed(coding.name) : std::ranges::none_of(coding.levels, isUsed, predictorOf)) {
            return;
        }

        front_.newRow().text(coding.type == ColumnType::Date ? cat(coding.name, " (days since 1970)") : coding.name);
        const std::string input = cat("Calculator!$B$", front_.row());
        if (coding.levels.empty()) {
            front_.number(coding.median, CellStyle::Input).doubtBeyond(coding.median, coding.spread);
            front_.text(cat(" Median ", roundedText(coding.median, 3), ", SD ", roundedText(coding.spread, 2)));
            terms_.newRow().text(coding.name).number(coding.median);
            terms_.formula(cat("IF(", input, R"(="",B)", terms_.row(), ",", input, "*1)"));
            addCoefficients(coding.name);
            return;
        }
        front_.text(coding.levels.front(), CellStyle::Input)
            .restrictTo(cat("Model!$B$", terms_.row() + 1, ":$B$", terms_.row() + coding.levels.size()));
        for (const std::string& level : coding.levels) {
            // A spreadsheet's list takes any capitals, so they count only where they tell two categories apart.
            const std::string_view spelling =
                std::ranges::count(coding.levels, caseFolded(level), caseFolded) > 1 ? "TRIM" : "LOWER";
            terms_.newRow().text(predictorOf(level)).text(level);
            terms_.formula(cat("IF(EXACT(", spelling, "(IF(", input, R"(="",")", missingLevel, R"(",)", input, ")),",
                               spelling, "(B", terms_.row(), ")),1,0)"));
            addCoefficients(predictorOf(level));
        }
    }

    void addResults() {
        constexpr std::size_t firstCoefficients = 3;
        const std::size_t last = terms_.row();
        terms_.newRow().text("Score", CellStyle::Bold).text("").text("");
        std::vector<std::string> scores;
        for (std::size_t output = 0; output < model_.terms.size(); ++output) {
            const std::string column = lettersOf(firstCoefficients + output);
            terms_.formula(cat("SUMPRODUCT(C2:C", last, ",", column, "2:", column, last, ")"), CellStyle::Bold);
            scores.push_back(cat("Model!", column, last + 1));
        }

        front_.newRow();
        const Outcome& outcome = run_.outcome;
        if (outcome.isNumbers()) {
            front_.newRow()
                .text(cat("Predicted ", run_.roles().target), CellStyle::Bold)
                .formula(scores.front(), CellStyle::Bold);
        } else if (outcome.isTimes()) {
            const double horizon = horizonOf(study_);
            front_.newRow().text(cat("Risk of the event by ", run_.roles().target, " ", exactText(horizon)),
                                 CellStyle::Bold);
            front_.formula(cat("1-EXP(-", exactText(model_.baseline.at(horizon)), "*EXP(", scores.front(), "))"),
                           CellStyle::Share);
        } else if (scores.size() == 1) {
            front_.newRow()
                .text(cat("Risk that ", run_.roles().target, " is ", outcome.positive()), CellStyle::Bold)
                .formula(cat("1/(1+EXP(-", scores.front(), "))"), CellStyle::Share);
        }
        for (std::size_t output = 0; scores.size() > 1 && output < scores.size(); ++output) {
            front_.newRow().text(cat("Probability of ", model_.terms[output].className), CellStyle::Bold);
            front_.formula(cat("1/SUMPRODUCT(EXP(", scores.front(), ":",
                               lettersOf(firstCoefficients + scores.size() - 1), last + 1, "-", scores[output], "))"),
                           CellStyle::Share);
        }
    }

    const Study& study_;
    const RunRecord& run_;
    const FinalModel& model_;
    std::map<std::string, std::size_t> places_; ///< Of each predictor among the coefficients.
    Sheet front_;
    Sheet terms_;
};

} // namespace

Result<std::string> toCalculatorSheet(const Study& study, std::size_t model) {
    if (study.run->codings.empty()) {
        return Diagnostic::refusal(
            "older_run", "The study is from an earlier version, which did not record how its columns were coded.",
            {"Run its plan again."});
    }

    const Calculator calculator(study, model);
    const auto ofDocument = [](std::string_view kind) { return cat("officeDocument/2006/relationships/", kind); };
    const auto typeOf = [](std::string_view part, std::string_view kind) {
        return cat(R"(<Override PartName="/xl/)", part,
                   R"(.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.)", kind,
                   R"(+xml"/>)");
    };
    return attempt([&] {
        return zipped(
            {{"[Content_Types].xml",
              cat(xmlDeclaration, R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)",
                  R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)",
                  typeOf("workbook", "sheet.main"), typeOf("styles", "styles"),
                  typeOf("worksheets/sheet1", "worksheet"), typeOf("worksheets/sheet2", "worksheet"), "</Types>")},
             {"_rels/.rels", relationships(relationship("workbook", ofDocument("officeDocument"), "xl/workbook.xml"))},
             {"xl/workbook.xml",
              cat(xmlDeclaration, R"(<workbook xmlns=")", sheetNamespace,
                  R"(" xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships">)",
                  R"(<sheets><sheet name="Calculator" sheetId="1" r:id="front"/><sheet name="Model" sheetId="2" r:id="terms"/></sheets>)",
                  R"(<calcPr fullCalcOnLoad="1"/></workbook>)")},
             {"xl/_rels/workbook.xml.rels",
              relationships(cat(relationship("front", ofDocument("worksheet"), "worksheets/sheet1.xml"),
                                relationship("terms", ofDocument("worksheet"), "worksheets/sheet2.xml"),
                                relationship("styles", ofDocument("styles"), "styles.xml")))},
             {"xl/styles.xml",
              cat(xmlDeclaration, R"(<styleSheet xmlns=")", sheetNamespace, R"(">)", cellStyles, "</styleSheet>")},
             {"xl/worksheets/sheet1.xml", calculator.front()},
             {"xl/worksheets/sheet2.xml", calculator.terms()}});
    });
}

} // namespace ncv::inline report
