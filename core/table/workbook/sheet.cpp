#include "core/table/workbook/sheet.h"

#include "core/base/diagnostic.h"
#include "core/base/numbers.h"
#include "core/base/place.h"
#include "core/base/text.h"

#include <algorithm>
#include <bitset>
#include <optional>
#include <string_view>
#include <utility>

namespace ncv::inline table {
namespace {

constexpr std::size_t lastColumn = 16384; // Excel's column XFD.
constexpr std::size_t mostListedPlaces = 5;

/// Column 28 and line 7 for "AB7". A part that it lacks is 0.
Origin originOfReference(std::string_view reference) {
    constexpr std::size_t mostLetters = 3;
    constexpr std::size_t alphabet = 26;
    std::size_t column = 0;
    std::size_t letters = 0;
    for (; letters < std::min(mostLetters, reference.size()) && isUpper(reference[letters]); ++letters) {
        column = column * alphabet + static_cast<std::size_t>(reference[letters] - 'A' + 1);
    }
    return originAt(leadingNumber(reference.substr(letters)), std::min(column, lastColumn));
}

/// The first few places of one kind, and how many there are.
class PlaceList {
public:
    void add(const Place& place) {
        if (count_++ < mostListedPlaces) {
            first_.push_back(positionText(place));
        }
    }

    std::size_t count() const { return count_; }

    /// "row 3, row 4 and 7 more".
    std::string text() const {
        if (count_ == first_.size()) {
            return listInWords(first_);
        }
        return cat(join(first_, ", "), " and ", withThousands(count_ - first_.size()), " more");
    }

private:
    std::vector<std::string> first_;
    std::size_t count_ = 0;
};

/// A cell as the file has it.
struct StoredCell {
    std::string type;
    CellFormat format;
    std::optional<std::string> value;
    std::optional<std::string> formula;
};

/// What a 0 that is stored for a formula means.
enum class FormulaZeros { Values, Placeholders };

/// Builds a grid from the events of a sheet. It keeps nothing of a row or a cell that is empty.
class SheetReader : public XmlListener {
public:
    SheetReader(const std::string& name, const WorkbookContext& workbook, FormulaZeros zeros)
        : workbook_(workbook), zeros_(zeros) {
        grid_.info.name = name;
    }

    void start(std::string_view name, const XmlAttributes& attributes) override {
        if (name == "c") {
            startCell(attributes);
        } else if (name == "v") {
            collected_ = &cell_.value.emplace();
        } else if (name == "f") {
            collected_ = &cell_.formula.emplace();
        } else if (name == "row") {
            startRow(attributes);
        } else if (name == "col") {
            readColumns(attributes);
        } else if (name == "mergeCell") {
            const std::string_view range = attributes.text("ref");
            merged_.push_back({originOfReference(range), originOfReference(range.substr(range.find(':') + 1))});
        } else {
            inlineText_.start(name, attributes);
        }
    }

    void end(std::string_view name) override {
        collected_ = nullptr;
        if (name == "c") {
            endCell();
        } else {
            inlineText_.end(name);
        }
    }

    void text(std::string_view text) override {
        if (collected_ != nullptr) {
            *collected_ += text;
        } else {
            inlineText_.text(text);
        }
    }

    bool everyFormulaIsZero() const { return zeroFormulas_ > 0 && zeroFormulas_ == formulas_; }

    Grid finish() {
        PlaceList hiddenColumns;
        for (std::size_t column = 1; column <= lastColumn; ++column) {
            if (isHiddenColumn_[column] && isFilledColumn_[column]) {
                hiddenColumns.add({.sheet = grid_.info.name, .column = column});
            }
        }
        noteHidden("hidden_rows", "row", hiddenRows_);
        noteHidden("hidden_sheet_columns", "column", hiddenColumns);
        if (uncalculated_.count() > 0) {
            addNote("uncalculated_formulas",
                    cat("The workbook stores no value for ", counted(uncalculated_.count(), "formula"),
                        ", so none was read: ", uncalculated_.text(), "."),
                    "Open it in a spreadsheet and save it, which calculates the formulas.");
        }
        return withMergedCells(std::move(grid_), std::move(merged_), workbook_.content);
    }

private:
    static bool isHidden(const XmlAttributes& attributes, std::string_view size) {
        return attributes.isTrue("hidden") || attributes.text(size) == "0";
    }

    void addNote(const char* code, std::string sentence, std::string advice) {
        grid_.info.findings.notes.push_back(
            Diagnostic::note(code, std::move(sentence), {std::move(advice)}, {.sheet = grid_.info.name}));
    }

    void noteHidden(const char* code, std::string_view noun, const PlaceList& places) {
        if (places.count() > 0) {
            addNote(code,
                    cat("The sheet has ", counted(places.count(), cat("hidden ", noun)),
                        ", read like the others: ", places.text(), "."),
                    "Delete or strike out whatever should not count.");
        }
    }

    void readColumns(const XmlAttributes& attributes) {
        if (!isHidden(attributes, "width")) {
            return;
        }
        const std::size_t last = std::min(attributes.number("max"), lastColumn);
        for (std::size_t column = attributes.number("min"); column <= last; ++column) {
            isHiddenColumn_[column] = true;
        }
    }

