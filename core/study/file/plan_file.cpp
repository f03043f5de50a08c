#include "core/study/file/plan_file.h"

#include "core/base/result.h"
#include "core/study/file/json_node.h"
#include "core/study/plan/plan_options.h"

#include <algorithm>

namespace ncv::inline study {
namespace {

namespace fs = std::filesystem;

bool isFile(const PlannedTable& table) {
    return table.path != pipedTable && !table.path.starts_with(exampleFolder);
}

fs::path absoluteFolder(const fs::path& folder) {
    return fs::absolute(folder.empty() ? "." : folder).lexically_normal();
}

std::string pathFrom(const fs::path& folder, const std::string& path) {
    return fs::path(path).lexically_proximate(absoluteFolder(folder)).generic_string();
}

std::string pathIn(const fs::path& folder, const std::string& path) {
    return (absoluteFolder(folder) / path).lexically_normal().string();
}

void writeTable(JsonStream& json, const PlannedTable& table, const fs::path& folder) {
    json.member("path", isFile(table) ? pathFrom(folder, table.path) : table.path);
    json.member("fingerprint", table.fingerprint);
}

PlannedTable readTable(const JsonNode& node, const fs::path& folder) {
    PlannedTable table{node["path"].text(), node["fingerprint"].text()};
    if (isFile(table)) {
        table.path = pathIn(folder, table.path);
    }
    return table;
}

} // namespace

void writeOrigins(JsonStream& json, const std::vector<ImportOrigin>& origins, const fs::path& folder) {
    const auto write = [&](ImportOrigin origin) {
        for (std::string& path : origin.paths) {
            path = pathFrom(folder, path);
        }
        json.member("paths", origin.paths);
        json.member("checksum", origin.checksum);
        json.member("arguments", origin.arguments);
        json.member("models", origin.models);
    };
    if (!origins.empty()) {
        json.objects("origins", origins, write, JsonStream::Layout::OneLine);
    }
}

std::vector<ImportOrigin> readOrigins(const JsonNode& reading, const fs::path& folder) {
    const auto read = [&](const JsonNode& node) {
        return ImportOrigin{node["paths"].list([&](const JsonNode& path) { return pathIn(folder, path.text()); }, 1),
                            node["checksum"].text(), node.textsOrEmpty("arguments"), node.textsOrEmpty("models")};
    };
    return reading.has("origins") ? reading["origins"].list(read) : std::vector<ImportOrigin>();
}

void writePlan(JsonStream& json, const Plan& plan, const fs::path& folder) {
    json.key("table").object([&] { writeTable(json, plan.table, folder); }, JsonStream::Layout::OneLine);
    json.objects(
        "validations", plan.validations, [&](const PlannedTable& table) { writeTable(json, table, folder); },
        JsonStream::Layout::OneLine);
    json.objects("models", plan.models, [&](const PlannedModel& model) {
        json.member("name", model.name);
        json.member("learner", model.learner);
        json.member("predictors", model.predictors);
        json.objects(
            "grids", model.grids,
            [&](const auto& grid) {
                json.member("parameter", grid.first);
                json.member("grid", grid.second);
            },
            JsonStream::Layout::OneLine);
    });

    Plan rest = plan;
    rest.validations.clear();
    rest.models.clear();
    json.key("options").object([&] {
        for (const PlanOption& option : planOptions()) {
            if (const PlanOption::Values values = option.get(rest); !values.empty()) {
                json.member(option.name, values);
            }
        }
    });
}

Plan readPlan(const JsonNode& node, const fs::path& folder) {
    Plan plan{.table = readTable(node["table"], folder)};
    const JsonNode options = node["options"];
    for (const PlanOption& option : planOptions()) {
        if (!options.has(option.name.c_str())) {
            continue;
        }
        const JsonNode values = options[option.name.c_str()];
        const PlanOption::Values texts = values.list(&JsonNode::text, 1);
        if (!attempt([&] { return option.set(plan, texts), true; })) {
            values.refuse(cat("a list of ", option.shape));
        }
    }

    plan.validations = node["validations"].list([&](const JsonNode& table) { return readTable(table, folder); });
    plan.models = node["models"].list(
        [](const JsonNode& own) {
            PlannedModel model{own["name"].text(), own["learner"].text()};
            model.predictors = own["predictors"].list(&JsonNode::text, model.isScore() ? 1 : 0);
            own["grids"].list(
                [&](const JsonNode& grid) { return model.grids[grid["parameter"].text()] = grid["grid"].text(); });
            return model;
        },
        0, limits::models);
    return plan;
}

} // namespace ncv::inline study
