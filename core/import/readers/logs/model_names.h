#pragma once

#include "core/import/readers/logs/log_lines.h"
#include "core/import/readers/logs/mentions.h"

#include <cstddef>
#include <map>
#include <span>
#include <string>

namespace ncv::inline import {

/// Which model each line of a log is about.
struct ModelNames {
    std::map<std::size_t, std::string> fromLine;
    bool areLabelled = false; ///< Each name is surely a model's, whether or not scores follow it.
    bool isGuess = false;     ///< Nothing marks the headings as names.

    std::string at(std::size_t line) const;
};

/// Headings name models if that is what tells apart scores of the same fold. Those that are labelled or marked are
/// tried first, and one that stands above several models' scores, or above a single fold, is passed over.
ModelNames modelNamesIn(std::span<const LogHeading> headings, std::span<const Mention> values);

} // namespace ncv::inline import
