#pragma once

#include "core/import/read_options.h"
#include "core/table/findings.h"
#include "core/table/grid.h"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the readers of logs, trees and patterns give: each value that they use, with its line and with what it is.

namespace ncv::inline import {

/// Whose value it is. A part that the source does not give is empty.
struct Address {
    std::string dataSet;
    std::string model;
    std::string repeat;
    std::string fold;

    auto operator<=>(const Address&) const = default;
};

/// What a value is: by the source's own label, or by a role that the user stated.
struct Quantity {
    std::string name; ///< With a role, the metric or the hyperparameter.
    std::optional<Role> role;

    auto operator<=>(const Quantity&) const = default;
};

/// Observations as a table, with a header row. Where a column's role is known, nothing is guessed from its name.
struct ObservedTable {
    Grid grid;
    std::vector<Quantity> columns;
    bool rowsAreEpochs = false; ///< Each fold has several rows, in the order of training.
};

class Observations {
public:
    Findings findings;
    bool areOfEpochs = false;
    bool isOfKnownTool = false; ///< Its lines are as sure a sign of a format as tags or braces are.

    /// The value goes into that row of its address or, if the row has this quantity already, into the next free one.
    /// `text` is a token of the source, or the share that two of them give, so no score can be invented.
    void add(const Address& address, const Quantity& quantity, std::string_view text, std::size_t line,
             std::size_t row = 0);

    bool empty() const { return values_.empty(); }
    ObservedTable layOut() &&;

private:
    struct Value {
        std::uint32_t address = 0;
        std::uint32_t row = 0;
        std::uint32_t quantity = 0;
        std::uint32_t line = 0;
        std::uint32_t offset = 0; ///< In `text_`.
        std::uint32_t length = 0;
    };

    std::vector<std::uint32_t> columnOfEachQuantity(std::vector<Quantity>& columns) const;

    std::string text_;
    std::vector<Value> values_;
    std::map<Address, std::uint32_t> addresses_;                               ///< Numbered in the order of the source.
    std::map<Quantity, std::uint32_t> quantities_;                             ///< Numbered in the order of the source.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> nextRow_; ///< By quantity and address.
};

} // namespace ncv::inline import
