# Prints the processor seconds and the mean R² of the benchmark's nested lasso, with reading the table.
suppressMessages(library(glmnet))
penalties <- 10^seq(0, -2.5, length.out = 13)
set.seed(0)
seconds <- system.time({
  table <- data.table::fread(commandArgs(TRUE)[1], nThread = 1)
  y <- table$y
  x <- as.matrix(table[, !"y"])
  fold <- sample(rep_len(1:5, nrow(x)))
  scores <- sapply(1:5, function(k) {
    fit <- cv.glmnet(x[fold != k, ], y[fold != k], lambda = penalties, nfolds = 3)
    truth <- y[fold == k]
    1 - sum((truth - predict(fit, x[fold == k, ], s = "lambda.min"))^2) / sum((truth - mean(truth))^2)
  })
})
cat(seconds[["user.self"]] + seconds[["sys.self"]], mean(scores), "\n")
