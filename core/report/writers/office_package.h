#pragma once

#include <initializer_list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <libxml/tree.h>

// What Word's and Excel's files share: a zip archive of XML parts that name each other.

namespace ncv::inline report {

constexpr std::string_view xmlDeclaration = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";

/// It belongs to its XmlPart.
using XmlElement = xmlNode*;
using XmlAttributeList = std::initializer_list<std::pair<const char*, std::string>>;

/// Appends an element. Characters that XML cannot hold become spaces.
XmlElement add(XmlElement parent, const char* name, XmlAttributeList attributes = {}, std::string_view text = {});

class XmlPart {
public:
    XmlPart(const char* rootName, XmlAttributeList attributes);

    XmlElement root() const { return xmlDocGetRootElement(document_.get()); }
    std::string text() const;

private:
    std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> document_;
};

struct PackagePart {
    std::string name;
    std::string bytes;
};

/// Throws a Refusal.
std::string zipped(const std::vector<PackagePart>& parts);

std::string relationship(std::string_view id, std::string_view type, std::string_view target);
std::string relationships(std::string_view entries);

} // namespace ncv::inline report
