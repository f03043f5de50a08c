#include "core/report/writers/word/word_document.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/report/charts/chart.h"
#include "core/report/writers/office_package.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

namespace ncv::inline report {
namespace {

// Lengths of the page are in twips, and those of pictures in English Metric Units.
constexpr int twipsPerInch = 1440;
constexpr int emuPerTwip = 635;
constexpr int pageMargin = 1134; // 2 cm.

struct PageSize {
    int width = 0;
    int height = 0;
};

PageSize pageSizeInTwips(Paper paper) {
    return paper == Paper::Letter ? PageSize{12240, 15840} : PageSize{11906, 16838};
}

enum class Weight { Regular, Bold };

void addRun(XmlElement paragraph, std::string_view text, Weight weight = Weight::Regular) {
    XmlElement run = add(paragraph, "w:r");
    if (weight == Weight::Bold) {
        add(add(run, "w:rPr"), "w:b");
    }
    add(run, "w:t", {{"xml:space", "preserve"}}, text);
}

struct ParagraphOptions {
    std::string style = "Normal";
    bool keepsWithNext = false;
    Align align = Align::Left;
};

XmlElement addParagraph(XmlElement parent, const ParagraphOptions& options) {
    XmlElement paragraph = add(parent, "w:p");
    XmlElement properties = add(paragraph, "w:pPr");
    add(properties, "w:pStyle", {{"w:val", options.style}});
    if (options.keepsWithNext) {
        add(properties, "w:keepNext");
    }
    if (options.align == Align::Right) {
        add(properties, "w:jc", {{"w:val", "right"}});
    }
    return paragraph;
}

/// Shares the width among the columns by their longest texts. Text can wrap, so it gives way to numbers.
std::vector<int> columnTwips(const Table& table, int width) {
    constexpr std::size_t widestText = 70;
    constexpr std::size_t widestTextBesideNumbers = 22;
    constexpr std::size_t padding = 2;
    const bool hasNumbers = contains(table.columns, Align::Right, &TableColumn::align);

    std::vector<int> widths;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t widest = 0;
        for (const Table::Row& row : table.rows) {
            widest = std::max(widest, displayWidth(row[column]));
        }
        if (table.columns[column].align == Align::Left) {
            widest = std::min(widest, hasNumbers ? widestTextBesideNumbers : widestText);
        }
        for (const std::string_view word : split(table.columns[column].title, ' ')) {
            widest = std::max(widest, displayWidth(word) + 1);
        }
        widths.push_back(static_cast<int>(widest + padding));
    }
    const int total = std::accumulate(widths.begin(), widths.end(), 0);
    for (int& share : widths) {
        share = share * width / total;
    }
    return widths;
}

/// Appends each block of a report to the document's body.
class BodyWriter {
public:
    BodyWriter(XmlElement body, PageSize page, const std::vector<ChartPicture>& pictures)
        : body_(body), textArea_{page.width - 2 * pageMargin, page.height - 2 * pageMargin}, pictures_(pictures) {}

    void addText(std::string style, std::string_view text) { addRun(addParagraph(body_, {std::move(style)}), text); }

    void operator()(const Heading& heading) { addText(cat("Heading", heading.level), heading.text); }
    void operator()(const Paragraph& paragraph) { addText("Normal", paragraph.text); }

    /// In two halves side by side, since one long column of figures would leave most of the width empty.
    void operator()(const FigureList& figures) {
        Table table{
            .columns = {{"Figure", Align::Left}, {"Value"}, {"", Align::Left}, {"Figure", Align::Left}, {"Value"}}};
        const std::size_t rows = (figures.lines.size() + 1) / 2;
        for (std::size_t row = 0; row < rows; ++row) {
            const FigureLine& left = figures.lines[row];
            const FigureLine right = row + rows < figures.lines.size() ? figures.lines[row + rows] : FigureLine();
            table.rows.push_back({left.label, left.value, "", right.label, right.value});
        }
        (*this)(table);
    }

    void operator()(const BulletList& list) {
        for (const std::string& item : list.items) {
            addText(list.holdsReferences ? "Bibliography" : "ListBullet", item);
        }
    }

    void operator()(const Verdict& verdict) {
        XmlElement paragraph = addParagraph(body_, {});
        addRun(paragraph, verdict.text, Weight::Bold);
        addRun(paragraph, cat(" ", verdict.detail));
    }

    void operator()(const Estimate& estimate) {
        XmlElement paragraph = addParagraph(body_, {.keepsWithNext = true});
        addRun(paragraph, cat(estimate.metric, " ", estimate.value), Weight::Bold);
        addRun(paragraph, cat(", ", estimate.interval.phrase));
        addText("Normal", estimate.remarks());
    }

