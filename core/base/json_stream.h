#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ncv {

/// Writes readable JSON as it goes, through RapidJSON. A document tree of a million folds would take gigabytes.
class JsonStream {
public:
    enum class Layout { Indented, OneLine };

    JsonStream();
    ~JsonStream();

    /// `members` writes the object's members.
    template <typename Members>
    void object(Members members, Layout layout = Layout::Indented) {
        open(Container::Object, layout);
        members();
        close(Container::Object);
    }

    template <typename Items>
    void array(Items items, Layout layout = Layout::Indented) {
        open(Container::Array, layout);
        items();
        close(Container::Array);
    }

    /// The next value belongs to this key.
    JsonStream& key(std::string_view name);
    void value(std::string_view text);
    /// A number that is not finite becomes null.
    void value(double number);
    void value(std::nullopt_t absent);

    template <std::integral Whole>
    void value(Whole number) {
        if constexpr (std::same_as<Whole, bool>) {
            flag(number);
        } else {
            whole(static_cast<std::int64_t>(number));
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
    enum class Container { Object, Array };
    class Writers;

    void open(Container container, Layout layout);
    void close(Container container);
    void flag(bool holds);
    void whole(std::int64_t number);

    std::unique_ptr<Writers> writers_;
};

} // namespace ncv
