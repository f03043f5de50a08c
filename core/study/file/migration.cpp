#include "core/study/file/migration.h"

#include "core/base/text.h"
#include "core/study/file/data_set_names.h"
#include "core/study/run_record.h"

#include <algorithm>

namespace ncv {
namespace {

/// Format 1 shows text columns only in the names of coefficients, as "column=value".
bool namesCategories(const Model& model) {
    return model.fitting && std::ranges::any_of(model.fitting->finalModel.coefficients,
                                                [](const Coefficient& term) { return contains(term.column, '='); });
}

} // namespace

void migrateFromFormat1(Study& study) {
    if (study.run) {
        study.run->hasCategories = std::ranges::any_of(study.models, namesCategories);
    }
    takeDataSetsFromNames(study);
}

} // namespace ncv
