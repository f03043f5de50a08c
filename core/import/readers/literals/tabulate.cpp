#include "core/import/readers/literals/tabulate.h"

#include "core/base/cancellation.h"
#include "core/base/numbers.h"
#include "core/base/text.h"
#include "core/import/names/fold_mentions.h"
#include "core/import/names/vocabulary.h"
#include "core/import/names/word_lists.h"
#include "core/import/readers/literals/branches.h"
#include "core/import/readers/literals/key_kinds.h"
#include "core/import/readers/literals/leftovers.h"
#include "core/import/readers/literals/pairs.h"
#include "core/import/readers/literals/pruning.h"
#include "core/import/readers/literals/records.h"
#include "core/import/readers/literals/tree_queries.h"
#include "core/table/findings.h"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace ncv {
namespace {

using Kind = Literal::Kind;

enum class Nesting { Root, Nested };

RecordCell valueCell(const Literal& node) {
    return {.source = node.source, .line = node.line};
}

bool isFlatList(const Literal& node) {
    const auto isList = [](const Literal& item) { return item.kind == Kind::List; };
    return isList(node) && std::ranges::none_of(node.items, isList);
}

/// Whether every key is a number, or a word with a number.
bool hasNumberedKeys(const Literal& object) {
    const auto isNumbered = [](const Literal& member) { return isFoldLabel(literalText(member.key)); };
    return !object.items.empty() && std::ranges::all_of(object.items, isNumbered);
}

/// "fold_1": {...}, as opposed to a row's "fold_1": 0.8.
bool isContainerOfFold(const Literal& member) {
    return !isScalarLiteral(member) && isFoldLabel(literalText(member.key));
}

/// Whether the object's folds stand among other members. Keys that are bare numbers say less than "fold_1" does, so
/// only summaries may stand beside them.
bool hasFoldsAmongOthers(const Literal& object) {
    const auto namesFold = [](const Literal& member) {
        return isContainerOfFold(member) && foldMentionedIn(literalText(member.key));
    };
    const auto isFoldOrSummary = [](const Literal& member) {
        return isContainerOfFold(member) || isSummaryLabel(literalText(member.key));
    };
    if (std::ranges::count_if(object.items, isContainerOfFold) < 2) {
        return false;
    }
    return std::ranges::any_of(object.items, namesFold) || std::ranges::all_of(object.items, isFoldOrSummary);
}

/// Whether the list's items are rows that start with their number, as in [(1, 0.84, 0.81), (2, 0.85, 0.83)].
bool listsNumberedRows(const Literal& list) {
    if (list.items.size() < 2 || list.items.front().items.empty()) {
        return false;
    }
    std::size_t number = list.items.front().items.front().source == "0" ? 0 : 1;
    return std::ranges::all_of(list.items, [&](const Literal& row) {
        return isFlatList(row) && std::ranges::any_of(row.items, isFractionLiteral) &&
               row.items.front().source == cat(number++);
    });
}

/// [('DE', 0.81), ('FR', 0.8)].
bool listsNamedScores(const Literal& list) {
    const auto isNameAndValue = [](const Literal& pair) {
        return isFlatList(pair) && pair.items.size() == 2 && isQuoted(pair.items[0].source) &&
               !looksNumeric(literalText(pair.items[0].source)) && isScalarLiteral(pair.items[1]);
    };
    const auto hasFraction = [](const Literal& pair) { return isFractionLiteral(pair.items[1]); };
    return std::ranges::all_of(list.items, isNameAndValue) && std::ranges::any_of(list.items, hasFraction);
}

/// The names may be those of folds or of models, so their column gets a name that says neither.
Records recordsOfNamedScores(const Literal& list) {
    Records records;
    for (const Literal& pair : list.items) {
        Records row{.rows = 1};
        row.add("label", valueCell(pair.items[0]));
        row.add("score", valueCell(pair.items[1]));
        records.append(row);
    }
    return records;
}

/// One row with the node's whole text in an unnamed column.
Records singleCellRecord(const Literal& node) {
    Records records{.rows = 1};
    records.add("", valueCell(node));
    return records;
}

/// A row given as a list. Columns beyond `names` are numbered, as pandas numbers them.
Records recordOfRow(const Literal& row, std::span<const Literal> names) {
    Records records{.rows = 1};
    for (std::size_t index = 0; index < row.items.size(); ++index) {
        RecordColumn& column = records.columns.emplace_back();
        if (index < names.size()) {
            column.name = literalText(names[index].source);
        } else {
            column.name = cat(index);
        }
        column.items.push_back(valueCell(row.items[index]));
    }
    return records;
}

/// {"columns": [...], "data": [[...], ...]}, which is pandas' orient="split". Absent for any other object.
std::optional<Records> recordsOfColumnsAndData(const Literal& object) {
    const Literal* names = memberWithKey(object, "columns");
    if (names == nullptr) {
        return std::nullopt;
    }
    const Literal* data = memberWithKey(object, "data");
    if (data == nullptr) {
        return std::nullopt;
    }

    Records records;
    for (const Literal& row : data->items) {
        records.append(recordOfRow(row, names->items));
    }
    return records;
}

/// A row for each fold's hyperparameters, kept whole as text. Empty if the member does not list them by fold.
Records recordsOfHyperparameters(const Literal& member) {
    Records records;
    if (member.kind == Kind::List || hasNumberedKeys(member)) {
        for (const Literal& item : member.items) {
            records.append(singleCellRecord(item));
        }
    }
    return records;
}

/// Turns a tree of lists and objects into records, from the leaves up. The records must not outlive it.
class Tabulator {
public:
    explicit Tabulator(KeyCache& keys) : keys_(keys) {}

