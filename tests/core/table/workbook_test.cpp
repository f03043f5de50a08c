#include "core/base/diagnostic.h"
#include "core/base/limits.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/learn/data/data_file.h"
#include "core/table/grid.h"
#include "core/table/workbook/dates.h"
#include "core/table/workbook/rich_text.h"
#include "core/table/workbook/xlsx.h"
#include "tests/core/support.h"

#include <gmock/gmock.h>
#include <zip.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::test {
namespace {

std::string zipped(const std::map<std::string, std::string>& parts) {
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_source_keep(buffer);
    zip_t* zip = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : parts) {
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
    }
    zip_close(zip);

    zip_stat_t stat;
    zip_source_stat(buffer, &stat);
    std::string bytes(stat.size, '\0');
    zip_source_open(buffer);
    zip_source_read(buffer, bytes.data(), bytes.size());
    zip_source_close(buffer);
    zip_source_free(buffer);
    return bytes;
}

/// No part has its usual name. Style 1 is struck out, and style 2 is a date with its time.
std::string workbookOf(const std::string& sheet, const std::string& hiddenSheet = "") {
    return zipped(
        {{"_rels/.rels",
          "<Relationships><Relationship Id='a' Type='x/officeDocument' Target='/book/main.xml'/></Relationships>"},
         {"book/main.xml", "<workbook xmlns:r='r'><sheets><sheet name='old' state='veryHidden' r:id='b'/><sheet "
                           "name='new' r:id='a'/></sheets>"
                           "<calcPr fullCalcOnLoad='1'/></workbook>"},
         {"book/_rels/main.xml.rels", "<Relationships><Relationship Id='a' Type='x/worksheet' Target='../a.xml'/>"
                                      "<Relationship Id='b' Type='x/worksheet' Target='b.xml'/><Relationship Id='c' "
                                      "Type='x/styles' Target='c.xml'/>"
                                      "<Relationship Id='d' Type='x/sharedStrings' Target='d.xml'/></Relationships>"},
         {"a.xml", cat("<worksheet>", sheet, "</worksheet>")},
         {"book/b.xml", cat("<worksheet>", hiddenSheet, "</worksheet>")},
         {"book/c.xml", "<styleSheet><fonts><font><strike val='0'/></font><font><strike/></font></fonts>"
                        "<cellXfs><xf/><xf fontId='1'/><xf numFmtId='22'/></cellXfs></styleSheet>"},
         {"book/d.xml", "<sst><si><r><t>0.74</t></r><r><rPr><vertAlign val='superscript'/></rPr><t>1</t></r></si>"
                        "<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si></sst>"}});
}

/// A row of cells such as "fold,auc". One that starts with < is XML already.
std::string sheetRow(std::string_view cells, std::string_view attributes = "") {
    std::string row = cat("<row ", attributes, ">");
    for (const std::string_view cell : split(cells, ',')) {
        if (cell.starts_with('<')) {
            row += cell;
        } else if (looksNumeric(cell)) {
            row += cat("<c><v>", cell, "</v></c>");
        } else {
            row += cat("<c t='inlineStr'><is><t>", cell, "</t></is></c>");
        }
    }
    return row + "</row>";
}

std::string sheetData(const std::vector<std::string>& rows) {
    return cat("<sheetData>", join(rows, ""), "</sheetData>");
}

Grid visibleSheet(const std::string& sheet, SheetContent content = SheetContent::Scores) {
    return readXlsx(workbookOf(sheet), limits::mebibyte, content).at(1);
}

std::string sentencesOf(const std::vector<Diagnostic>& notes) {
    std::string text;
    for (const Diagnostic& note : notes) {
        text += note.sentence;
    }
    return text;
}

TEST(Workbook, ReadsWhatIsHiddenAndLeavesOutWhatIsStruckOut) {
    const std::string sheet = "<cols><col min='2' max='900' hidden='true'/></cols>" +
                              sheetData({sheetRow("fold,auc"), sheetRow("1,0.71", "hidden='1'"),
                                         sheetRow("<c s='1'><v>2</v></c>,<c s='1'><v>0.52</v></c>"),
                                         sheetRow("2,<c t='s'><v>0</v></c>"), sheetRow("3,0.78*")});
    EXPECT_THAT(columnOf(studyFrom(workbookOf(sheet)), Field::Outer), ElementsAre("0.71", "0.74", "0.78"));

    const std::string notes = sentencesOf(visibleSheet(sheet).info.findings.notes);
    EXPECT_THAT(notes, HasSubstr("1 hidden row, read like the others: row 2."));
    EXPECT_THAT(notes, HasSubstr("1 hidden column, read like the others: column B."));
    EXPECT_THAT(notes, HasSubstr("cell A3"));
}

