#pragma once

#include "core/study/study.h"

namespace ncv {

/// What differs between two studies, so that an undo step of a large study holds a few rows and not a copy.
class StudyPatch {
public:
    /// A patch that turns `from` into `to`.
    StudyPatch(const Study& from, Study to);

    /// Applies the patch, and becomes the patch that undoes it.
    void swapWith(Study& study);
    bool touchesRows() const;

private:
    /// Replaces `count` items at `at` with `items`.
    template <typename T>
    struct Splice {
        std::size_t at = 0;
        std::size_t count = 0;
        std::vector<T> items;

        Splice(const std::vector<T>& from, std::vector<T> to);
        void swapWith(std::vector<T>& all);
        bool isEmpty() const { return count == 0 && items.empty(); }
    };

    Study other_; ///< Whole if the numbers of models or metrics differ; otherwise without its rows.
    std::vector<Splice<Fold>> folds_;
    std::vector<Splice<Scores>> scores_;
};

} // namespace ncv
