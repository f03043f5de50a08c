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

    /// `members` writes the object's members.
    template <typename Members>
    void object(Members members, Layout layout = Layout::Indented) {
        open("{", layout);
        members();
        close('}');
    }

    template <typename Items>
    void array(Items items, Layout layout = Layout::Indented) {
        open("[", layout);
        items();
        close(']');
    }

    /// The next value belongs to this key.
    JsonStream& key(std::string_view name);
    void value(std::string_view text);
    /// A number that is not finite becomes null.
    void value(double number);
    void value(std::nullopt_t /*absent*/) { write("null"); }

    template <std::integral Whole>
    void value(Whole number) {
        if constexpr (std::same_as<Whole, bool>) {
            write(number ? "true" : "false");
        } else {
            write(std::to_string(number));
        }
    }

    template <typename T>
    void value(const std::optional<T>& maybe) {
        if (maybe) {
            value(*maybe);
        } else {
            value(std::nullopt);
        }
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

    /// The text, with a final line end. Nothing may be written afterwards.
    std::string take();

private:
    struct Container {
        Layout layout = Layout::Indented;
        bool isEmpty = true;
    };

    void open(std::string_view bracket, Layout layout);
    void close(char bracket);
    /// Writes the token after the comma and the indentation that it needs.
    void write(std::string_view token);
    void startLine();

    std::string text_;
    std::vector<Container> open_;
    bool followsKey_ = false;
};

} // namespace ncv