    void startRow(const XmlAttributes& attributes) {
        line_ = std::max(attributes.number("r"), line_ + 1);
        column_ = 0;
        addedColumns_ = 0;
        rowIsHidden_ = isHidden(attributes, "ht");
    }

    void startCell(const XmlAttributes& attributes) {
        column_ = std::max<std::size_t>(originOfReference(attributes.text("r")).column, column_ + 1);
        cell_ = {.type = std::string(attributes.text("t"))};
        if (const std::size_t style = attributes.number("s"); style < workbook_.formats.size()) {
            cell_.format = workbook_.formats[style];
        }
    }

    /// Counts a formula, and tells whether it lacks a value. Only a formula for text can give an empty one.
    bool lacksValue() {
        ++formulas_;
        if (cell_.value == "0") {
            ++zeroFormulas_;
            return zeros_ == FormulaZeros::Placeholders;
        }
        return !cell_.value || (cell_.value->empty() && cell_.type != "str");
    }

    std::string numberText(const std::string& value) const {
        // A clock shows only the time, even of a moment that has a date. No run lasts this many days.
        constexpr double longestDuration = 366;
        if (cell_.format.number == NumberStyle::Number || !looksNumeric(value)) {
            return value;
        }
        const double days = parseNumber(value, DecimalMark::Point).value_or(0);
        if (cell_.format.number == NumberStyle::Time && days < longestDuration) {
            return timeText(days);
        }
        return dateText(days, workbook_.datesFrom1904);
    }

    RichText contentOfCell() {
        RichText inlineText = inlineText_.take();
        if (!inlineText.empty()) {
            return inlineText;
        }
        // A formula that no spreadsheet has calculated must not pass for an empty cell.
        if (cell_.formula && lacksValue()) {
            uncalculated_.add({.sheet = grid_.info.name, .line = line_, .column = column_});
            return {{cat("=", *cell_.formula)}};
        }
        if (!cell_.value || cell_.value->empty()) {
            return {};
        }

        const std::string& value = *cell_.value;
        if (cell_.type == "s") {
            if (leadingNumber(value) >= workbook_.texts.size()) {
                refuseDamagedWorkbook("a cell refers to a text that is not there");
            }
            return workbook_.texts[leadingNumber(value)];
        }
        if (cell_.type == "b") {
            return {{value == "1" ? "TRUE" : "FALSE"}};
        }
        const bool isNumber = cell_.type.empty() || cell_.type == "n";
        return {{isNumber ? numberText(value) : unescapedCellText(value)}};
    }

    void endCell() {
        const RichText content = contentOfCell();
        if (content.empty()) {
            return;
        }
        StyledText styled;
        for (const TextRun& run : content) {
            styled.add(run.text, run.style.value_or(cell_.format.font));
        }

        Findings& findings = grid_.info.findings;
        const Origin origin = originAt(line_, column_);
        const std::string& sheet = grid_.info.name;
        const std::string text = workbook_.content == SheetContent::Scores
                                     ? scoreCells_.read(styled, findings, origin, sheet)
                                     : styled.resolve(findings, origin, sheet);
        if (!trim(text).empty()) {
            addToGrid(text);
        } else if (!styled.isPlain() && line_ == lastFilledLine_ + 1) {
            lastFilledLine_ = line_; // A row that is struck out as a whole leaves no gap in the table.
        }
    }

    void addToGrid(std::string_view text) {
        if (addedColumns_ == 0) {
            if (line_ > lastFilledLine_ + 1) {
                grid_.startRow(); // One blank row stands for any number of them.
            }
            grid_.startRow();
            lastFilledLine_ = line_;
            if (rowIsHidden_) {
                hiddenRows_.add({.sheet = grid_.info.name, .line = line_});
            }
        }
        while (++addedColumns_ < column_) {
            grid_.add("", originAt(line_, addedColumns_));
        }
        grid_.add(text, originAt(line_, column_));
        isFilledColumn_[std::min(column_, lastColumn)] = true;
    }

    const WorkbookContext& workbook_;
    FormulaZeros zeros_;
    Grid grid_;

    std::size_t line_ = 0;
    std::size_t lastFilledLine_ = 0;
    bool rowIsHidden_ = false;
    std::size_t column_ = 0;
    std::size_t addedColumns_ = 0;
    StoredCell cell_;
    std::string* collected_ = nullptr; ///< The part of the cell that text now belongs to.
    RichTextReader inlineText_;
    CellReader scoreCells_;

    std::bitset<lastColumn + 1> isHiddenColumn_;
    std::bitset<lastColumn + 1> isFilledColumn_;
    PlaceList hiddenRows_;
    PlaceList uncalculated_;
    std::size_t formulas_ = 0;
    std::size_t zeroFormulas_ = 0;
    std::vector<CellRange> merged_;
};

} // namespace

Grid readSheet(Archive& archive, const std::string& path, const std::string& name, const WorkbookContext& workbook) {
    SheetReader reader(name, workbook, FormulaZeros::Values);
    archive.stream(path, reader);
    if (!workbook.awaitsCalculation || !reader.everyFormulaIsZero()) {
        return reader.finish();
    }
    // XlsxWriter calculates nothing, and stores 0 for every formula.
    SheetReader withoutZeros(name, workbook, FormulaZeros::Placeholders);
    archive.stream(path, withoutZeros);
    return withoutZeros.finish();
}

} // namespace ncv::inline table
