#pragma once

#include "core/table/markup/styled_text.h"

#include <map>
#include <string>
#include <string_view>

// As much of CSS as decides whether text is seen, struck out or raised.

namespace ncv::inline table {

struct Appearance {
    TextStyle style = TextStyle::Plain;
    bool takesNoRoom = false; ///< Unlike a cell that is only invisible, such a cell has no column.
};

/// The look of declarations such as "color: red; display: none". Where a property is given twice, the last holds.
Appearance appearanceOf(std::string_view declarations);

/// The rules whose selector is one class or one id, which is how spreadsheets and pandas style their cells.
class StyleSheet {
public:
    void addRules(std::string_view css);
    /// `classes` is the element's attribute of that name.
    std::string declarationsFor(std::string_view element, std::string_view classes, std::string_view id) const;

private:
    void addRule(std::string_view selectors, std::string_view declarations);

    std::map<std::string, std::string> bySelector_;
};

} // namespace ncv::inline table