    const FoldRecords& foldRecords() const { return foldRecords_; }

    Records recordsOf(const Literal& node, Nesting nesting = Nesting::Nested) {
        if (node.kind == Kind::List) {
            return recordsOfList(node, nesting);
        }
        if (node.kind == Kind::Object) {
            if (auto records = recordsOfObject(node)) {
                return std::move(*records);
            }
        }
        return singleRecord(node);
    }

private:
    /// A cell for a number that is not in the source. Cells are views, so its text is kept here.
    RecordCell numberCell(std::size_t number, std::uint32_t line) {
        while (numberTexts_.size() <= number) {
            numberTexts_.push_back(cat(numberTexts_.size()));
        }
        return {.source = numberTexts_[number], .line = line};
    }

    /// Adds a column for each value in the object and in those below it. Only hyperparameters may be lists or objects.
    void flatten(const Literal& object, const std::string& prefix, Records& into) {
        for (const Literal& member : object.items) {
            const std::string& key = keys_(member).text;
            const Topic topic = keys_(member).meaning.topic;
            const bool isHyperparameter =
                topic == Topic::Params || (topic == Topic::Parameter && member.kind == Kind::List);

            if (isScalarLiteral(member) || isHyperparameter) {
                into.add(nameBelow(prefix, key), valueCell(member));
            } else if (member.kind == Kind::Object && (topic == Topic::Fold || keys_(member).kind == KeyKind::Report)) {
                flatten(member, prefix, into);
            } else if (member.kind == Kind::Object &&
                       isOneOf(key, "macro avg|weighted avg|micro avg|macro|weighted|micro")) {
                flattenAverages(member, prefix, into);
            } else if (member.kind == Kind::Object && topic != Topic::Other) {
                flatten(member, nameBelow(prefix, key), into);
            }
        }
    }

    /// "macro avg": {"recall": ...} is the metric "recall macro", and not the recall of a model.
    void flattenAverages(const Literal& object, const std::string& prefix, Records& into) {
        const std::string& key = keys_(object).text;
        const std::string_view averaging = std::string_view(key).substr(0, key.find(' '));
        for (const Literal& member : object.items) {
            if (isScalarLiteral(member) && keys_(member).meaning.topic == Topic::Score) {
                into.add(nameBelow(prefix, cat(keys_(member).text, " ", averaging)), valueCell(member));
            }
        }
    }

    /// One row, whatever lists the node holds.
    Records recordOfFold(const Literal& node) {
        // Only lists and objects within it have to be explained.
        if (!std::ranges::all_of(node.items, isScalarLiteral)) {
            foldRecords_.insert(&node);
        }
        return singleRecord(node);
    }

