#include "core/base/text.h"
#include "core/read/formats/readers.h"

#include <algorithm>
#include <charconv>
#include <map>

namespace ncv {
namespace {

std::optional<char32_t> entityNamed(std::string_view name) {
    static const std::map<std::string_view, char32_t> known{
        {"amp", '&'},    {"lt", '<'},      {"gt", '>'},      {"quot", '"'},   {"apos", '\''},  {"nbsp", ' '},
        {"minus", U'−'}, {"plusmn", U'±'}, {"sup2", U'²'},   {"ndash", U'–'}, {"mdash", U'—'}, {"hellip", U'…'},
        {"times", U'×'}, {"alpha", U'α'},  {"lambda", U'λ'}, {"gamma", U'γ'}, {"thinsp", ' '}, {"vellip", U'⋮'}};
    if (!name.starts_with('#')) {
        const auto found = known.find(name);
        return found == known.end() ? std::nullopt : std::optional(found->second);
    }
    const bool hex = name.starts_with("#x") || name.starts_with("#X");
    std::uint32_t code = 0;
    std::from_chars(name.data() + (hex ? 2 : 1), name.data() + name.size(), code, hex ? 16 : 10);
    return code == 0 ? std::nullopt : std::optional<char32_t>(code);
}

void appendText(std::string& cell, std::string_view html) {
    for (std::size_t at = 0; at < html.size(); ++at) {
        const std::size_t length = html[at] == '&' ? html.substr(at, 12).find(';') : std::string_view::npos;
        if (const auto character =
                length == std::string_view::npos ? std::nullopt : entityNamed(html.substr(at + 1, length - 1))) {
            appendCharacter(cell, *character);
            at += length;
        } else if (!isSpace(html[at]) || !cell.ends_with(' ')) {
            cell += isSpace(html[at]) ? ' ' : html[at];
        }
    }
}

std::size_t spanIn(std::string_view tag, std::string_view attribute) {
    const std::size_t at = tag.find(attribute);
    const std::size_t digits = at == std::string_view::npos ? at : tag.find_first_of("0123456789", at);
    std::size_t span = 1;
    if (digits != std::string_view::npos) {
        std::from_chars(tag.data() + digits, tag.data() + tag.size(), span);
    }
    return std::clamp<std::size_t>(span, 1, 1000);
}

/// HTML as browsers take it: closing tags may be missing.
class TableCollector {
public:
    void onTag(std::string_view tag, std::size_t line) {
        const std::string_view name = tag.substr(0, tag.find_first_of(" \t\n"));
        if (isOneOf(name, "td|th|/td|/th|tr|/tr|table|/table")) {
            endCell();
        }
        if (name == "table") {
            grids_.emplace_back();
            rowsCovered_.clear();
        } else if (name == "tr" && !grids_.empty()) {
            grids_.back().startRow();
            column_ = 0;
            std::ranges::for_each(rowsCovered_, [](std::size_t& rows) { rows -= rows > 0 ? 1 : 0; });
        } else if (isOneOf(name, "td|th") && !grids_.empty() && grids_.back().rows() > 0) {
            cell_ = Cell{"", line, spanIn(tag, "colspan"), spanIn(tag, "rowspan")};
        } else if (isOneOf(name, "br|br/|/p|/div")) {
            onText(" ");
        }
    }

    void onText(std::string_view html) {
        if (cell_) {
            appendText(cell_->text, html);
        }
    }

    std::vector<Grid> finish() {
        endCell();
        return std::move(grids_);
    }

private:
    struct Cell {
        std::string text;
        std::size_t line = 0;
        std::size_t columns = 1;
        std::size_t rows = 1;
    };

    /// A merged cell has its text in its first place only, as in a spreadsheet.
    void endCell() {
        if (!cell_) {
            return;
        }
        while (column_ < rowsCovered_.size() && rowsCovered_[column_] > 0) {
            grids_.back().add("", originAt(cell_->line, ++column_));
        }
        rowsCovered_.resize(std::max(rowsCovered_.size(), column_ + cell_->columns));
        for (std::size_t part = 0; part < cell_->columns; ++part) {
            rowsCovered_[column_++] = cell_->rows;
            grids_.back().add(part == 0 ? std::string_view(cell_->text) : std::string_view(),
                              originAt(cell_->line, column_));
        }
        cell_.reset();
    }

    std::vector<Grid> grids_;
    std::vector<std::size_t> rowsCovered_;
    std::optional<Cell> cell_;
    std::size_t column_ = 0;
};

} // namespace

std::vector<Grid> readHtml(std::string_view text) {
    if (!contains(text, "</t") && !contains(text, "</T")) {
        return {};
    }
    const std::string lower = lowerCase(text);
    TableCollector tables;
    std::size_t line = 1;
    for (std::size_t at = 0; at < text.size();) {
        std::size_t end = std::min(text.find('<', at + 1), text.size());
        const std::string_view rest = std::string_view(lower).substr(at);
        if (rest.size() > 1 && rest[0] == '<' && (isLetter(rest[1]) || contains("/!?", rest[1]))) {
            std::string_view closer = rest.starts_with("<!--") ? "-->" : ">";
            closer = rest.starts_with("<style") ? "</style>" : closer;
            closer = rest.starts_with("<script") ? "</script>" : closer;
            const std::size_t length = std::min(rest.find(closer), rest.size());
            tables.onTag(rest.substr(1, length - 1), line);
            end = std::min(at + length + closer.size(), text.size());
        } else {
            tables.onText(text.substr(at, end - at));
        }
        line += static_cast<std::size_t>(std::ranges::count(text.substr(at, end - at), '\n'));
        at = end;
    }
    return tables.finish();
}

} // namespace ncv
