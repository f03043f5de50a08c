#pragma once

#include "app/commands.h"

#include <functional>

namespace ncv::app {

/// Wrong usage, as opposed to input that is refused.
class Misuse : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

using Text = const std::string&;

[[noreturn]] void misuse(Text option, Text value, std::string_view wanted);

struct Range {
    double least = 0;
    double most = 0;
    std::string_view wanted;
    bool whole = false;
};

double numberIn(Text option, Text value, const Range& range);

template <typename Enum>
Enum keywordIn(Text option, std::string_view word) {
    const auto value = fromKeyword<Enum>(trim(word));
    if (!value) {
        misuse(option, std::string(word), cat("one of ", join(allKeywords<Enum>(), ", ")));
    }
    return *value;
}

struct Option {
    enum class Kind { Optional, Required, Repeatable, Flag };

    std::string name;
    std::string placeholder;
    std::string help;
    std::function<void(Text)> take; ///< Called with each value, or with "" for a flag.
    Kind kind = Kind::Optional;
    std::string excludes; ///< An earlier option.
};

/// A command's options, each of which checks its value and stores it. The targets must outlive the list.
class OptionList {
public:
    const std::vector<Option>& all() const { return options_; }

    Option& add(Text name, Text placeholder, Text help, std::function<void(Text)> take);
    void addRepeatable(Text name, Text placeholder, Text help, std::function<void(Text)> take);
    void addFlag(Text name, Text help, bool& target);
    void addText(Text name, Text placeholder, Text help, std::optional<std::string>& target);
    void addModelNumbers(Text name, Text placeholder, Text help, Range range, std::vector<ModelNumber>& target);

    template <typename Number>
    Option& addNumber(Text name, Text placeholder, Text help, Range range, std::optional<Number>& target) {
        return add(name, placeholder, help,
                   [=, &target](Text value) { target = static_cast<Number>(numberIn(name, value, range)); });
    }

    template <typename Enum>
    void addKeyword(Text name, Text help, const std::function<void(Enum)>& take) {
        add(name, join(allKeywords<Enum>(), "|"), help, [=](Text value) { take(keywordIn<Enum>(name, value)); });
    }

    template <typename Enum>
    void addKeyword(Text name, Text help, std::optional<Enum>& target) {
        addKeyword<Enum>(name, help, [&target](Enum value) { target = value; });
    }

private:
    std::vector<Option> options_;
};

} // namespace ncv::app
