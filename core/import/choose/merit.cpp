#include "core/import/choose/choose_reading.h"

#include "core/base/codes.h"
#include "core/base/diagnostic.h"
#include "core/import/audit/audit.h"
#include "core/import/readers/formats.h"
#include "core/study/data_sets.h"
#include "core/study/study.h"

#include <algorithm>
#include <limits>
#include <tuple>

namespace ncv::inline import {
namespace {

/// Whether the refusal says only that the reader found no folds, which another reader still may.
bool findsNoFolds(const Diagnostic& refusal) {
    return refusal.code == codes::noScores || refusal.code == codes::onlySummaries;
}

bool isRegular(const Study& study) {
    const auto isWhole = [](const Series& series) {
        return !hasScores(series) ||
               std::ranges::none_of(series.rows, [](const Scores& row) { return row.outer.isEmpty(); });
    };
    return hasOnlyMeans(study) || std::ranges::all_of(study.models, [&](const Model& model) {
               const bool hasSameFolds =
                   model.folds.size() > 1 && model.folds.size() == study.models.front().folds.size();
               return hasSameFolds && std::ranges::all_of(model.series, isWhole);
           });
}

} // namespace

bool Merit::rivals(const Merit& best) const {
    return std::tie(isProven, fit, namesScores, isRegular, asksNothing) ==
           std::tie(best.isProven, best.fit, best.namesScores, best.isRegular, best.asksNothing);
}

bool isConvincing(const SourceReading& reading) {
    if (reading.proposal->evidence == Evidence::Syntax && !reading.refusal) {
        return true;
    }
    const Audit& audit = reading.audit;
    if (reading.tables.empty() || audit.scores < 2 || audit.unexplained + audit.invalidCells > 0) {
        return false;
    }
    return reading.tables.front().table.mapping.scoresAreNamed &&
           (reading.refusal || isRegular(reading.studies.front().study));
}

Merit meritOf(const SourceReading& reading) {
    const Audit& audit = reading.audit;
    const bool hasSyntax = reading.proposal->evidence == Evidence::Syntax;
    const bool findsFolds = !reading.refusal || !findsNoFolds(*reading.refusal);

    Merit merit{.isProven = hasSyntax && findsFolds && audit.explainsAll(),
                .isAccepted = !reading.refusal,
                .asksNothing = reading.questions.empty()};
    merit.fit = static_cast<std::ptrdiff_t>(audit.scores + audit.explained) -
                static_cast<std::ptrdiff_t>(audit.unexplained + audit.invalidCells);
    if (reading.proposal->refusal) {
        // The reader has seen its own format, and whatever another makes of a damaged text is not to be trusted.
        merit.fit = std::numeric_limits<std::ptrdiff_t>::max();
        merit.namesFoldsAndScores = true;
    }
    if (!reading.tables.empty()) {
        merit.namesScores = reading.tables.front().table.mapping.scoresAreNamed;
    }
    // Whole numbers without a name, with fractions left over beside them, are more likely a confusion matrix.
    if (!reading.tables.empty() && !merit.namesScores && !audit.hasFractionalScores &&
        (audit.leavesOutFractions || reading.refusal)) {
        merit.isProven = false;
        merit.fit = std::min<std::ptrdiff_t>(merit.fit, 1);
    }
    if (!reading.studies.empty()) {
        const Study& study = reading.studies.front().study;
        merit.isRegular = isRegular(study);
        merit.namesFoldsAndScores =
            merit.isRegular && merit.namesScores && reading.tables.front().table.mapping.foldsAreNamed;
        merit.namesModels = !study.models.front().name.empty();
    }
    return merit;
}

} // namespace ncv::inline import
