#pragma once

#include "core/import/read_options.h"

#include <string>
#include <vector>

namespace ncv::inline import {

/// What has been settled, as the words of a command line. A study keeps them, so that its file can be read again.
std::vector<std::string> argumentsOf(const ReadOptions& options);

/// The reverse of argumentsOf(). Passes over a word that it does not know.
ReadOptions optionsOf(const std::vector<std::string>& arguments);

} // namespace ncv::inline import
