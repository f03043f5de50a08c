library(tidymodels)
set.seed(1)

# Your data and model go here. Put preprocessing in a recipe so it cannot leak.
dataset <- modeldata::two_class_dat |> rename(outcome = Class)
model <- decision_tree("classification", tree_depth = tune(), min_n = tune())
flow <- workflow(outcome ~ ., model)
grid <- expand_grid(tree_depth = c(2, 6), min_n = c(10, 80))

auc <- function(fitted, rows) {
  # The first column, because yardstick takes the first factor level as the event.
  roc_auc_vec(rows$outcome, predict(fitted, rows, type = "prob")[[1]])
}

outer <- vfold_cv(dataset, v = 5, strata = outcome)
results <- imap(outer$splits, function(split, i) {
  train <- analysis(split)
  test <- assessment(split)
  inner <- vfold_cv(train, v = 3, strata = outcome)
  tuned <- tune_grid(flow, inner, grid = grid, metrics = metric_set(roc_auc))
  best <- show_best(tuned, metric = "roc_auc", n = 1)
  chosen <- best[names(grid)]
  fitted <- finalize_workflow(flow, chosen) |> fit(train)
  scores <- tibble(
    fold = i,
    size = nrow(test),
    train_auc = auc(fitted, train),
    inner_auc = best$mean,
    outer_auc = auc(fitted, test),
    params = paste(names(chosen), chosen, sep = "=", collapse = ", ")
  )
  held_out <- tibble(row = complement(split), fold = i, truth = test$outcome) |>
    bind_cols(predict(fitted, test, type = "prob"))
  list(scores = scores, held_out = held_out)
})
write.csv(bind_rows(map(results, "scores")), "folds.csv", row.names = FALSE)

# For ROC and calibration curves: each row's prediction by the model that did not see it.
write.csv(bind_rows(map(results, "held_out")), "predictions.csv", row.names = FALSE)
