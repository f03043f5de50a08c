#include "core/table/markup/html.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/table/findings.h"

#include <libxml/HTMLparser.h>
#include <libxml/SAX2.h>

#include <algorithm>
#include <charconv>
#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <string>
#include <utility>

namespace ncv {
namespace {

constexpr std::size_t widestSpan = 1000; // As browsers limit it.

std::string_view viewOfXml(const xmlChar* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

/// `attributes` alternates names and values, and ends with a null name.
std::size_t spanIn(const xmlChar** attributes, std::string_view name) {
    std::size_t span = 1;
    for (; attributes != nullptr && attributes[0] != nullptr; attributes += 2) {
        if (viewOfXml(attributes[0]) == name) {
            const std::string_view value = trim(viewOfXml(attributes[1]));
            std::from_chars(value.data(), value.data() + value.size(), span);
        }
    }
    return std::clamp<std::size_t>(span, 1, widestSpan);
}

/// Every run of white space becomes one space, as a browser shows it.
std::string asShown(std::string_view text) {
    std::string shown;
    // libxml2 knows the entities of HTML 4, which lacks the one that marks rows left out of a print.
    const std::string whole = replaceAll(text, "&vellip;", "⋮");
    for (const Character& character : charactersOf(whole)) {
        if (!isBlank(character.code)) {
            shown += character.bytes;
        } else if (!shown.ends_with(' ')) {
            shown += ' ';
        }
    }
    return shown;
}

/// Builds grids from the parser's events.
class TableCollector {
public:
    void startElement(std::string_view name, const xmlChar** attributes, std::size_t line) {
        if (isOneOf(name, "td|th|tr|table")) {
            endCell();
        }
        if (name == "table") {
            grids_.emplace_back();
            rowsCovered_.clear();
        } else if (name == "tr" && !grids_.empty()) {
            startRow();
        } else if (isOneOf(name, "td|th") && !grids_.empty() && grids_.back().rows() > 0) {
            cell_ =
                OpenCell{.line = line, .columns = spanIn(attributes, "colspan"), .rows = spanIn(attributes, "rowspan")};
        }
    }

    void endElement(std::string_view name) {
        if (isOneOf(name, "td|th|tr|table")) {
            endCell();
        } else if (isOneOf(name, "br|p|div")) {
            addText(" ");
        }
    }

    void addText(std::string_view text) {
        if (cell_) {
            cell_->text += text;
        }
    }

    std::vector<Grid> finish() {
        endCell();
        return std::move(grids_);
    }

private:
    struct OpenCell {
        std::string text;
        std::size_t line = 0;
        std::size_t columns = 1;
        std::size_t rows = 1;
    };

    void startRow() {
        grids_.back().startRow();
        column_ = 0;
        for (std::size_t& rows : rowsCovered_) {
            if (rows > 0) {
                --rows;
            }
        }
    }

    /// A merged cell has its text in its first place only, as in a spreadsheet.
    void endCell() {
        if (!cell_) {
            return;
        }
        Grid& grid = grids_.back();

        // Places that a merged cell above takes up stay empty.
        while (column_ < rowsCovered_.size() && rowsCovered_[column_] > 0) {
            grid.add("", originAt(cell_->line, ++column_));
        }

        rowsCovered_.resize(std::max(rowsCovered_.size(), column_ + cell_->columns));
        std::fill_n(rowsCovered_.begin() + static_cast<std::ptrdiff_t>(column_), cell_->columns, cell_->rows);
        grid.add(asShown(cell_->text), originAt(cell_->line, ++column_));
        for (std::size_t part = 1; part < cell_->columns; ++part) {
            grid.add("", originAt(cell_->line, ++column_));
        }
        cell_.reset();
    }

    std::vector<Grid> grids_;
    std::vector<std::size_t> rowsCovered_; ///< For each column, how many more rows a merged cell above takes up.
    std::optional<OpenCell> cell_;
    std::size_t column_ = 0;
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
            tables.addText({reinterpret_cast<const char*>(text), static_cast<std::size_t>(length)});
        });
    };
    handlers.ignorableWhitespace = handlers.characters;
    // Without this handler, scripts and style sheets would arrive as text.
    handlers.cdataBlock = [](void*, const xmlChar*, int) {};
    return handlers;
}

} // namespace

std::vector<Grid> readHtml(std::string_view text) {
    if (!contains(text, "</t") && !contains(text, "</T")) {
        return {};
    }
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxtPtr)> parser(htmlNewParserCtxt(), htmlFreeParserCtxt);
    if (!parser) {
        throw std::bad_alloc();
    }
    ParserState state;
    parser->_private = &state;
    *parser->sax = eventHandlers();
    // The text is decoded already, whatever its meta element says. With these handlers no document is built.
    htmlCtxtReadMemory(parser.get(), text.data(), static_cast<int>(text.size()), nullptr, "UTF-8",
                       HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE));
    if (state.failure) {
        std::rethrow_exception(state.failure);
    }
    return state.tables.finish();
}

} // namespace ncv
