#include "core/import/read_options.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/study/fold_labels.h"

namespace ncv::inline import {

std::string_view formatName(TextFormat format) {
    constexpr std::array<std::string_view, keywords<TextFormat>.size()> names{"JSON or Python values",
                                                                              "HTML",
                                                                              "LaTeX",
                                                                              "a ruled table",
                                                                              "R vectors",
                                                                              "delimited text",
                                                                              "a list",
                                                                              "YAML",
                                                                              "a log",
                                                                              "aligned columns",
                                                                              "ARFF"};
    return names.at(static_cast<std::size_t>(format));
}

std::optional<LineRange> lineRangeIn(std::string_view text) {
    const std::vector<std::string_view> ends = split(trim(text), '-');
    const auto lineIn = [](std::string_view end) {
        return static_cast<std::size_t>(isDigits(trim(end)) ? labelNumber(trim(end)).value_or(0) : 0);
    };
    const LineRange lines{lineIn(ends.front()), ends.back().empty() ? limits::tableBytes : lineIn(ends.back())};
    return ends.size() <= 2 && lines.first > 0 && lines.first <= lines.last ? std::optional(lines) : std::nullopt;
}

std::optional<ReadOptions> withChoice(ReadOptions options, const Choice& choice) {
    if (choice.needsInput) {
        return std::nullopt;
    }
    switch (choice.setting) {
    case Setting::ColumnRole:
        options.columns.push_back({*fromKeyword<Role>(choice.value), choice.column});
        return options;
    case Setting::RowRole:
        options.rows[choice.column] = *fromKeyword<RowRole>(choice.value);
        return options;
    case Setting::Accept:
        options.acceptsGuess = true;
        return options;
    case Setting::Task:
        options.task = fromKeyword<ProblemType>(choice.value);
        return options;
    case Setting::Format:
        if (const auto epoch = fromKeyword<EpochChoice>(choice.value)) {
            options.epoch = epoch;
        } else {
            options.format = fromKeyword<TextFormat>(choice.value);
        }
        return options;
    case Setting::Unexplained:
        options.unexplained = fromKeyword<Unexplained>(choice.value);
        return options;
    case Setting::TunedMetric:
        options.tunedMetric = choice.value;
        return options;
    case Setting::PositiveClass:
        options.positiveClass = choice.value;
        return options;
    case Setting::Repeats:
        options.foldsRecur = true;
        return options;
    case Setting::Sheet:
        options.sheet = choice.value;
        return options;
    case Setting::DecimalMark:
        options.mark = fromKeyword<DecimalMark>(choice.value);
        return options;
    case Setting::UnknownColumns:
        options.unknownColumns = fromKeyword<UnknownColumns>(choice.value);
        return options;
    case Setting::Orientation:
        options.orientation = fromKeyword<Orientation>(choice.value);
        return options;
    case Setting::FilesAre:
        options.filesAre = fromKeyword<FilesAre>(choice.value);
        return options;
    case Setting::KeepInvalidCells:
        options.keepInvalidCells = true;
        return options;
    default:
        return std::nullopt;
    }
}

} // namespace ncv::inline import
