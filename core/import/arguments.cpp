#include "core/import/arguments.h"

#include "core/base/keywords.h"
#include "core/base/text.h"

#include <optional>
#include <string_view>
#include <type_traits>

namespace ncv::inline import {

namespace {

/// Visits each option that has one word for its value.
void forEachWordOption(auto& options, auto visit) {
    visit("--sheet", options.sheet);
    visit("--read-as", options.format);
    visit("--read-as", options.epoch);
    visit("--folds-run", options.orientation);
    visit("--decimal", options.mark);
    visit("--encoding", options.encoding);
    visit("--unknown-columns", options.unknownColumns);
    visit("--files-are", options.filesAre);
    visit("--unexplained", options.unexplained);
    visit("--tuned-metric", options.tunedMetric);
    visit("--positive", options.positiveClass);
    visit("--task", options.task);
}

/// False if it is no option of reading.
bool setReadOption(ReadOptions& options, std::string_view option, const std::string& value) {
    const std::string role = value.substr(0, value.find('='));
    const std::string name = value.substr(value.find('=') + 1);
    bool isKnown = isOneOf(option, "--accept|--pattern|--by|--lines|--column|--row");
    options.acceptsGuess = options.acceptsGuess || option == "--accept";
    if (option == "--pattern" || option == "--by") {
        (option == "--by" ? options.subgroups : options.patterns).push_back(value);
    } else if (option == "--lines") {
        options.lines = lineRangeIn(value);
    } else if (option == "--column" && fromKeyword<Role>(role)) {
        options.columns.push_back({*fromKeyword<Role>(role), name});
    } else if (option == "--row" && fromKeyword<RowRole>(role)) {
        options.rows[name] = *fromKeyword<RowRole>(role);
    }
    forEachWordOption(options, [&]<typename Value>(std::string_view own, std::optional<Value>& target) {
        isKnown = isKnown || own == option;
        if constexpr (std::is_enum_v<Value>) {
            target = own == option && fromKeyword<Value>(value) ? fromKeyword<Value>(value) : target;
        } else if (own == option) {
            target = value;
        }
    });
    return isKnown;
}

} // namespace

std::vector<std::string> argumentsOf(const ReadOptions& options) {
    std::vector<std::string> words;
    for (const std::string& pattern : options.patterns) {
        append(words, {"--pattern", pattern});
    }
    if (options.lines) {
        append(words, {"--lines", cat(options.lines->first, "-", options.lines->last)});
    }
    for (const ColumnChoice& choice : options.columns) {
        append(words, {"--column", cat(keyword(choice.role), "=", choice.column)});
    }
    for (const auto& [label, role] : options.rows) {
        append(words, {"--row", cat(keyword(role), "=", label)});
    }
    for (const std::string& column : options.subgroups) {
        append(words, {"--by", column});
    }
    forEachWordOption(options, [&]<typename Value>(const char* option, const std::optional<Value>& value) {
        if constexpr (std::is_enum_v<Value>) {
            value ? append(words, {option, std::string(keyword(*value))}) : void();
        } else if (value) {
            append(words, {option, *value});
        }
    });
    if (options.acceptsGuess) {
        words.emplace_back("--accept");
    }
    return words;
}

ReadOptions optionsOf(const std::vector<std::string>& arguments) {
    ReadOptions options;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (const std::string& option = arguments[index]; option == "--accept") {
            setReadOption(options, option, "");
        } else if (++index < arguments.size()) {
            setReadOption(options, option, arguments[index]);
        }
    }
    return options;
}

std::optional<ReadOptions> withChoice(ReadOptions options, const Choice& choice) {
    options.foldsRecur = options.foldsRecur || choice.setting == Setting::Repeats;
    options.keepInvalidCells = options.keepInvalidCells || choice.setting == Setting::KeepInvalidCells;
    const bool givesRole = choice.setting == Setting::ColumnRole || choice.setting == Setting::RowRole;
    const bool isOfReading = choice.setting == Setting::Repeats || choice.setting == Setting::KeepInvalidCells ||
                             setReadOption(options, cat("--", keyword(choice.setting)),
                                           givesRole ? cat(choice.value, "=", choice.column) : choice.value);
    return isOfReading && !choice.needsInput ? std::optional(std::move(options)) : std::nullopt;
}

} // namespace ncv::inline import
