#pragma once

#include "core/import/readers/literals/literal_parser.h"
#include "core/import/readers/observations.h"

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Texts that are one tree of lists and objects.

namespace ncv::inline import {

/// JSON, JSON Lines or Python's values. The tree points into the text. Refuses one that is damaged.
std::optional<Literal> literalTreeOf(std::string_view text);

/// The tree points into `texts`. Absent unless the YAML nests, since any line with a colon is YAML too.
std::optional<Literal> yamlTreeOf(std::string_view text, std::deque<std::string>& texts);

/// A line such as "runs.svm.auc[0] = 0.81" for each leaf. Absent if the text is no tree.
std::optional<std::string> leavesOf(std::string_view text);

// What the readers of lists share.

/// Whether `text` starts with a list or an object, bare or in a call such as "array(".
bool startsLiteral(std::string_view text);

/// The number in R's "[12]" at the start of a line.
std::optional<std::size_t> rVectorIndex(std::string_view line);

/// Two or more values, of which at least one is a number.
bool isListOfValues(const std::vector<std::string_view>& items);

/// A list of scalars that all stand on one line.
Literal listOfScalars(const std::vector<std::string_view>& items, std::size_t line);

/// Makes an object of each list of pairs in the tree, if they are a fold with its score, as in [(1, 0.8), (2, 0.9)], or
/// a name with its list, as in [("svm", [0.8, 0.9])].
void turnPairsIntoMembers(Literal& node);

/// Makes an object of the list in OrderedDict([('a', 1), ('b', 2)]).
Literal objectOfPairs(Literal list);

/// Finds the scores in a tree of lists and objects. The keys above a fold give its address, and those below it the
/// labels of its values.
Observations tabulate(Literal root);

} // namespace ncv::inline import
