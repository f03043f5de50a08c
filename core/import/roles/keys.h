#pragma once

#include "core/base/diagnostic.h"
#include "core/import/read_options.h"
#include "core/import/roles/columns.h"

#include <initializer_list>
#include <map>
#include <set>
#include <vector>

namespace ncv::inline import {

/// The columns that tell one row from another: model, data set, metric, part, repeat and fold.
struct Keys {
    std::map<const Column*, Role> roles; ///< Includes the roles that the user chose.
    /// Columns that label the rows without telling them apart, such as an index, and so are nothing else either.
    std::set<const Column*> spent;
    const Column* winners = nullptr; ///< Names the model that won each fold.
    bool foldsAreNamed = false;
    std::vector<Diagnostic> questions;

    Columns with(std::initializer_list<Role> wanted) const;
    bool has(Role role) const { return !with({role}).empty(); }
    /// Whether the column is left for the other roles.
    bool leaves(const Column& column) const {
        return !roles.contains(&column) && !spent.contains(&column) && &column != winners;
    }
};

Keys keysOf(const ColumnFacts& facts);

} // namespace ncv::inline import
