#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/import_study.h"
#include "core/study/study.h"
#include "tests/core/property.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

using Row = std::vector<std::string>;
using Rows = std::vector<Row>;

std::string lines(const Rows& rows, std::string_view start, std::string_view between, std::string_view end) {
    std::string text;
    for (const Row& row : rows) {
        text += cat(start, join(row, between), end, "\n");
    }
    return text;
}

template <typename Change>
Rows withCells(Rows rows, Change change) {
    for (Row& row : rows) {
        std::ranges::transform(row, row.begin(), change);
    }
    return rows;
}

std::string delimited(const Rows& rows) {
    const std::string delimiter(1, ",;\t"[between(0, 2)]);
    const bool commas = between(0, 1) == 1;
    const bool quoteAll = between(0, 1) == 1;
    const Rows cells = withCells(rows, [&](std::string cell) {
        cell = commas && looksNumeric(cell) ? replaceAll(cell, ".", ",") : cell;
        return quoteAll || contains(cell, delimiter) ? cat('"', cell, '"') : cell;
    });
    const std::string footer = between(0, 1) == 1 ? cat("\n", delimiter, "Mean", delimiter, "1\n") : "";
    return cat(between(0, 1) == 1 ? "Results of 2024\n\n" : "", lines(cells, "", delimiter, ""), footer);
}

std::string printed(const Rows& rows) {
    const bool right = between(0, 1) == 1;
    return lines(withCells(rows,
                           [&](const std::string& cell) {
                               const std::string padding(18 - cell.size(), ' ');
                               return right ? padding + cell : cell + padding;
                           }),
                 "", "  ", "");
}

/// A line for each row, with every value after its column's name.
std::string labelled(const Rows& rows, std::string_view quote, std::string_view mark, std::string_view open,
                     std::string_view close) {
    Rows records;
    for (const Row& row : std::span(rows).subspan(1)) {
        Row& record = records.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string_view around = looksNumeric(row[column]) ? "" : quote;
            record.push_back(cat(quote, rows[0][column], quote, mark, around, row[column], around));
        }
    }
    return lines(records, open, quote.empty() ? " | " : ", ", close);
}

std::string written(Rows rows) {
    switch (between(0, 9)) {
    case 0:
        return printed(rows);
    case 1:
        rows.insert(rows.begin() + 1, Row(rows[0].size(), "---"));
        return cat("```\n", lines(rows, "| ", " | ", " |"), "```\n");
    case 2:
        return cat("<table>", lines(rows, "<tr><td>", "</td><td>", "</td></tr>"), "</table>");
    case 3:
        return cat("\\begin{tabular}{llll}\n\\hline\n", replaceAll(lines(rows, "", " & ", " \\\\"), "_", "\\_"),
                   "\\end{tabular}");
    case 4:
        return labelled(rows, "\"", ": ", "{", "}");
    case 5:
        return cat("[", labelled(rows, "'", ": ", "{", "},"), "]");
    case 6:
        return labelled(rows, "", ": ", "", "");
    default:
        return delimited(rows);
    }
}

std::string encoded(const std::string& text) {
    const std::array<std::string_view, 3> lineEnds{"\n", "\r\n", "\r"};
    const std::string ended = replaceAll(text, "\n", lineEnds.at(between(0, 2)));
    const int encoding = between(0, 3);
    std::string bytes = std::array{"", "\xEF\xBB\xBF", "\xFF\xFE", "\xFE\xFF"}.at(encoding);
    for (const char c : ended) {
        const std::array<std::string, 4> forms{std::string{c}, std::string{c}, std::string{c, '\0'},
                                               std::string{'\0', c}};
        bytes += forms.at(encoding);
    }
    return bytes;
}

TEST(Dialects, ATableReadsBackTheSameInAnyOfThem) {
    expectAlways(
        [] {
            const int folds = between(2, 8);
            const Row models = between(0, 1) == 1 ? Row{"Random Forest", "k-NN"} : Row{"svm"};
            Rows rows{{"model", "fold", "n_test", "inner_auc", "outer_auc", "best_params"}};
            for (const std::string& model : models) {
                for (int fold = 1; fold <= folds; ++fold) {
                    rows.push_back({model, cat(fold), cat(between(1, 900)), exactText(someScores(1)[0]),
                                    exactText(someScores(1)[0]), cat("C=", between(1, 99), ", k=3")});
                }
            }
            const std::string text = written(rows);
            RC_LOG() << text;
            const ImportedStudy reading = orRefuse(tryToRead(encoded(text)));
            Rows read{rows.front()};
            for (const Model& model : reading.study.models) {
                for (std::size_t row = 0; row < model.folds.size(); ++row) {
                    const Scores& scores = model.series.at(0).rows[row];
                    read.push_back({model.name, model.folds[row].label, model.folds[row].size.text(),
                                    scores.inner.text(), scores.outer.text(), scores.params.text()});
                }
            }
            RC_ASSERT(read == rows);
            RC_ASSERT(reading.questions.empty());
        },
        400);
}

TEST(Dialects, Windows1252PercentagesAndThousands) {
    const Study study = studyFrom("sep=;\nFold;Size;Outer R\xB2\n1;1.250;79,2 %\n2;1.251;\x96"
                                  "3,5 %");
    EXPECT_EQ(study.metrics[0].name, "R²");
    EXPECT_THAT(columnOf(study, Field::Size), ElementsAre("1250", "1251"));
    EXPECT_THAT(columnOf(study, Field::Outer), ElementsAre("0.792", "-0.035"));
}

TEST(Dialects, HtmlMayOmitEndTagsAndHoldEntitiesCommentsAndScripts) {
    const Study study = studyFrom("<html><script>var row = '<tr><td>9';</script><TABLE border=1><tr><TH>Site<th>R&sup2;"
                                  "<!-- <tr><td>Bonn<td>0.9 --><tr><td>Z&uuml;rich &amp; Bern<td><b>&minus;0.25</b>"
                                  "<tr><td title='a > b'>Łódź<td>0.5&nbsp;</table>");

    EXPECT_EQ(study.metrics.at(0).name, "R²");
    EXPECT_THAT(columnOf(study, Field::Fold), ElementsAre("Zürich & Bern", "Łódź"));
    EXPECT_THAT(columnOf(study, Field::Outer), ElementsAre("-0.25", "0.5"));
}

TEST(Dialects, TerminalColoursAndRPrefixesAreRemoved) {
    EXPECT_THAT(columnOf(studyFrom("#>   fold   auc\n#> 1    1 \x1B[31m-0.50\x1B[39m\n#> 2    2  0.25"), Field::Outer),
                ElementsAre("-0.5", "0.25"));
}

} // namespace
} // namespace ncv::test
