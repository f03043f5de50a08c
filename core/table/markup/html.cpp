#include "core/table/markup/html.h"

#include "core/base/text.h"
#include "core/table/findings.h"
#include "core/table/markup/css.h"
#include "core/table/markup/html_table.h"
#include "core/table/markup/styled_text.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include <algorithm>
#include <array>
#include <exception>
#include <limits>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>

namespace ncv::inline table {
namespace {

constexpr std::size_t widestSpan = 1000; // As browsers limit it.

std::string_view viewOfXml(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// `attributes` alternates names and values, and ends with a null name.
std::optional<std::string_view> attributeIn(const xmlChar** attributes, std::string_view name) {
    for (; attributes != nullptr && attributes[0] != nullptr; attributes += 2) {
        if (viewOfXml(attributes[0]) == name) {
            return trim(viewOfXml(attributes[1]));
        }
    }
    return std::nullopt;
}

std::size_t spanIn(const xmlChar** attributes, std::string_view name) {
    const std::string_view value = attributeIn(attributes, name).value_or("");
    return !value.empty() && isDigit(value.front()) ? leadingNumber(value) : 1;
}

TextStyle styleOfElement(std::string_view name) {
    if (isOneOf(name, "s|del|strike")) {
        return TextStyle::Struck;
    }
    if (name == "sup") {
        return TextStyle::Raised;
    }
    return name == "sub" ? TextStyle::Lowered : TextStyle::Plain;
}

bool isTableSection(std::string_view name) {
    return isOneOf(name, "thead|tbody|tfoot");
}

bool breaksLine(std::string_view name) {
    return isOneOf(name, "br|p|div|li|pre|hr|caption|table|h1|h2|h3|h4|h5|h6|dt|dd|figcaption|section|blockquote");
}

/// Builds grids from the parser's events.
class TableCollector {
public:
    void startElement(std::string_view name, const xmlChar** attributes, std::size_t line) {
        const Appearance own = appearanceOfElement(name, attributes);
        OpenElement element = open_.back();
        if (isOneOf(name, "td|th")) {
            element.style = element.rowStyle; // A tag left open in the cell before does not reach this one.
        }
        element.style = std::max(element.style, own.style);
        element.isUnseen = element.isUnseen || isOneOf(name, "title|xml|template|svg");
        element.isStyleSheet = name == "style";
        if (breaksLine(name)) {
            breakLine();
        }

        if (name == "table") {
            startTable(element);
        } else if (name == "tr") {
            currentTable().startRow();
        } else if (isTableSection(name)) {
            currentTable().endSection();
        } else if (isOneOf(name, "td|th")) {
            startCell(attributes, own, line);
        }
        if (isOneOf(name, "table|tr") || isTableSection(name)) {
            element.rowStyle = element.style;
        }
        open_.push_back(element);
    }

    void endElement(std::string_view name) {
        if (open_.size() > 1) {
            open_.pop_back();
        }
        if (name == "style") {
            styles_.addRules(std::exchange(css_, {}));
        }
        if (breaksLine(name)) {
            breakLine();
        }
        if (tables_.empty()) {
            return;
        }
        if (isOneOf(name, "td|th")) {
            tables_.back().endCell();
        } else if (name == "tr") {
            tables_.back().endRow();
        } else if (name == "table") {
            endTable();
        }
    }

    void addText(std::string_view text, std::size_t line) {
        if (open_.back().isUnseen) {
            return;
        }
        if (StyledText* cell = openCell()) {
            cell->add(text, open_.back().style);
            return;
        }
        if (paragraphLine_ == 0 && !trim(text).empty()) {
            paragraphLine_ = line;
        }
        paragraph_.add(text, open_.back().style);
    }

    /// The content of a script or a style sheet.
    void addCode(std::string_view code) {
        if (open_.back().isStyleSheet) {
            css_ += code;
        }
    }

    std::vector<Grid> finish() {
        while (!tables_.empty()) {
            endTable();
        }
        breakLine();
        if (!grids_.empty()) {
            grids_.front().info.findings.append(outside_);
        }
        return std::move(grids_);
    }

private:
    /// What an element hands down to its content.
    struct OpenElement {
        TextStyle style = TextStyle::Plain;
        TextStyle rowStyle = TextStyle::Plain;
        bool isUnseen = false; ///< It holds data about the page.
        bool isStyleSheet = false;
    };

    Appearance appearanceOfElement(std::string_view name, const xmlChar** attributes) const {
        if (attributes == nullptr) {
            return {.style = styleOfElement(name)};
        }
        const auto valueOf = [&](std::string_view attribute) {
            return attributeIn(attributes, attribute).value_or("");
        };
        const std::string declarations =
            cat(attributeIn(attributes, "hidden") ? "display:none;" : "",
                styles_.declarationsFor(name, valueOf("class"), valueOf("id")), valueOf("style"));
        Appearance appearance = appearanceOf(declarations);
        appearance.style = std::max(appearance.style, styleOfElement(name));
        return appearance;
    }

    StyledText* openCell() { return tables_.empty() ? nullptr : tables_.back().openText(); }

    /// Rows that were copied without their table get one.
    HtmlTable& currentTable() {
        if (tables_.empty()) {
            tables_.emplace_back(false);
        }
        return tables_.back();
    }

    /// A table that is hidden as a whole, as on a closed tab, is treated like a hidden sheet.
    void startTable(OpenElement& element) {
        tables_.emplace_back(element.style >= TextStyle::Struck);
        element.style = TextStyle::Plain;
    }

    void endTable() {
        grids_.push_back(tables_.back().finish());
        tables_.pop_back();
    }

    void startCell(const xmlChar** attributes, Appearance own, std::size_t line) {
        HtmlTable::Cell cell{.line = line,
                             .columns = std::clamp<std::size_t>(spanIn(attributes, "colspan"), 1, widestSpan),
                             .rows = spanIn(attributes, "rowspan")};
        if (cell.rows == 0) {
            cell.rows = std::numeric_limits<std::size_t>::max(); // To the end of its section.
        }
        if (own.takesNoRoom) {
            cell.columns = 0;
        }
        currentTable().startCell(std::move(cell));
    }

    void breakLine() {
        if (StyledText* cell = openCell()) {
            cell->add(" ", TextStyle::Plain);
            return;
        }
        const StyledText paragraph = std::exchange(paragraph_, {});
        const Origin origin = originAt(std::exchange(paragraphLine_, 0), 1);
        Findings dropped; // What is hidden outside the tables would not have been read anyway.
        std::string text = paragraph.resolve(dropped, origin);
        const bool isClipboardHeader = text.starts_with("Version:") && contains(text, "StartHTML:");
        if (!trim(text).empty() && !isClipboardHeader) {
            outside_.prose.push_back({std::move(text), origin});
        }
    }

    std::vector<Grid> grids_;
    std::vector<HtmlTable> tables_; ///< The tables that are open, the innermost last.
    std::vector<OpenElement> open_{1};
    StyleSheet styles_;
    std::string css_;
    StyledText paragraph_;
    std::size_t paragraphLine_ = 0;
    Findings outside_;
};

struct ParserState {
    TableCollector tables;
    std::exception_ptr failure;
};

/// Runs one event's work. An exception must not pass through libxml2, so it is kept and the parser stopped.
template <typename Work>
void onEvent(void* context, Work work) {
    auto* parser = static_cast<htmlParserCtxtPtr>(context);
    auto& state = *static_cast<ParserState*>(parser->_private);
    try {
        if (!state.failure) {
            work(state.tables);
        }
    } catch (...) {
        state.failure = std::current_exception();
        xmlStopParser(parser);
    }
}

htmlSAXHandler eventHandlers() {
    htmlSAXHandler handlers{};
    handlers.startElement = [](void* context, const xmlChar* name, const xmlChar** attributes) {
        onEvent(context, [&](TableCollector& tables) {
            tables.startElement(viewOfXml(name), attributes, xmlSAX2GetLineNumber(context));
        });
    };
    handlers.endElement = [](void* context, const xmlChar* name) {
        onEvent(context, [&](TableCollector& tables) { tables.endElement(viewOfXml(name)); });
    };
    handlers.characters = [](void* context, const xmlChar* text, int length) {
        onEvent(context, [&](TableCollector& tables) {
            tables.addText({reinterpret_cast<const char*>(text), static_cast<std::size_t>(length)},
                           xmlSAX2GetLineNumber(context));
        });
    };
    handlers.ignorableWhitespace = handlers.characters;
    // Without this handler, scripts and style sheets would arrive as text.
    handlers.cdataBlock = [](void* context, const xmlChar* code, int length) {
        onEvent(context, [&](TableCollector& tables) {
            tables.addCode({reinterpret_cast<const char*>(code), static_cast<std::size_t>(length)});
        });
    };
    return handlers;
}

} // namespace

std::vector<Grid> readHtml(std::string_view text) {
    const auto holds = [&](std::string_view tag) { return contains(text, tag); };
    if (std::ranges::none_of(std::array{"</t", "</T", "<td>", "<TD>"}, holds)) {
        return {};
    }
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxtPtr)> parser(htmlNewParserCtxt(), htmlFreeParserCtxt);
    if (!parser) {
        throw std::bad_alloc();
    }
    // libxml2 takes Office's <![if ...]> for text. As <?if ...]> it skips it, like a browser.
    const std::string page = replaceAll(replaceAll(text, "<![if ", "<?if "), "<![endif]", "<?endif ");
    ParserState state;
    parser->_private = &state;
    *parser->sax = eventHandlers();
    // The text is decoded already, whatever its meta element says. With these handlers no document is built.
    htmlCtxtReadMemory(parser.get(), page.data(), static_cast<int>(page.size()), nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE));
    if (state.failure) {
        std::rethrow_exception(state.failure);
    }
    return state.tables.finish();
}

} // namespace ncv::inline table
