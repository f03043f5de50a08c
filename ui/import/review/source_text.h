#pragma once

#include "core/import/review/source_review.h"

#include <QPlainTextEdit>

#include <cstddef>
#include <optional>

namespace ncv::ui {

/// A source's text with each number marked where it stands: tinted if it was read, and struck out if it was not.
class SourceText : public QPlainTextEdit {
    Q_OBJECT
public:
    SourceText();

    /// `askedLine` is that of the open question.
    void present(const SourceReview& review, std::optional<std::size_t> askedLine);
};

} // namespace ncv::ui
