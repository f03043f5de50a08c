#pragma once

#include "core/import/layout/frame.h"
#include "core/import/read_options.h"

namespace ncv::inline import {

/// Deals with rows of delimited text that have more cells than their header, and so have shifted cells.
/// Repairs the frame where the cause is known, and otherwise sets its defect. The frame's names must still be indexed
/// by the grid's columns.
void handleLongRows(Frame& frame);

/// In a table that was copied from a web page, a row under a merged cell lacks that cell, so its others lie too far
/// left. Moves them back where their kinds show it. If they do not, the frame gets a defect.
void handleShortRows(Frame& frame);

// Tells rows such as "Mean" and "SD" from folds. The label alone is no evidence, since SE is also Sweden and Max a
// name: it is weighed with the other labels, with the row's position, and with arithmetic.

/// Dismisses the rows that are summaries, and lists the labels of those that may or may not be. The frame's names are
/// still indexed by the grid's columns.
void dropSummaryRows(Frame& frame);

/// Drops or keeps the doubtful rows as the user has said, and asks about the others, which stay.
void settleDoubtfulRows(Frame& frame, const ReadOptions& options);

/// Dismisses one or two last rows that have no label, and are the mean or the SD of those above, as a spreadsheet's
/// formulas are. Something must set them apart: a blank row, a missing fold label, or being both the mean and the SD.
void dropUnlabelledSummaries(Frame& frame);

/// Dismisses a first or last row that is the mean of the rest in every column, if its label is a word among numbered
/// folds. Without such a label it is only doubted, and only if chance would hardly do that.
void dropMeanOfTheRest(Frame& frame);

/// Where a fold has a row for each epoch, keeps one: its row without an epoch, or else the one that the user has
/// chosen. Without a choice it keeps the last, and asks.
void keepOneEpochOfEachFold(Frame& frame, const ReadOptions& options);

} // namespace ncv::inline import