    /// An item of "folds": [...] with a score of its own, unless it is that of a whole model or repeat.
    bool isUnnumberedFold(const Literal& item, const Literal& list) {
        if (item.kind != Kind::Object || !keys_(list).mentionsFolds) {
            return false;
        }
        const auto isOwnScore = [&](const Literal& member) {
            const ColumnName& name = keys_(member).meaning;
            return isFractionLiteral(member) && name.topic == Topic::Score && !name.isMean;
        };
        const auto spansFolds = [&](const Literal& member) {
            const Key& key = keys_(member);
            return (key.mentionsFolds && !isScalarLiteral(member)) || key.meaning.topic == Topic::Model ||
                   key.meaning.topic == Topic::Repeat;
        };
        return std::ranges::any_of(item.items, isOwnScore) && std::ranges::none_of(item.items, spansFolds);
    }

    bool namesItsFold(const Literal& record) {
        return std::ranges::any_of(record.items, [&](const Literal& member) { return namesOneFold(member); });
    }

    /// A line of settings or of means among the records of folds has other keys than they have.
    bool isOtherRecord(const Literal& item, const Literal& fold) {
        if (item.kind != Kind::Object || namesItsFold(item)) {
            return false;
        }
        return std::ranges::none_of(item.items, [&](const Literal& member) {
            const Topic topic = keys_(member).meaning.topic;
            const bool isShared = std::ranges::count(fold.items, member.key, &Literal::key) > 0;
            return (isShared && (topic == Topic::Score || topic == Topic::Fold)) ||
                   (member.kind == Kind::List && topic == Topic::Score);
        });
    }

    Records singleRecord(const Literal& node) {
        if (node.kind != Kind::Object) {
            return singleCellRecord(node);
        }
        Records records{.rows = 1};
        flatten(node, "", records);
        return records;
    }

    /// Whether a column already tells these records from the other items of their list.
    bool namesItsSeries(const Records& records) {
        return std::ranges::any_of(records.columns, [&](const RecordColumn& column) {
            const Topic topic = meaning_(column.name).topic;
            return topic == Topic::Model || topic == Topic::Repeat || topic == Topic::MetricName;
        });
    }

    Records recordsOfList(const Literal& list, Nesting nesting) {
        constexpr std::size_t itemsPerCancellationCheck = 1024;

        if (nesting == Nesting::Root && listsNamedScores(list)) {
            return recordsOfNamedScores(list);
        }

        Records records;
        std::size_t itemNumber = 0;
        const bool listsRows = nesting == Nesting::Root || listsNumberedRows(list);
        const auto firstFold =
            std::ranges::find_if(list.items, [&](const Literal& item) { return namesItsFold(item); });
        for (const Literal& item : list.items) {
            if (++itemNumber % itemsPerCancellationCheck == 0) {
                refuseIfCancelled();
            }

            // At the root, a list of lists is a table given row by row. Below it, the inner lists are repeats.
            if (listsRows && isFlatList(item)) {
                records.append(recordOfRow(item, {}));
                continue;
            }
            if (firstFold != list.items.end() && isOtherRecord(item, *firstFold)) {
                continue;
            }
            Records part = isUnnumberedFold(item, list) ? recordOfFold(item) : recordsOf(item);
            if (part.rows > 1 && list.items.size() > 1 && !namesItsSeries(part)) {
                part.add("repeat", numberCell(itemNumber, item.line));
            }
            records.append(part);
        }
        return records;
    }

    /// The records of one member, with its key in a column of folds, of repeats or of row indices.
    Records recordsOfNumberedMember(const Literal& member) {
        const std::string key = lowerCase(literalText(member.key));
        const RecordCell keyCell{.source = member.key, .line = member.line};

        if (contains(key, "fold") || contains(key, "split")) {
            // An object under a fold's key is that fold's one record, whatever lists it holds.
            Records fold = member.kind == Kind::List ? recordsOf(member) : recordOfFold(member);
            fold.add("fold", keyCell);
            return fold;
        }

        Records records = recordsOf(member);
        const bool isRepeat = records.rows > 1 || contains(key, "seed") || namesRepeat(key);
        const char* const keyColumn = isRepeat ? "repeat" : "index";
        records.add(keyColumn, keyCell);
        return records;
    }

    /// {"fold_1": ..., "fold_2": ...}, {"0": ..., "1": ...} or {"seed_1": ..., "seed_2": ...}.
    Records recordsOfNumberedMembers(const Literal& object) {
        Records records;
        for (const Literal& member : object.items) {
            records.append(recordsOfNumberedMember(member));
        }
        return records;
    }

