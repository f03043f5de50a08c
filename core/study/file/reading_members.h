#pragma once

#include "core/study/file/members.h"
#include "core/study/reading.h"

#include <cstdint>

// How the scores came in, as the study file and the JSON report have it.

namespace ncv::inline study {

void membersOf(auto& file, Is<Place> auto& place) {
    file.member(unlessEmpty("source"), place.source);
    file.member(unlessEmpty("sheet"), place.sheet);
    file.member(unlessEmpty("line"), place.line, {0, UINT32_MAX});
    file.member(unlessEmpty("column"), place.column, {0, UINT32_MAX});
    file.member(unlessEmpty("name"), place.name);
}

/// A note's choices are offered only while its source is at hand, so they are not saved.
void membersOf(auto& file, Is<Diagnostic> auto& note) {
    if constexpr (reads<decltype(file)>) {
        note.severity = Severity::Note;
    }
    file.member("code", note.code);
    file.member(mayLack("title"), note.title);
    file.member("text", note.sentence);
    file.member(mayLack("advice"), note.remedy.advice);
    file.member(mayLack("place"), note.place);
}

void membersOf(auto& file, Is<SourceRecord> auto& source) {
    file.member("name", source.name);
    file.member("encoding", source.encoding);
}

void membersOf(auto& file, Is<Omission> auto& omission) {
    file.member(mayLack("place"), omission.place);
    file.member("text", omission.text);
    file.member("reason", omission.reason);
    file.member("numbers", omission.numbers);
    if (file.has("first_line", omission.lines)) {
        file.member("first_line", omission.lines->first);
        file.member("last_line", omission.lines->last);
    }
    file.require(omission.lines || omission.numbers == 0, "numbers", "0 where there is no first_line");
}

/// Without the notes, which the report lists among its own, and without the origins.
void membersOf(auto& file, Is<Reading> auto& reading) {
    file.member("sources", reading.sources);
    file.member("scores", reading.scores);
    file.member(unlessEmpty("predictions"), reading.predictions);
    file.member(unlessEmpty("arguments"), reading.arguments);
    file.member("left_out", reading.leftOut);
}

void membersOf(auto& file, Is<ImportOrigin> auto& origin) {
    file.member("paths", origin.paths, itemCount(1));
    file.member("checksum", origin.checksum);
    file.member(mayLack("arguments"), origin.arguments);
    file.member(mayLack("models"), origin.models);
}

} // namespace ncv::inline study
