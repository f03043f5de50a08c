#include "core/read/formats/tabulate.h"

#include "core/read/cancellation.h"
#include "core/read/layout/row_kinds.h"
#include "core/read/roles/vocabulary.h"
#include "core/study/limits.h"
#include "core/study/result.h"
#include "core/study/text.h"

#include <algorithm>
#include <deque>
#include <span>
#include <unordered_map>

namespace ncv {
namespace {

using Kind = Literal::Kind;

struct Item {
    std::string_view source;
    std::uint32_t line = 0;
};

struct Column {
    std::string name;
    std::vector<Item> items;
};

/// Columns of one length.
struct Records {
    std::vector<Column> columns;
    std::size_t rows = 0;

    bool has(std::string_view name) const { return std::ranges::count(columns, name, &Column::name) > 0; }

    void add(std::string name, Item everywhere) {
        if (!has(name)) {
            columns.push_back({std::move(name), std::vector<Item>(rows, everywhere)});
        }
    }

    void append(const Records& more) {
        for (std::size_t index = 0; index < more.columns.size(); ++index) {
            const Column& column = more.columns[index];
            const bool inPlace = index < columns.size() && columns[index].name == column.name;
            if (!inPlace) {
                add(column.name, {});
            }
            std::vector<Item>& items =
                (inPlace ? columns[index] : *std::ranges::find(columns, column.name, &Column::name)).items;
            items.insert(items.end(), column.items.begin(), column.items.end());
        }
        rows += more.rows;
        if (rows > limits::rows) {
            refuseTooManyRows();
        }
        if (columns.size() > 5000 || columns.size() * rows > 50 * limits::rows) {
            throw Refusal("The records have too many different keys to be one table. Give each fold the same keys.");
        }
        for (Column& column : columns) {
            column.items.resize(rows);
        }
    }
};

/// A member of an object that is itself a table.
struct Branch {
    const Literal* member = nullptr;
    std::string key;
    Records records;
};

std::string below(const std::string& key, const std::string& name) {
    return key.empty() || name.empty() ? key + name : cat(key, levelSeparator, name);
}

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
    const ColumnName& meaning(const std::string& name) {
        const auto found = meanings_.find(name);
        return found != meanings_.end() ? found->second : meanings_.emplace(name, understand(name)).first->second;
    }

    bool isKey(const std::string& name) {
        return meaning(name).topic >= Topic::Fold && meaning(name).topic <= Topic::MetricName;
    }
    bool isParams(const std::string& name) { return meaning(name).topic == Topic::Params; }

    Item counter(std::size_t number, std::uint32_t line) {
        while (numbers_.size() <= number) {
            numbers_.push_back(cat(numbers_.size()));
        }
        return {numbers_[number], line};
    }

    /// 2 for a column named as a score, 1 for fractions under an unknown name, 0 for neither.
    int scoreEvidence(const std::string& key, const Records& records) {
        int evidence = 0;
        for (const Column& column : records.columns) {
            const ColumnName& name = meaning(below(key, column.name));
            const auto sample = std::span(column.items).first(std::min<std::size_t>(column.items.size(), 50));
            const auto any = [&](auto holds) {
                return std::ranges::any_of(sample, [&](const Item& item) { return holds(literalText(item.source)); });
            };
            if (name.topic == Topic::Score && any(looksNumeric) &&
                !(name.metric.empty() && !name.extra.empty() &&
                  !any([](const auto& text) { return contains(text, '.'); }))) {
                return 2;
            }
            const bool isFraction =
                any([](const std::string& text) { return contains(text, '.') && looksNumeric(text); });
            evidence = std::max(evidence, name.topic <= Topic::Fold && isFraction ? 1 : 0);
        }
        return evidence;
    }

