#pragma once

#include "core/base/result.h"
#include "core/study/study.h"
#include "ui/document/document.h"

#include <QString>

#include <optional>

class QWidget;

// Where imported scores go in the open study.
namespace ncv::ui {

enum class Placement { FirstScores, AddModels, AddDataSet, JoinModels, ReplaceModels, ReplaceStudy };

/// Asks the user unless only one place makes sense. Absent if the user cancels.
std::optional<Placement> choosePlacement(const Document& document, const Study& imported, bool isReadAgain,
                                         QWidget* window);

/// The study that the document would then have. What the import leaves unnamed is named after its file.
Result<Study> placed(Study imported, Placement placement, const Document& document, const QString& fileName);

} // namespace ncv::ui
