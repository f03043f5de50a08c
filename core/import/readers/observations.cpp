#include "core/import/readers/observations.h"

#include "core/base/codes.h"
#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/names/vocabulary.h"
#include "core/study/metrics/catalogue.h"

#include <algorithm>
#include <array>
#include <set>

namespace ncv::inline import {
namespace {

struct AddressPart {
    Role role;
    std::string Address::* text;
};

constexpr auto addressParts = std::to_array<AddressPart>({{Role::DataSet, &Address::dataSet},
                                                          {Role::Model, &Address::model},
                                                          {Role::Repeat, &Address::repeat},
                                                          {Role::Fold, &Address::fold}});

template <typename Key>
std::uint32_t numberOfKey(std::map<Key, std::uint32_t>& numbers, const Key& key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
}

template <typename Key>
std::vector<const Key*> keysInOrder(const std::map<Key, std::uint32_t>& numbers) {
    std::vector<const Key*> keys(numbers.size());
    for (const auto& [key, number] : numbers) {
        keys[number] = &key;
    }
    return keys;
}

/// "test AUC" and "auc" have one key. Empty for any other label than a held-out score's.
std::string heldOutKey(const Quantity& quantity) {
    const ColumnName name = understand(quantity.name);
    const bool isHeldOut = name.part == Part::Unstated || name.part == Part::Test || name.part == Part::Outer;
    return !quantity.role && name.topic == Topic::Score && isHeldOut ? cat("=", metricKey(name.metricAndExtra)) : "";
}

std::string headerOf(const Quantity& column) {
    return column.role && column.name.empty() ? std::string(keyword(*column.role)) : column.name;
}

} // namespace

void Observations::add(const Address& address, const Quantity& quantity, std::string_view text, std::size_t line,
                       std::size_t row) {
    Value value{.address = numberOfKey(addresses_, address),
                .quantity = numberOfKey(quantities_, quantity),
                .line = static_cast<std::uint32_t>(line),
                .offset = static_cast<std::uint32_t>(text_.size()),
                .length = static_cast<std::uint32_t>(text.size())};
    std::uint32_t& next = nextRow_[{value.quantity, value.address}];
    value.row = std::max(next, static_cast<std::uint32_t>(row));
    next = value.row + 1;
    text_ += text;
    values_.push_back(value);
}

/// Two scripts may call one score by two labels. Those share a column if no fold has both.
std::vector<std::uint32_t> Observations::columnOfEachQuantity(std::vector<Quantity>& columns) const {
    std::vector<std::set<std::uint32_t>> addressesOf(quantities_.size());
    for (const auto& [both, next] : nextRow_) {
        addressesOf[both.first].insert(both.second);
    }

    std::map<std::string, std::pair<std::uint32_t, std::set<std::uint32_t>>> shared;
    std::vector<std::uint32_t> columnOf;
    for (const Quantity* quantity : keysInOrder(quantities_)) {
        const std::set<std::uint32_t>& own = addressesOf[columnOf.size()];
        const auto fresh = static_cast<std::uint32_t>(columns.size());
        auto& [column, taken] =
            shared.try_emplace(heldOutKey(*quantity), fresh, std::set<std::uint32_t>()).first->second;
        const bool joins = !heldOutKey(*quantity).empty() &&
                           std::ranges::none_of(own, [&used = taken](std::uint32_t at) { return used.contains(at); });
        columnOf.push_back(joins ? column : fresh);
        if (joins) {
            taken.insert(own.begin(), own.end());
        }

        if (columnOf.back() == fresh) {
            columns.push_back(*quantity);
        } else if (understand(quantity->name).part != Part::Unstated) {
            columns[column] = *quantity;
        }
    }
    return columnOf;
}

ObservedTable Observations::layOut() && {
    const std::vector<const Address*> addresses = keysInOrder(addresses_);
    ObservedTable table{.rowsAreEpochs = areOfEpochs};
    std::vector<AddressPart> parts;
    for (const AddressPart& part : addressParts) {
        if (std::ranges::any_of(addresses, [&](const Address* address) { return !(address->*part.text).empty(); })) {
            parts.push_back(part);
            table.columns.push_back({.role = part.role});
        }
    }
    const std::vector<std::uint32_t> columnOf = columnOfEachQuantity(table.columns);

    Grid& grid = table.grid;
    grid.info = {.hasHeaderRow = true, .findings = std::move(findings)};
    grid.startRow();
    for (const Quantity& column : table.columns) {
        grid.add(headerOf(column), originAt(values_.front().line, 0));
    }

    const auto rowOf = [](const Value& value) { return std::pair(value.address, value.row); };
    std::ranges::sort(values_, {},
                      [&](const Value& value) { return std::pair(rowOf(value), columnOf[value.quantity]); });
    for (auto value = values_.begin(); value != values_.end();) {
        if (grid.rows() * table.columns.size() > limits::dataCells) {
            throw Refusal(codes::pastLimit, "The values have too many different labels to form a table.");
        }
        const Value first = *value;
        grid.startRow();
        for (const AddressPart& part : parts) {
            // An empty cell would repeat the one above.
            const std::string& text = addresses[first.address]->*part.text;
            const std::string standIn = part.role == Role::Fold ? cat(first.row + 1) : "Unnamed";
            grid.add(text.empty() ? standIn : text, originAt(first.line, 0));
        }
        for (std::size_t column = parts.size(); column < table.columns.size(); ++column) {
            if (value != values_.end() && rowOf(*value) == rowOf(first) && columnOf[value->quantity] == column) {
                grid.add(std::string_view(text_).substr(value->offset, value->length), originAt(value->line, 0));
                ++value;
            } else {
                grid.add("", originAt(first.line, 0));
            }
        }
    }
    return table;
}

} // namespace ncv::inline import
