#pragma once

#include <string>
#include <string_view>
#include <vector>

// What Word's and Excel's files share: a zip archive of XML parts that name each other.

namespace ncv {

constexpr std::string_view xmlDeclaration = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";

struct PackagePart {
    std::string name;
    std::string bytes;
};

/// Throws a Refusal.
std::string zipped(const std::vector<PackagePart>& parts);

std::string relationship(std::string_view id, std::string_view type, std::string_view target);
std::string relationships(std::string_view entries);

} // namespace ncv
