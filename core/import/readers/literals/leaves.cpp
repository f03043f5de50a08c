#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/base/text.h"
#include "core/import/readers/literals/trees.h"
#include "core/table/source.h"

namespace ncv::inline import {
namespace {

void addLeaves(std::string& lines, const Literal& node, const std::string& path) {
    if (lines.size() > limits::tableBytes) {
        throw Refusal(tooLarge("The list of its values", limits::tableBytes));
    }
    if (node.kind == Literal::Kind::Scalar) {
        lines += cat(path, " = ", literalText(node.source), "\n");
    }
    for (std::size_t index = 0; index < node.items.size(); ++index) {
        const Literal& item = node.items[index];
        addLeaves(lines, item,
                  item.key.empty() ? cat(path, "[", index, "]")
                                   : cat(path, path.empty() ? "" : ".", literalText(item.key)));
    }
}

} // namespace

std::optional<std::string> leavesOf(std::string_view text) {
    std::string lines;
    const auto isTree = attempt([&] {
        std::deque<std::string> texts;
        std::optional<Literal> tree = literalTreeOf(text);
        tree = tree ? std::move(tree) : yamlTreeOf(text, texts);
        if (tree) {
            addLeaves(lines, *tree, "");
        }
        return tree.has_value();
    });
    return isTree && *isTree ? std::optional(std::move(lines)) : std::nullopt;
}

} // namespace ncv::inline import
