#include "core/base/limits.h"
#include "core/study/keywords.h"

#include "core/base/text.h"
#include "core/study/file/study_file.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace ncv {
namespace {

using Json = nlohmann::json;

constexpr std::string_view remedy = " The file was left as it is. Correct it in a text editor, or use a backup.";

/// A value of the file that knows its place, so that an error can name it. It must not outlive its parent.
class Node {
public:
    explicit Node(const Json& json, const Node* parent = nullptr, std::string_view key = {}, std::size_t index = 0)
        : json_(json), parent_(parent), key_(key), index_(index) {}

    [[noreturn]] void refuse(std::string_view wanted) const {
        throw Refusal(cat("The study is damaged: ", path(), " should be ", wanted, ".", remedy));
    }

    bool has(const char* key) const { return json_.contains(key) && !json_.at(key).is_null(); }
    Node operator[](const char* key) const {
        if (!json_.contains(key)) {
            refuse(cat("an object with the key \"", key, "\""));
        }
        return Node(json_.at(key), this, key);
    }

    std::string text() const {
        if (!json_.is_string()) {
            refuse("text");
        }
        return json_.get<std::string>();
    }
    bool flag() const {
        if (!json_.is_boolean()) {
            refuse("true or false");
        }
        return json_.get<bool>();
    }
    double number(double least = -limits::score, double most = limits::score) const {
        if (!json_.is_number() || json_.get<double>() < least || json_.get<double>() > most) {
            refuse(cat("a number from ", exactText(least), " to ", exactText(most)));
        }
        return json_.get<double>();
    }
    template <typename Whole>
    Whole whole(double least = 0, double most = 1e9) const {
        if (number(least, most) != std::floor(json_.get<double>())) {
            refuse("a whole number");
        }
        return static_cast<Whole>(json_.get<double>());
    }
    template <typename Enum>
    Enum choice() const {
        const auto value = fromKeyword<Enum>(text());
        if (!value) {
            refuse(cat("one of ", join(allKeywords<Enum>(), ", ")));
        }
        return *value;
    }
    template <typename Read>
    auto optional(Read read) const {
        return json_.is_null() ? std::nullopt : std::optional(read(*this));
    }
    Cell cell(bool isSize = false) const {
        if (json_.is_null() || json_.is_string()) {
            return json_.is_null() ? Cell() : Cell::invalid(text());
        }
        return isSize ? whole<double>(1, 1e15) : number();
    }
    template <typename Read>
    auto list(Read read, std::size_t least = 0, std::size_t most = limits::dataCells) const {
        if (!json_.is_array() || json_.size() < least || json_.size() > most) {
            refuse(least == most ? cat("a list of ", counted(least, "item"))
                                 : cat("a list of ", least, " to ", withThousands(most), " items"));
        }
        std::vector<std::invoke_result_t<Read, const Node&>> items;
        items.reserve(json_.size());
        for (const Json& item : json_) {
            items.push_back(std::invoke(read, Node(item, this, {}, items.size())));
        }
        return items;
    }

private:
    std::string path() const {
        if (!parent_) {
            return "the file";
        }
        const std::string above = parent_->parent_ ? parent_->path() : "";
        return key_.empty() ? cat(above, "[", index_, "]") : cat(above, above.empty() ? "" : ".", key_);
    }

