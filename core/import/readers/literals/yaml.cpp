#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/lex/number_tokens.h"
#include "core/import/readers/literals/trees.h"
#include "core/import/readers/readers.h"

#include <yaml-cpp/yaml.h>

#include <cstdint>
#include <set>

namespace ncv::inline import {
namespace {

class YamlConverter {
public:
    explicit YamlConverter(std::deque<std::string>& texts) : texts_(texts) {}

    /// Absent for a key that is given twice, as in a log, and for aliases that unfold without end.
    std::optional<Literal> convert(const YAML::Node& node, int depth) {
        if (depth > limits::nesting || ++nodes_ > limits::rows) {
            return std::nullopt;
        }
        Literal literal{.line = static_cast<std::uint32_t>(node.Mark().line + 1)};
        if (!node.IsMap() && !node.IsSequence()) {
            literal.source = texts_.emplace_back(node.IsNull() ? "null" : node.Scalar());
            return literal;
        }

        literal.kind = node.IsMap() ? Literal::Kind::Object : Literal::Kind::List;
        std::set<std::string_view> keys;
        std::vector<std::string> flow;
        for (const auto& entry : node) {
            std::optional<Literal> item = convert(node.IsMap() ? entry.second : YAML::Node(entry), depth + 1);
            if (item && node.IsMap()) {
                item->key = texts_.emplace_back(entry.first.Scalar());
            }
            if (!item || (node.IsMap() && !keys.insert(item->key).second)) {
                return std::nullopt;
            }
            if (node.IsMap() && item->kind == Literal::Kind::Scalar) {
                flow.push_back(cat(item->key, "=", item->source));
            }
            literal.items.push_back(std::move(*item));
        }
        literal.source = texts_.emplace_back(join(flow, ", "));
        return literal;
    }

private:
    std::deque<std::string>& texts_;
    std::size_t nodes_ = 0;
};

} // namespace

std::optional<Literal> yamlTreeOf(std::string_view text, std::deque<std::string>& texts) {
    constexpr std::size_t largestYaml = 8 * limits::mebibyte; // The library takes a second for each.
    static const RE2 nests(R"((?m)^[^\s:#][^:\n]*: *\n( +\S|- )|\A(---\n)?- \w+: .*\n  \w)");
    if (text.size() > largestYaml || !RE2::PartialMatch(pieceOf(text), nests)) {
        return std::nullopt;
    }
    try {
        const std::vector<YAML::Node> documents = YAML::LoadAll(std::string(text));
        const bool isTree = documents.size() == 1 && !documents.front().IsScalar();
        return isTree ? YamlConverter(texts).convert(documents.front(), 0) : std::nullopt;
    } catch (const YAML::Exception&) {
        return std::nullopt;
    }
}

Observations readYaml(std::string_view text) {
    std::deque<std::string> texts;
    std::optional<Literal> tree = yamlTreeOf(text, texts);
    return tree ? tabulate(std::move(*tree)) : Observations();
}

} // namespace ncv::inline import
