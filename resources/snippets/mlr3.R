library(mlr3)
library(mlr3tuning)
set.seed(1)

# Your data and model go here. Put preprocessing in a GraphLearner so it cannot leak.
task <- tsk("sonar")
learner <- lrn("classif.rpart", predict_type = "prob",
               maxdepth = to_tune(2, 6), minsplit = to_tune(5, 45))

# Stratify so that every fold holds both classes, which AUC needs.
task$set_col_roles(task$target_names, add_to = "stratum")
auc <- msr("classif.auc")
search <- auto_tuner(tnr("grid_search", resolution = 3, batch_size = 9), learner,
                     resampling = rsmp("cv", folds = 3), measure = auc)
search$predict_sets <- c("train", "test")
result <- resample(task, search, rsmp("cv", folds = 5), store_models = TRUE)

folds <- lapply(seq_len(result$iters), function(i) {
  tuned <- result$learners[[i]]$tuning_result
  best <- tuned$x_domain[[1]]
  data.frame(
    fold = i,
    size = length(result$resampling$test_set(i)),
    train_auc = result$predictions("train")[[i]]$score(auc),
    inner_auc = tuned[[auc$id]],
    outer_auc = result$predictions("test")[[i]]$score(auc),
    params = paste(names(best), best, sep = "=", collapse = ", ")
  )
})
write.csv(do.call(rbind, folds), "folds.csv", row.names = FALSE)

# For ROC and calibration curves: each row's prediction by the model that did not see it.
held_out <- lapply(seq_len(result$iters), function(i) {
  cbind(fold = i, as.data.table(result$predictions("test")[[i]]))
})
write.csv(do.call(rbind, held_out), "predictions.csv", row.names = FALSE)