    /// {"fold_1": {...}, "fold_2": {...}, "mean": {...}, "config": {...}}.
    Records recordsOfFoldsAmongOthers(const Literal& object) {
        Records records;
        for (const Literal& member : object.items) {
            if (isContainerOfFold(member)) {
                records.append(recordsOfNumberedMember(member));
            }
        }
        addSharedLabels(object, records);
        return records;
    }

    /// "fold": 3 names a fold, whereas "folds": 5 and "cv": 5 are settings.
    bool namesOneFold(const Literal& member) {
        if (!isScalarLiteral(member)) {
            return false;
        }
        const std::string& key = keys_(member).text;
        const bool isSetting = key.ends_with('s') || contains(key, "cv");
        return keys_(member).meaning.topic == Topic::Fold && !isSetting && isFoldLabel(literalText(member.source));
    }

    /// Lists in such a record are predictions or inner scores, not further folds.
    bool isRecordOfOneFold(const Literal& object) {
        return namesItsFold(object) && scoreEvidence("", singleRecord(object), meaning_) != ScoreEvidence::None;
    }

    /// Absent if the object is a single record.
    std::optional<Records> recordsOfObject(const Literal& object) {
        if (hasNumberedKeys(object)) {
            return recordsOfNumberedMembers(object);
        }
        if (std::ranges::all_of(object.items, isScalarLiteral)) {
            return std::nullopt;
        }
        if (auto records = recordsOfColumnsAndData(object)) {
            return records;
        }
        if (isRecordOfOneFold(object)) {
            foldRecords_.insert(&object);
            return std::nullopt;
        }
        if (hasFoldsAmongOthers(object)) {
            return recordsOfFoldsAmongOthers(object);
        }

        std::vector<Branch> branches = branchesOf(object);
        auto records = joinBranches(branches, meaning_);
        if (records) {
            addSharedLabels(object, *records);
        }
        return records;
    }

    /// A member such as "model": "SVM" labels every row of the table beside it.
    void addSharedLabels(const Literal& object, Records& records) {
        for (const Literal& member : object.items) {
            if (!isScalarLiteral(member)) {
                continue;
            }
            const std::string key = literalText(member.key);
            const Topic topic = meaning_(key).topic;
            const bool isFoldOfModels = namesOneFold(member) && records.has("model");
            const bool isSetting =
                (topic == Topic::Fold && !isFoldOfModels) || (topic == Topic::Counter && looksNumeric(member.source));
            if (labelsRows(topic) && !isSetting) {
                records.add(key, valueCell(member));
            }
        }
    }

    /// Empty if the member is a single record.
    Records recordsOfMember(const Literal& member, Topic topic) {
        if (topic == Topic::Params || topic == Topic::Parameter) {
            return recordsOfHyperparameters(member);
        }
        if (member.kind == Kind::List) {
            return recordsOfList(member, Nesting::Nested);
        }
        return recordsOfObject(member).value_or(Records());
    }

    std::vector<Branch> branchesOf(const Literal& object) {
        std::vector<Branch> branches;
        for (const Literal& member : object.items) {
            const Key& key = keys_(member);
            if (isScalarLiteral(member) || key.kind == KeyKind::Settings) {
                continue;
            }
            Branch branch{.member = &member, .key = key.text, .keyIsHeading = key.isHeading};
            branch.keyIsModel = member.kind == Kind::Object && key.meaning.topic == Topic::Parameter &&
                                hasAnyWord(key.text, "config|cfg|configuration") && holdsListOfScores(member, keys_);
            branch.records = recordsOfMember(member, branch.keyIsModel ? Topic::Unknown : key.meaning.topic);
            if (branch.records.rows > 0) {
                branches.push_back(std::move(branch));
            }
        }
        return branches;
    }

    KeyCache& keys_;
    NameCache meaning_;
    FoldRecords foldRecords_;
    std::deque<std::string> numberTexts_; ///< A deque, so that growing does not move the texts.
};

} // namespace

Grid tabulate(Literal root) {
    KeyCache keys;
    Findings findings;
    turnPairsIntoMembers(root);
    std::set<std::string> mayBePerClass = pruneLiteral(root, keys, findings);

    Tabulator tabulator(keys);
    const Records records = tabulator.recordsOf(root, Nesting::Root);
    explainLeftovers(root, records, tabulator.foldRecords(), keys, findings);

    Grid grid = gridOf(records, root.line);
    grid.info.findings = std::move(findings);
    grid.info.mayBePerClass = std::move(mayBePerClass);
    return grid;
}

} // namespace ncv
