#include "core/import/read_options.h"

namespace ncv {

std::optional<ReadOptions> withChoice(ReadOptions options, const Choice& choice) {
    if (choice.needsInput) {
        return std::nullopt;
    }
    switch (choice.setting) {
    case Setting::ColumnRole:
        options.columns.push_back({*fromKeyword<Role>(choice.value), choice.column});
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
    case Setting::KeepInvalidCells:
        options.keepInvalidCells = true;
        return options;
    default:
        return std::nullopt;
    }
}

} // namespace ncv