    void operator()(const Table& table) {
        if (!table.caption.empty()) {
            addCaption(addParagraph(body_, {.style = "Caption", .keepsWithNext = true}), "Table", table.number,
                       table.caption);
        }
        XmlElement grid = add(body_, "w:tbl");
        XmlElement properties = add(grid, "w:tblPr");
        add(properties, "w:tblStyle", {{"w:val", "Ruled"}});
        add(properties, "w:tblW", {{"w:w", cat(textArea_.width)}, {"w:type", "dxa"}});
        add(properties, "w:tblLook", {{"w:val", "0020"}, {"w:firstRow", "1"}});
        const std::vector<int> widths = columnTwips(table, textArea_.width);
        XmlElement columns = add(grid, "w:tblGrid");
        for (const int width : widths) {
            add(columns, "w:gridCol", {{"w:w", cat(width)}});
        }

        addRow(grid, table, std::nullopt, widths);
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            addRow(grid, table, row, widths);
        }
        // Also without a footnote, since Word joins two tables that have no paragraph between them.
        addText("TableNote", table.fullFootnote());
    }

    void operator()(const Chart& chart) {
        const std::size_t index = charts_++;
        addPicture(add(addParagraph(body_, {"Chart"}), "w:r"), index, chart);
        addCaption(addParagraph(body_, {"Caption"}), "Figure", chart.number, chart.caption);
    }

    /// In a table without rules.
    void addPair(const Chart& left, const Chart& right) {
        const int width = textArea_.width / 2;
        XmlElement grid = add(body_, "w:tbl");
        XmlElement properties = add(grid, "w:tblPr");
        add(properties, "w:tblW", {{"w:w", cat(2 * width)}, {"w:type", "dxa"}});
        add(properties, "w:tblLayout", {{"w:type", "fixed"}});
        XmlElement columns = add(grid, "w:tblGrid");
        XmlElement line = add(grid, "w:tr");
        add(add(line, "w:trPr"), "w:cantSplit");
        for (const Chart* chart : {&left, &right}) {
            add(columns, "w:gridCol", {{"w:w", cat(width)}});
            XmlElement cell = add(line, "w:tc");
            addPicture(add(addParagraph(cell, {"Chart"}), "w:r"), charts_++, *chart);
            addCaption(addParagraph(cell, {"Caption"}), "Figure", chart->number, chart->caption);
        }
    }

private:
    /// The number is a field, so that Word renumbers it in the user's own document.
    static void addCaption(XmlElement paragraph, std::string_view kind, std::optional<std::size_t> number,
                           std::string_view text) {
        if (number) {
            addRun(paragraph, cat(kind, " "));
            addRun(add(paragraph, "w:fldSimple", {{"w:instr", cat(" SEQ ", kind, " \\* ARABIC ")}}), cat(*number));
            addRun(paragraph, ". ");
        }
        addRun(paragraph, text);
    }

    /// `row` is absent for the header, which is repeated on every page.
    static void addRow(XmlElement grid, const Table& table, std::optional<std::size_t> row,
                       const std::vector<int>& widths) {
        constexpr std::size_t mostRowsKeptTogether = 8;
        const bool isLast = row && *row + 1 == table.rows.size();
        const bool isKeptWhole = table.rows.size() <= mostRowsKeptTogether;
        const bool keepsWithNext = isLast ? !table.fullFootnote().empty() : !row || isKeptWhole;

        XmlElement line = add(grid, "w:tr");
        XmlElement properties = add(line, "w:trPr");
        add(properties, "w:cantSplit");
        if (!row) {
            add(properties, "w:tblHeader");
        }
        for (std::size_t column = 0; column < widths.size(); ++column) {
            XmlElement cell = add(line, "w:tc");
            XmlElement cellProperties = add(cell, "w:tcPr");
            add(cellProperties, "w:tcW", {{"w:w", cat(widths[column])}, {"w:type", "dxa"}});
            if (isLast && table.endsInSummary) {
                add(add(cellProperties, "w:tcBorders"), "w:top", {{"w:val", "single"}, {"w:sz", "4"}});
            }
            add(cellProperties, "w:vAlign", {{"w:val", row ? "top" : "bottom"}});
            XmlElement paragraph = addParagraph(cell, {"TableText", keepsWithNext, table.columns[column].align});
            const bool isBold = !row || table.isBold(*row, column);
            addRun(paragraph, row ? table.rows[*row][column] : table.columns[column].title,
                   isBold ? Weight::Bold : Weight::Regular);
        }
    }

