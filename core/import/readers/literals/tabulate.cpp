#include "core/import/readers/literals/tabulate.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/readers/literals/branches.h"
#include "core/import/readers/literals/records.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Kind = Literal::Kind;

class Tabulator {
public:
    Records table(const Literal& node, bool isRoot = false) {
        if (node.kind == Kind::List) {
            return ofList(node, isRoot);
        }
        auto records = ofObject(node);
        return records ? std::move(*records) : record(node);
    }

private:
    bool isParams(const std::string& name) { return meaning_(name).topic == Topic::Params; }

    RecordCell counter(std::size_t number, std::uint32_t line) {
        while (numbers_.size() <= number) {
            numbers_.push_back(cat(numbers_.size()));
        }
        return {numbers_[number], line};
    }

    void flatten(const Literal& object, const std::string& prefix, Records& into) {
        for (const Literal& member : object.items) {
            const std::string key = literalText(member.key);
            const bool opens = member.kind == Kind::Object && !isParams(key) && meaning_(key).topic != Topic::Other;
            if (opens) {
                flatten(member, meaning_(key).topic == Topic::Fold ? prefix : nameBelow(prefix, key), into);
            } else if (member.kind == Kind::Scalar || isParams(key) ||
                       (member.kind == Kind::List && meaning_(key).topic == Topic::Parameter)) {
                into.add(nameBelow(prefix, key), {member.source, member.line});
            }
        }
    }

    Records record(const Literal& node) {
        Records records{.rows = 1};
        if (node.kind == Kind::Object) {
            flatten(node, "", records);
        } else {
            records.add("", {node.source, node.line});
        }
        return records;
    }

    Records ofList(const Literal& list, bool isRoot) {
        Records records;
        std::size_t index = 0;
        for (const Literal& item : list.items) {
            if (++index % 1024 == 0) {
                refuseIfCancelled();
            }
            if (item.kind == Kind::List && isRoot &&
                std::ranges::all_of(item.items, [](auto& cell) { return cell.kind != Kind::List; })) {
                records.append(ofTuple(item, {}));
                continue;
            }
            Records part = item.kind == Kind::Scalar ? record(item) : table(item);
            const bool isNamed = std::ranges::any_of(part.columns, [&](const RecordColumn& c) {
                return meaning_(c.name).topic == Topic::Model || meaning_(c.name).topic == Topic::Repeat ||
                       meaning_(c.name).topic == Topic::MetricName;
            });
            if (part.rows > 1 && list.items.size() > 1 && !isNamed) {
                part.add("repeat", counter(index, item.line));
            }
            records.append(part);
        }
        return records;
    }

    /// A row given as a list. Unnamed columns are numbered, as pandas numbers them.
    static Records ofTuple(const Literal& row, std::span<const Literal> names) {
        Records records{.rows = 1};
        for (std::size_t index = 0; index < row.items.size(); ++index) {
            records.columns.push_back({index < names.size() ? literalText(names[index].source) : cat(index),
                                       {{row.items[index].source, row.items[index].line}}});
        }
        return records;
    }

    /// pandas' orient="split".
    static std::optional<Records> ofColumnsAndData(const Literal& object) {
        const auto member = [&](std::string_view key) {
            return std::ranges::find(object.items, key, [](const Literal& m) { return literalText(m.key); });
        };
        const auto names = member("columns");
        const auto data = names == object.items.end() ? names : member("data");
        if (data == object.items.end()) {
            return std::nullopt;
        }
        Records records;
        for (const Literal& row : data->items) {
            records.append(ofTuple(row, names->items));
        }
        return records;
    }

    /// {"fold_1": ..., "fold_2": ...}, {"0": ..., "1": ...} or {"seed_1": ..., "seed_2": ...}.
    Records ofNumberedMembers(const Literal& object) {
        Records records;
        for (const Literal& member : object.items) {
            const std::string key = lowerCase(literalText(member.key));
            const bool isFold = contains(key, "fold") || contains(key, "split");
            Records part =
                member.kind == Kind::Scalar || (isFold && member.kind == Kind::Object) ? record(member) : table(member);
            const bool isRepeat = !isFold && (part.rows > 1 || contains(key, "seed") || namesRepeat(key));
            const std::string_view plain = isFold ? "fold" : "index";
            part.add(std::string(isRepeat ? "repeat" : plain), {member.key, member.line});
            records.append(part);
        }
        return records;
    }

    /// Absent if the object is a single record.
    std::optional<Records> ofObject(const Literal& object) {
        if (std::ranges::all_of(object.items, [](const Literal& member) { return member.kind == Kind::Scalar; }) &&
            !isNumbered(object)) {
            return std::nullopt;
        }
        if (isNumbered(object)) {
            return ofNumberedMembers(object);
        }
        if (auto records = ofColumnsAndData(object)) {
            return records;
        }
        // Lists in one fold's record are predictions or inner scores, not further folds.
        const auto namesOneFold = [&](const Literal& member) {
            const std::string key = literalText(member.key);
            return member.kind == Kind::Scalar && meaning_(key).topic == Topic::Fold && !key.ends_with('s') &&
                   !contains(key, "cv") && isFoldLabel(literalText(member.source));
        };
        if (std::ranges::any_of(object.items, namesOneFold) &&
            scoreEvidence("", record(object), meaning_) != ScoreEvidence::None) {
            return std::nullopt;
        }
        std::vector<Branch> branches = branchesOf(object);
        auto records = joinBranches(branches, meaning_);
        for (const Literal& member : object.items) {
            const std::string key = literalText(member.key);
            const Topic topic = meaning_(key).topic;
            if (records && member.kind == Kind::Scalar && labelsRows(meaning_(key).topic) && topic != Topic::Fold &&
                (topic != Topic::Counter || !looksNumeric(member.source))) {
                records->add(key, {member.source, member.line});
            }
        }
        return records;
    }

    static bool isNumbered(const Literal& object) {
        return !object.items.empty() && std::ranges::all_of(object.items, [](const Literal& member) {
            return isFoldLabel(literalText(member.key));
        });
    }

    std::vector<Branch> branchesOf(const Literal& object) {
        std::vector<Branch> branches;
        for (const Literal& member : object.items) {
            Branch branch{&member, literalText(member.key), {}};
            const Topic topic = meaning_(branch.key).topic;
            if (member.kind == Kind::Scalar) {
                continue;
            }
            if (topic == Topic::Params || topic == Topic::Parameter) {
                for (const Literal& item : member.kind == Kind::List || isNumbered(member)
                                               ? std::span(member.items)
                                               : std::span<const Literal>()) {
                    branch.records.append({{{"", {{item.source, item.line}}}}, 1});
                }
            } else {
                branch.records =
                    member.kind == Kind::List ? ofList(member, false) : ofObject(member).value_or(Records());
            }
            if (branch.records.rows > 0) {
                branches.push_back(std::move(branch));
            }
        }
        return branches;
    }

    NameCache meaning_;
    std::deque<std::string> numbers_;
};

} // namespace

Grid tabulate(const Literal& root) {
    return gridOf(Tabulator().table(root, true), root.line);
}

} // namespace ncv