TEST(Workbook, NamesFormulasThatWereNeverCalculated) {
    for (const char* value : {"", "<v/>", "<v>0</v>"}) {
        const Grid grid = visibleSheet(sheetData({sheetRow(cat("4,<c><f>SQRT(A1)</f>", value, "</c>"))}));
        EXPECT_EQ(grid.text(0, 1), "=SQRT(A1)");
        EXPECT_THAT(sentencesOf(grid.info.findings.notes), HasSubstr("cell B1"));
    }
    const Grid calculated = visibleSheet(sheetData({sheetRow("<c><f>1-1</f><v>0</v></c>,<c><f>1+1</f><v>2</v></c>")}));
    EXPECT_EQ(calculated.text(0, 0), "0");
    EXPECT_TRUE(calculated.info.findings.notes.empty());
}

TEST(Workbook, KeepsNothingOfEmptyCells) {
    // Several times the limit, once unzipped.
    std::vector<std::string> rows(100'000, "<row hidden='1'><c s='1'/><c r='XFD1' s='2'/></row>");
    rows.front() = sheetRow("a,b");
    const Grid grid = visibleSheet(sheetData(rows));
    EXPECT_EQ(grid.rows(), 1);
    EXPECT_EQ(grid.width(0), 2);
    EXPECT_TRUE(grid.info.findings.notes.empty());
}

TEST(Workbook, RefusesDamageAndTooMuchText) {
    EXPECT_THROW(visibleSheet("<sheetData><row>"), Refusal);
    EXPECT_THROW(visibleSheet(sheetData({sheetRow(std::string(2 * limits::mebibyte, 'a'))})), Refusal);
}

TEST(Workbook, GivesAMergedValueToEachRowOfData) {
    const std::string sheet = sheetData({sheetRow("1,a"), sheetRow("2"), sheetRow("3,unseen"), sheetRow("4,b")}) +
                              "<mergeCells><mergeCell ref='B1:B3'/></mergeCells>";
    const Grid data = visibleSheet(sheet, SheetContent::Data);
    EXPECT_EQ(cat(data.text(0, 1), data.text(1, 1), data.text(2, 1), data.text(3, 1)), "aaab");
    const Grid scores = visibleSheet(sheet);
    EXPECT_EQ(scores.text(2, 1), "");
    EXPECT_EQ(scores.info.findings.dismissals.size(), 1);
}

TEST(Workbook, RunsOnAVisibleSheet) {
    const std::string shorter = sheetData({sheetRow("x,y"), sheetRow("1,2"), sheetRow("2,5")});
    const std::string longer = sheetData({sheetRow("x,y"), sheetRow("1,2"), sheetRow("2,5"), sheetRow("3,7")});
    const DataFile file = orRefuse(DataFile::open({"data", workbookOf(shorter, longer)}));
    EXPECT_EQ(file.sheet(), "new");
    EXPECT_THAT(sentencesOf(file.notes()), HasSubstr("1 hidden sheet"));
}

TEST(Workbook, ReadsTextAsItIsShown) {
    EXPECT_EQ(visibleSheet(sheetData({sheetRow("<c t='s'><v>1</v></c>")})).text(0, 0), "東京");
    EXPECT_EQ(unescapedCellText("a_x0020_b_x000D__x005F_x0041__xD83D__xDE00__x12_"), "a b_x0041_😀_x12_");
}

TEST(Workbook, KnowsDatesAndTimes) {
    for (std::size_t id = 0; id < 100; ++id) {
        const bool isBuiltInDate = (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 45 && id <= 47) ||
                                   (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
        EXPECT_EQ(numberFormatOf(id, "") != NumberStyle::Number, isBuiltInDate) << id;
    }
    for (const char* code : {"General", "0.00E+00", "[Red]0.0", "\"days\" 0", "0.0 ms"}) {
        EXPECT_EQ(numberFormatOf(164, code), NumberStyle::Number) << code;
    }
    EXPECT_EQ(numberFormatOf(164, "[$-409]mmm"), NumberStyle::Date);
    EXPECT_EQ(numberFormatOf(164, "[h]:mm"), NumberStyle::Time);

    // Day 36526 is 1 January 2000, and the two systems are 1,462 days apart.
    EXPECT_EQ(visibleSheet(sheetData({sheetRow("<c s='2'><v>36526.75</v></c>")})).text(0, 0), "2000-01-01 18:00:00");
    EXPECT_EQ(dateText(36526 - 1462, true), "2000-01-01");
    EXPECT_EQ(dateText(1, false), "1900-01-01");
    EXPECT_EQ(timeText(1.125), "27:00:00");
}

} // namespace

} // namespace ncv::test
