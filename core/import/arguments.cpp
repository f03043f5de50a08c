#include "core/import/arguments.h"

#include "core/base/keywords.h"
#include "core/base/text.h"

#include <map>
#include <optional>
#include <string_view>
#include <type_traits>

namespace ncv::inline import {

std::vector<std::string> argumentsOf(const ReadOptions& options) {
    std::vector<std::string> words;
    const auto add = [&](std::string_view option, std::string_view value) {
        words.insert(words.end(), {std::string(option), std::string(value)});
    };
    const auto addIfSet = [&]<typename Value>(std::string_view option, const std::optional<Value>& value) {
        if constexpr (std::is_enum_v<Value>) {
            value ? add(option, keyword(*value)) : void();
        } else {
            value ? add(option, *value) : void();
        }
    };

    for (const std::string& pattern : options.patterns) {
        add("--pattern", pattern);
    }
    if (options.lines) {
        add("--lines", cat(options.lines->first, "-", options.lines->last));
    }
    for (const ColumnChoice& choice : options.columns) {
        add("--column", cat(keyword(choice.role), "=", choice.column));
    }
    for (const auto& [label, role] : options.rows) {
        add("--row", cat(keyword(role), "=", label));
    }
    for (const std::string& column : options.subgroups) {
        add("--by", column);
    }
    addIfSet("--sheet", options.sheet);
    addIfSet("--read-as", options.format);
    addIfSet("--read-as", options.epoch);
    addIfSet("--folds-run", options.orientation);
    addIfSet("--decimal", options.mark);
    addIfSet("--encoding", options.encoding);
    addIfSet("--unknown-columns", options.unknownColumns);
    addIfSet("--files-are", options.filesAre);
    addIfSet("--unexplained", options.unexplained);
    addIfSet("--tuned-metric", options.tunedMetric);
    addIfSet("--positive", options.positiveClass);
    addIfSet("--task", options.task);
    if (options.acceptsGuess) {
        words.emplace_back("--accept");
    }
    return words;
}

ReadOptions optionsOf(const std::vector<std::string>& arguments) {
    ReadOptions options;
    std::map<std::string, std::string> single;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const std::string& option = arguments[index];
        if (option == "--accept" || index + 1 == arguments.size()) {
            options.acceptsGuess = options.acceptsGuess || option == "--accept";
            continue;
        }
        const std::string& value = arguments[++index];
        const std::string role = value.substr(0, value.find('='));
        const std::string name = value.substr(value.find('=') + 1);
        if (option == "--pattern" || option == "--by") {
            (option == "--by" ? options.subgroups : options.patterns).push_back(value);
        } else if (option == "--column" && fromKeyword<Role>(role)) {
            options.columns.push_back({*fromKeyword<Role>(role), name});
        } else if (option == "--row" && fromKeyword<RowRole>(role)) {
            options.rows[name] = *fromKeyword<RowRole>(role);
        } else if (option == "--read-as") {
            options = *withChoice(options, {Setting::Format, value});
        } else {
            single[option] = value;
        }
    }

    const auto take = [&]<typename Value>(const char* option, std::optional<Value>& value) {
        if constexpr (std::is_enum_v<Value>) {
            value = fromKeyword<Value>(single[option]);
        } else if (single.contains(option)) {
            value = single[option];
        }
    };
    options.lines = lineRangeIn(single["--lines"]);
    take("--sheet", options.sheet);
    take("--folds-run", options.orientation);
    take("--decimal", options.mark);
    take("--encoding", options.encoding);
    take("--unknown-columns", options.unknownColumns);
    take("--files-are", options.filesAre);
    take("--unexplained", options.unexplained);
    take("--tuned-metric", options.tunedMetric);
    take("--positive", options.positiveClass);
    take("--task", options.task);
    return options;
}

} // namespace ncv::inline import
