#include "core/report/prose/model_choice.h"
#include "core/report/sections/section.h"
#include "core/report/sections/section_list.h"
#include "core/report/view.h"

#include <string>
#include <string_view>

namespace ncv::inline report {
namespace {

constexpr std::string_view modelChoiceTitle = "Picking the best model";

Blocks choiceInBrief(const ReportScope& scope) {
    const auto choice = ChoiceOfModels::of(scope.study, scope.firstView().analysis);
    return choice ? underHeading(std::string(modelChoiceTitle), {choice->verdict()}) : Blocks();
}

Blocks picksOfFolds(const ReportScope& scope) {
    const auto choice = ChoiceOfModels::of(scope.study, scope.firstView().analysis);
    return choice ? underSubheading(std::string(modelChoiceTitle), {choice->table()}) : Blocks();
}

} // namespace

Blocks modelChoiceOnPage(const MetricView& view) {
    const auto choice = ChoiceOfModels::of(view.study, view.analysis);
    return choice && choosesAmongRivals(view.study) ? Blocks{choice->verdict(), choice->table()} : Blocks();
}

Section modelChoiceSection() {
    return {.key = modelChoiceKey,
            .title = modelChoiceTitle,
            .appliesTo = choosesAmongRivals,
            .body = choiceInBrief,
            .appendix = picksOfFolds};
}

} // namespace ncv::inline report
