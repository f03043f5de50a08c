#pragma once

#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/observations.h"
#include "core/table/findings.h"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Finds the nodes of a tree that have a child for each fold.

namespace ncv::inline import {

/// What the keys on the way to a node say.
struct TreePath {
    Address address;                ///< Without its model.
    std::vector<std::string> names; ///< The keys that mean nothing to us.
    std::vector<std::string> label; ///< The keys that name a score or a part.
    std::string key;                ///< The last key.
    bool endsInName = false;
};

struct Branch {
    /// How surely the node's children are folds.
    enum class Evidence { None, Fractions, Name, Labels };

    const Literal* node = nullptr;
    const Literal* parent = nullptr;
    TreePath path;
    std::vector<const Literal*> folds;
    Evidence evidence = Evidence::None;
    bool keysAreFolds = false;
};

/// Whatever stands beside the branches is explained in `findings`, if its name allows.
std::vector<Branch> branchesOf(const Literal& root, Findings& findings);

/// "results", "per_fold", "cv_metrics": the key holds things, and says nothing of them.
bool namesContainer(std::string_view key);

/// Why the member holds no folds' scores, if its key says so and no sibling of unknown name is built just like it.
std::optional<OmissionReason> whyAside(const Literal& member, const Literal& parent);
/// Dismisses the member for the reason that whyAside() gives. False if there is none.
bool dismissByName(const Literal& member, const Literal& parent, Findings& findings);

bool holdsFraction(const Literal& node);

} // namespace ncv::inline import
