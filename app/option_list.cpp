#include "app/option_list.h"

#include "core/read/formats/decoding.h"

#include <cmath>

namespace ncv::app {

void misuse(Text option, Text value, std::string_view wanted) {
    throw Misuse(cat(option, ": ", inQuotes(asUtf8(value)), " will not do. Give ", wanted, "."));
}

/// CLI11's own conversion would follow the locale, and let "nan" through.
double numberIn(Text option, Text value, const Range& range) {
    const auto number = typedScoreCell(value, DecimalMark::Point).number();
    if (!number || *number < range.least || *number > range.most || (range.whole && *number != std::floor(*number))) {
        misuse(option, value, range.wanted);
    }
    return *number;
}

Option& OptionList::add(Text name, Text placeholder, Text help, std::function<void(Text)> take) {
    return options_.emplace_back(Option{name, placeholder, help, std::move(take)});
}

void OptionList::addRepeatable(Text name, Text placeholder, Text help, std::function<void(Text)> take) {
    add(name, placeholder, help, std::move(take)).kind = Option::Kind::Repeatable;
}

void OptionList::addFlag(Text name, Text help, bool& target) {
    add(name, "", help, [&target](Text) { target = true; }).kind = Option::Kind::Flag;
}

void OptionList::addText(Text name, Text placeholder, Text help, std::optional<std::string>& target) {
    add(name, placeholder, help, [&target](Text value) { target = trim(asUtf8(value)); });
}

void OptionList::addModelNumbers(Text name, Text placeholder, Text help, Range range,
                                 std::vector<ModelNumber>& target) {
    addRepeatable(name, placeholder, help, [=, &target](Text value) {
        const std::size_t equals = value.rfind('=');
        target.push_back({equals == std::string::npos ? std::nullopt : std::optional(asUtf8(value.substr(0, equals))),
                          numberIn(name, value.substr(equals + 1), range)});
    });
}

} // namespace ncv::app
