#pragma once

#include "core/import/pointing/pointing.h"
#include "core/import/read_options.h"
#include "core/import/review/source_review.h"
#include "ui/import/review/line_gutter.h"
#include "ui/import/review/value_card.h"

#include <QPlainTextEdit>

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ncv::ui {

/// A source's text with what is read tinted where it stands. A click on a number or a name, or the space bar, says what
/// it is.
class SourceText : public QPlainTextEdit {
    Q_OBJECT

public:
    SourceText();

    void present(const SourceReview& review, const ReadOptions& options, const std::set<std::size_t>& doubtedLines);

signals:
    void patternsChanged(const std::vector<std::string>& patterns);
    void linesChosen(std::optional<ncv::LineRange> lines);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fill(const SourceReview& review, const ReadOptions& options, const std::set<std::size_t>& doubtedLines);
    /// Absent in the remark after a line.
    std::optional<std::size_t> offsetOf(int position) const;
    QTextCursor cursorOver(TextRange range) const;
    void pointAt(int position);
    void sayWhatItIs();
    void closeCard();

    std::string text_;
    std::vector<std::size_t> lineStarts_;
    std::vector<std::string> patterns_;
    std::vector<std::vector<std::string>> earlierPatterns_;
    std::optional<TextRange> pointedAt_;
    LineGutter* gutter_ = new LineGutter(this);
    ValueCard* card_ = new ValueCard(this);
};

} // namespace ncv::ui