    void addPicture(XmlElement run, std::size_t index, const Chart& chart) const {
        constexpr double mostShareOfHeight = 0.85; // Leaves room for a heading and the caption.
        const ChartPicture& picture = pictures_.at(index);
        const double shareOfWidth = chart.standsInPair ? 0.47 : 1;
        const double twips =
            std::min({static_cast<double>(twipsPerInch), shareOfWidth * textArea_.width / picture.widthInches,
                      mostShareOfHeight * textArea_.height / picture.heightInches});
        const std::string width = cat(std::lround(picture.widthInches * twips * emuPerTwip));
        const std::string height = cat(std::lround(picture.heightInches * twips * emuPerTwip));

        XmlElement frame = add(add(run, "w:drawing"), "wp:inline", {{"distL", "0"}, {"distR", "0"}});
        add(frame, "wp:extent", {{"cx", width}, {"cy", height}});
        add(frame, "wp:docPr", {{"id", cat(index + 1)}, {"name", pictureId(index)}, {"descr", chart.caption}});
        XmlElement data = add(add(frame, "a:graphic"), "a:graphicData",
                              {{"uri", "http://schemas.openxmlformats.org/drawingml/2006/picture"}});
        XmlElement image = add(data, "pic:pic");

        XmlElement identity = add(image, "pic:nvPicPr");
        add(identity, "pic:cNvPr", {{"id", cat(index + 1)}, {"name", pictureId(index)}});
        add(identity, "pic:cNvPicPr");

        XmlElement fill = add(image, "pic:blipFill");
        add(fill, "a:blip", {{"r:embed", pictureId(index)}});
        add(add(fill, "a:stretch"), "a:fillRect");

        XmlElement shape = add(image, "pic:spPr");
        XmlElement transform = add(shape, "a:xfrm");
        add(transform, "a:off", {{"x", "0"}, {"y", "0"}});
        add(transform, "a:ext", {{"cx", width}, {"cy", height}});
        add(shape, "a:prstGeom", {{"prst", "rect"}});
    }

    XmlElement body_;
    PageSize textArea_;
    const std::vector<ChartPicture>& pictures_;
    std::size_t charts_ = 0;
};

void addPageSetup(XmlElement body, PageSize page) {
    XmlElement section = add(body, "w:sectPr");
    add(section, "w:footerReference", {{"w:type", "default"}, {"r:id", "footer"}});
    add(section, "w:pgSz", {{"w:w", cat(page.width)}, {"w:h", cat(page.height)}});
    const std::string margin = cat(pageMargin);
    const std::string half = cat(pageMargin / 2);
    add(section, "w:pgMar",
        {{"w:top", margin},
         {"w:right", margin},
         {"w:bottom", margin},
         {"w:left", margin},
         {"w:header", half},
         {"w:footer", half},
         {"w:gutter", "0"}});
}

} // namespace

std::string pictureId(std::size_t index) {
    return cat("figure", index + 1);
}

std::string wordDocument(const Report& report, Paper paper, const std::vector<ChartPicture>& pictures) {
    const std::string schemas = "http://schemas.openxmlformats.org/";
    const XmlPart document("w:document", {{"xmlns:w", schemas + "wordprocessingml/2006/main"},
                                          {"xmlns:r", schemas + "officeDocument/2006/relationships"},
                                          {"xmlns:wp", schemas + "drawingml/2006/wordprocessingDrawing"},
                                          {"xmlns:a", schemas + "drawingml/2006/main"},
                                          {"xmlns:pic", schemas + "drawingml/2006/picture"}});
    XmlElement body = add(document.root(), "w:body");
    const PageSize page = pageSizeInTwips(paper);

    BodyWriter writer(body, page, pictures);
    writer.addText("Title", report.title);
    writer.addText("Subtitle", report.subtitle);
    for (std::size_t block = 0; block < report.blocks.size(); ++block) {
        if (const auto pair = chartPairAt(report, block)) {
            writer.addPair(*pair->first, *pair->second);
            ++block;
        } else {
            std::visit(writer, report.blocks[block]);
        }
    }
    addPageSetup(body, page);
    return document.text();
}

std::string wordProperties(const Report& report) {
    const XmlPart document("cp:coreProperties",
                           {{"xmlns:cp", "http://schemas.openxmlformats.org/package/2006/metadata/core-properties"},
                            {"xmlns:dc", "http://purl.org/dc/elements/1.1/"}});
    add(document.root(), "dc:title", {}, report.title);
    add(document.root(), "dc:description", {}, cat("Written by ", programAndVersion()));
    return document.text();
}

} // namespace ncv::inline report