    void flatten(const Literal& object, const std::string& prefix, Records& into) {
        for (const Literal& member : object.items) {
            const std::string key = literalText(member.key);
            const bool opens = member.kind == Kind::Object && !isParams(key) && meaning(key).topic != Topic::Other;
            if (opens) {
                flatten(member, meaning(key).topic == Topic::Fold ? prefix : below(prefix, key), into);
            } else if (member.kind == Kind::Scalar || isParams(key) ||
                       (member.kind == Kind::List && meaning(key).topic == Topic::Parameter)) {
                into.add(below(prefix, key), {member.source, member.line});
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
            const bool isNamed = std::ranges::any_of(part.columns, [&](const Column& c) {
                return meaning(c.name).topic == Topic::Model || meaning(c.name).topic == Topic::Repeat ||
                       meaning(c.name).topic == Topic::MetricName;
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
            return member.kind == Kind::Scalar && meaning(key).topic == Topic::Fold && !key.ends_with('s') &&
                   !contains(key, "cv") && isFoldLabel(literalText(member.source));
        };
        if (std::ranges::any_of(object.items, namesOneFold) && scoreEvidence("", record(object)) > 0) {
            return std::nullopt;
        }
        std::vector<Branch> branches = branchesOf(object);
        auto records = combined(branches);
        for (const Literal& member : object.items) {
            const std::string key = literalText(member.key);
            const Topic topic = meaning(key).topic;
            if (records && member.kind == Kind::Scalar && isKey(key) && topic != Topic::Fold &&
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
            const Topic topic = meaning(branch.key).topic;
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

    /// "results", "folds" and "data" only wrap their content; "svm" and "test_auc" say something about it.
    bool wraps(const Branch& branch) {
        const ColumnName& name = meaning(branch.key);
        const bool hasNames = std::ranges::any_of(branch.records.columns, [&](const Column& c) {
            return meaning(c.name).topic == Topic::Score || meaning(c.name).topic == Topic::Model;
        });
        const bool isVague = name.topic == Topic::Score && name.metric.empty() && name.part == Part::Unstated &&
                             (name.extra.empty() || hasNames);
        const bool isContainer = isKey(branch.key) && !branch.records.has("");
        return isContainer || (isVague && !branch.records.has("")) ||
               (hasNames && branch.records.columns.size() > 2 && name.topic == Topic::Score && name.metric.empty() &&
                name.part == Part::Outer);
    }

    std::optional<Records> combined(std::vector<Branch>& branches) {
        std::vector<Branch*> scored;
        int strongest = 1;
        for (Branch& branch : branches) {
            branch.key = wraps(branch) ? "" : branch.key;
            const int evidence = scoreEvidence(branch.key, branch.records);
            if (evidence > strongest) {
                scored.clear();
                strongest = evidence;
            }
            if (evidence == strongest) {
                scored.push_back(&branch);
            }
        }
        if (scored.empty()) {
            return std::nullopt;
        }
        const auto isModel = [&](const Branch* branch) {
            return meaning(branch->key).topic == Topic::Unknown ||
                   (meaning(branch->key).extraIsModel && !branch->records.has(""));
        };
        const auto isOneListLikeFirst = [&](const Branch* b) {
            return b->records.has("") && b->records.columns.size() <= 2 &&
                   b->records.rows == scored.front()->records.rows && !b->records.has("repeat");
        };
        if (std::ranges::all_of(scored, isModel) && !std::ranges::all_of(scored, isOneListLikeFirst)) {
            return stacked(scored);
        }
        return sideBySide(branches, scored);
    }

    Records stacked(const std::vector<Branch*>& models) {
        Records all;
        for (Branch* branch : models) {
            if (models.size() > 1) {
                branch->records.add(branch->records.has("model") ? "dataset" : "model",
                                    {branch->member->key, branch->member->line});
            }
            all.append(branch->records);
        }
        return all;
    }

    Records sideBySide(std::vector<Branch>& branches, const std::vector<Branch*>& scored) {
        const auto rank = [&](const Branch* branch) {
            const bool hasFolds = std::ranges::any_of(
                branch->records.columns, [&](const Column& c) { return meaning(c.name).topic == Topic::Fold; });
            const Part part = meaning(branch->key).part;
            return std::tuple(part != Part::Inner && part != Part::Train, hasFolds,
                              branch->key.empty() ? branch->records.rows : 0);
        };
        const Branch& main = **std::ranges::max_element(scored, {}, rank);
        Records all{.rows = main.records.rows};
        for (Branch& branch : branches) {
            const bool isScoreList =
                std::ranges::count(scored, &branch) > 0 && branch.records.has("") && branch.records.columns.size() == 1;
            if (branch.records.rows != all.rows && isScoreList && main.records.columns.size() == 1 &&
                meaning(branch.key).part != Part::Inner) {
                throw Refusal(cat(inQuotes(branch.key), " has ", counted(branch.records.rows, "value"), ", but ",
                                  inQuotes(main.key), " has ", all.rows,
                                  ". Give every list one value for each fold, with NaN for a fold that failed."));
            }
            if (branch.records.rows == all.rows && (&branch == &main || !branch.key.empty())) {
                addBeside(all, branch);
            }
        }
        return all;
    }

    void addBeside(Records& all, Branch& branch) {
        for (Column& column : branch.records.columns) {
            const bool labelsRows = column.name == "index" || isKey(column.name);
            column.name = labelsRows ? column.name : below(branch.key, column.name);
            const auto same = std::ranges::find(all.columns, column.name, &Column::name);
            if (same == all.columns.end()) {
                all.columns.push_back(std::move(column));
            } else if (labelsRows && !std::ranges::equal(same->items, column.items, {}, &Item::source, &Item::source)) {
                throw Refusal(cat(inQuotes(branch.key), " lists other folds, or lists them in another order, than the "
                                                        "values beside it. Save one record for each fold."));
            }
        }
    }

    std::unordered_map<std::string, ColumnName> meanings_;
    std::deque<std::string> numbers_;
};

} // namespace

Grid tabulate(const Literal& root) {
    Tabulator tabulator;
    const Records records = tabulator.table(root, true);
    Grid grid;
    grid.info.mark = DecimalMark::Point;
    if (records.columns.size() > 1 || !records.has("")) {
        grid.startRow();
        for (const Column& column : records.columns) {
            grid.add(column.name.empty() ? "score" : column.name, {root.line, 0});
        }
        grid.info.hasHeaderRow = true;
    }
    for (std::size_t row = 0; row < records.rows; ++row) {
        grid.startRow();
        for (const Column& column : records.columns) {
            const Item& item = column.items[row];
            grid.add(literalText(item.source), {std::max(item.line, root.line), 0});
        }
    }
    return grid;
}

} // namespace ncv
