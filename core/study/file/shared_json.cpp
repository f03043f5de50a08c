#include "core/study/file/shared_json.h"

#include "core/base/keywords.h"
#include "core/base/omission.h"
#include "core/study/file/json_node.h"

#include <optional>
#include <string>
#include <string_view>

namespace ncv::inline study {

void writePlace(JsonStream& json, const Place& place) {
    const auto writeText = [&](std::string_view name, const std::string& text) {
        if (!text.empty()) {
            json.member(name, text);
        }
    };
    const auto writeNumber = [&](std::string_view name, std::optional<std::size_t> number) {
        if (number) {
            json.member(name, *number);
        }
    };
    json.key("place").object([&] {
        writeText("source", place.source);
        writeText("sheet", place.sheet);
        writeNumber("line", place.line);
        writeNumber("column", place.column);
        writeText("name", place.name);
    });
}

Place readPlace(const JsonNode& owner) {
    if (!owner.has("place")) {
        return {};
    }
    const JsonNode node = owner["place"];
    const auto readPosition = [](const JsonNode& n) { return n.whole<std::size_t>(0, UINT32_MAX); };
    return {.source = node.textOrEmpty("source"),
            .sheet = node.textOrEmpty("sheet"),
            .line = node.ifPresent("line", readPosition),
            .column = node.ifPresent("column", readPosition),
            .name = node.textOrEmpty("name")};
}

Diagnostic readNote(const JsonNode& node) {
    return Diagnostic::note({node["code"].text(), node.textOrEmpty("title")}, node["text"].text(),
                            {node.textOrEmpty("advice")}, readPlace(node));
}

void writeNotes(JsonStream& json, const std::vector<Diagnostic>& notes) {
    const auto writeNote = [&](const Diagnostic& note) {
        json.member("code", note.code);
        json.member("title", note.title);
        json.member("text", note.sentence);
        json.member("advice", note.remedy.advice);
        writePlace(json, note.place);
    };
    json.objects("notes", notes, writeNote, JsonStream::Layout::OneLine);
}

void writeReading(JsonStream& json, const Reading& reading) {
    const auto writeSource = [&](const SourceRecord& source) {
        json.member("name", source.name);
        json.member("encoding", source.encoding);
    };
    const auto writeOmission = [&](const Omission& omission) {
        writePlace(json, omission.place);
        json.member("text", omission.text);
        json.member("reason", keyword(omission.reason));
        json.member("numbers", omission.numbers);
        if (omission.lines) {
            json.member("first_line", omission.lines->first);
            json.member("last_line", omission.lines->last);
        }
    };
    json.objects("sources", reading.sources, writeSource, JsonStream::Layout::OneLine);
    json.member("scores", reading.scores);
    if (reading.predictions > 0) {
        json.member("predictions", reading.predictions);
    }
    if (!reading.arguments.empty()) {
        json.member("arguments", reading.arguments);
    }
    json.objects("left_out", reading.leftOut, writeOmission, JsonStream::Layout::OneLine);
}

} // namespace ncv::inline study