    const Json& json_;
    const Node* parent_;
    std::string_view key_;
    std::size_t index_;
};

double score(const Node& node) {
    return node.number();
}

Settings readSettings(const Node& node) {
    return {.title = node["title"].text(),
            .problem = node["problem"].choice<ProblemType>(),
            .innerFolds = node["inner_folds"].optional([](const Node& n) { return n.whole<int>(2); }),
            .testTrainRatio = node["test_train_ratio"].optional([](const Node& n) { return n.number(1e-9, 1e9); }),
            .level = node["level"].number(0.01, 1 - 1e-12),
            .z = node["z"].optional([](const Node& n) { return n.number(0.01, 7); }),
            .headline = node["interval"].optional([](const Node& n) { return n.choice<IntervalKind>(); })};
}

Description readDescription(const Node& node) {
    return {node["data_set"].text(), node["splitting"].text(),    node["grouping_unit"].text(),
            node["seed"].text(),     node["search_space"].text(), node["notes"].text()};
}

Metric readMetric(const Node& node) {
    return {node["name"].text(), node["direction"].optional([](const Node& n) { return n.choice<Direction>(); }),
            node["rope"].number(0)};
}

RunRecord readRun(const Node& node) {
    return {.dataFile = node["data_file"].text(),
            .sheet = node["sheet"].text(),
            .target = node["target"].text(),
            .group = node["group"].text(),
            .ignored = node["ignored"].list(&Node::text),
            .positiveClass = node["positive_class"].text(),
            .metric = node["metric"].text(),
            .rows = node["rows"].whole<std::size_t>(),
            .droppedRows = node["dropped_rows"].whole<std::size_t>(),
            .predictors = node["predictors"].whole<std::size_t>(),
            .outerFolds = node["outer_folds"].whole<std::size_t>(),
            .innerFolds = node["inner_folds"].whole<std::size_t>(),
            .repeats = node["repeats"].whole<std::size_t>(),
            .seed = node["seed"].whole<std::uint32_t>(0, UINT32_MAX),
            .innerSeed = node["inner_seed"].whole<std::uint32_t>(0, UINT32_MAX),
            .gridText = node["grid"].text(),
            .grid = node["grid_values"].list([](const Node& n) { return n.number(0, 1e100); }, 1, limits::gridValues),
            .notes = node["notes"].list([](const Node& n) { return Note{n["code"].text(), n["text"].text()}; }),
            .decimalMark = node["decimal"].text(),
            .positiveRows =
                node.has("positive_rows") ? std::optional(node["positive_rows"].whole<std::size_t>()) : std::nullopt};
}

Fitting readFitting(const Node& node, std::size_t gridSize) {
    return {
        .learner = node["learner"].text(),
        .parameter = node["parameter"].text(),
        .innerScores =
            node["inner_scores"].list([&](const Node& curve) { return curve.list(score, gridSize, gridSize); }),
        .finalModel = {node["params"].text(), score(node["intercept"]), node["coefficients"].list([](const Node& n) {
                           return Coefficient{n["column"].text(), score(n["value"])};
                       })},
        .edited = node["edited"].flag()};
}

Model readModel(const Node& node, const Study& study) {
    Model model{.name = node["name"].text(),
                .candidates = node["candidates"].optional([](const Node& n) { return n.whole<int>(); })};
    model.folds = node["folds"].list(
        [](const Node& n) { return Fold{n["repeat"].text(), n["fold"].text(), n["size"].cell(true)}; }, 1,
        2 * limits::rows);
    const auto readRow = [](const Node& n) {
        return Scores{n["train"].cell(), n["inner"].cell(), n["outer"].cell(), n["params"].text()};
    };
    model.series = node["series"].list(
        [&](const Node& n) {
            return Series{n["rows"].list(readRow, model.folds.size(), model.folds.size()), n["non_nested"].cell()};
        },
        study.metrics.size(), study.metrics.size());
    if (node.has("fitting")) {
        model.fitting = readFitting(node["fitting"], study.run ? study.run->grid.size() : 0);
    }
    return model;
}

Json parsed(std::string_view bytes) {
    try {
        return Json::parse(bytes);
    } catch (const Json::parse_error& error) {
        const auto line = 1 + std::ranges::count(bytes.substr(0, error.byte), '\n');
        throw Refusal(cat("The study is damaged or cut short at line ", line, ".", remedy));
    } catch (const Json::exception&) {
        throw Refusal(cat("The study is damaged: it holds a number that is too large.", remedy));
    }
}

} // namespace

Result<Study> fromStudyFile(std::string_view bytes) {
    return attempt([&] {
        const Json json = parsed(bytes);
        const Node root(json);
        if (!root.has("format") || root["format"].text() != "ncv-study") {
            throw Refusal("This is not a study: it lacks \"format\": \"ncv-study\". If it holds scores, give it "
                          "another extension than .ncv.");
        }
        if (const int version = root["version"].whole<int>(1); version > studyFormatVersion) {
            throw Refusal(cat("The study was saved by a newer version of the program (format ", version,
                              "; this one reads up to ", studyFormatVersion,
                              "). The file was left as it is. Update the program to open it."));
        }
        Study study{.settings = readSettings(root["settings"]),
                    .metrics = root["metrics"].list(readMetric, 1, limits::metrics),
                    .description = readDescription(root["description"])};
        if (root.has("run")) {
            study.run = readRun(root["run"]);
        }
        study.models =
            root["models"].list([&](const Node& model) { return readModel(model, study); }, 1, limits::models);
        return study;
    });
}

bool isStudyFile(std::string_view name, std::string_view bytes) {
    return lowerCase(name).ends_with(".ncv") ||
           (trim(bytes.substr(0, 100)).starts_with('{') && contains(bytes.substr(0, 4096), "\"ncv-study\""));
}

} // namespace ncv
