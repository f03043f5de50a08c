#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// Writes readable JSON as it goes. A document tree of a million folds would take gigabytes.
class JsonStream {
public:
    enum class Layout { Indented, OneLine };

    /// `members` writes the object's members or the array's items.
    template <typename Members>
    void object(Members members, Layout layout = Layout::Indented) {
        open('{', layout);
        members();
        close('}');
    }
    template <typename Items>
    void array(Items items, Layout layout = Layout::Indented) {
        open('[', layout);
        items();
        close(']');
    }

    /// The next value belongs to this key.
    JsonStream& key(std::string_view name);
    void value(std::string_view text);
    void value(double number);
    void value(std::nullopt_t absent);
    template <std::integral Whole>
    void value(Whole number) {
        if constexpr (std::same_as<Whole, bool>) {
            literal(number ? "true" : "false");
        } else {
            literal(std::to_string(number));
        }
    }
    template <typename T>
    void value(const std::optional<T>& maybe) {
        maybe ? value(*maybe) : value(std::nullopt);
    }
    template <typename T>
    void value(const std::vector<T>& items) {
        array(
            [&] {
                for (const T& item : items) {
                    value(item);
                }
            },
            Layout::OneLine);
    }
    template <typename T>
    void member(std::string_view name, const T& content) {
        key(name).value(content);
    }
    /// A member that is an array of one object for each of `items`; `members` writes an item's members.
    template <typename Items, typename Members>
    void objects(std::string_view name, const Items& items, Members members, Layout layout = Layout::Indented) {
        key(name).array([&] {
            for (const auto& item : items) {
                object([&] { members(item); }, layout);
            }
        });
    }

    std::string take() { return std::move(text_ += '\n'); }

private:
    struct Level {
        Layout layout = Layout::Indented;
        bool empty = true;
    };

    void open(char bracket, Layout layout);
    void close(char bracket);
    void startItem();
    void literal(std::string_view text);

    std::string text_;
    std::vector<Level> levels_;
    bool afterKey_ = false;
};

} // namespace ncv
