#pragma once

#include "core/table/markup/styled_text.h"
#include "core/table/workbook/archive.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv::inline table {

/// A piece of a cell's text.
struct TextRun {
    std::string text;
    std::optional<TextStyle> style; ///< Absent if the run has the cell's font.
};

using RichText = std::vector<TextRun>;

/// Collects a string item, shared or inline, from the events within it. Phonetic guides are no part of the text.
class RichTextReader : public XmlListener {
public:
    void start(std::string_view name, const XmlAttributes& attributes) override;
    void end(std::string_view name) override;
    void text(std::string_view text) override;

    /// What was collected since the last call.
    RichText take();

private:
    RichText runs_;
    TextRun run_;
    bool isInText_ = false;
    bool isInPhoneticRun_ = false;
};

/// The style that a property of a font gives, such as <strike/> or <vertAlign val="superscript"/>.
TextStyle styleOfFontProperty(std::string_view name, std::string_view value);

/// Turns each _xHHHH_ into its character. A carriage return is dropped, as it only accompanies a line feed.
std::string unescapedCellText(std::string_view text);

} // namespace ncv::inline table
