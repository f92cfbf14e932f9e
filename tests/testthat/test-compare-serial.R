test_that("each error model gives the F test and likelihood of generalised least squares", {
  withr::local_seed(1)
  design <- list(
    class = rep(1:3, 8), stratum = rep(1:2, each = 12), classes = letters[1:3],
    windows = sample(20:200, 24), series = rep(1:2, 12), time = sample(40, 24) / 2
  )
  response <- stats::rnorm(24)
  matrices <- build_model_matrices(design)
  fit <- fit_serial_models(cbind(response), design, matrices)
  expected <- mapply(function(autocorrelation, ar_proportion) {
    correlation <- autocorrelation^abs(outer(design$time, design$time, `-`)) *
      outer(design$series, design$series, `==`)
    covariance <- ar_proportion * correlation + diag(
      (1 - ar_proportion) * get_relative_noise(design)
    )
    whiten_values <- function(values) backsolve(chol(covariance), values, transpose = TRUE)
    fits <- lapply(matrices, function(matrix) {
      stats::lm(whiten_values(response) ~ 0 + whiten_values(matrix))
    })
    c(
      stats::anova(fits$reduced, fits$full)[2, "Pr(>F)"],
      stats::logLik(fits$full, REML = TRUE) - determinant(covariance)$modulus / 2
    )
  }, error_models$autocorrelation, error_models$ar_proportion)
  expect_equal(c(fit$p_values), expected[1, ])
  expect_equal(c(fit$weights), proportions(exp(expected[2, ])))
})

test_that("the type I error rate and interval coverage hold for serially correlated hours", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  daytime_rates <- rep(c(0, 25, 0), c(8, 10, 6))
  scenarios <- list(
    function() hetn_compare(simulate_serial_ward(0.8), periods = three_shifts, n = 10),
    function() hetn_compare(simulate_serial_ward(0.7, 4, daytime_rates), "day", n = 10),
    function() hetn_compare(simulate_stationary_ward(3), "day", n = 10)
  )
  covers_zero <- function(result) all(result$signatures$lower <= 0 & result$signatures$upper >= 0)
  for (run_scenario in scenarios) {
    results <- replicate(40, run_scenario(), simplify = FALSE)
    expect_lte(sum(vapply(results, function(result) result$test$p_value <= 0.05, NA)), 5)
    expect_gte(mean(vapply(results, covers_zero, NA)), 0.9)
  }
})

test_that("differences between simulated shifts and between real school periods are detected", {
  withr::local_seed(2)
  h <- simulate_serial_ward(0.5, group_logits = rep(c(-0.5, 1.5, -0.5), c(6, 8, 10)))
  result <- hetn_compare(h, periods = three_shifts)
  expect_lt(result$test$p_value, 0.001)
  expect_gt(result$triads$lower[result$triads$class == "early"], 0)
  school <- build_paper_hypergraphs("primaryschool")[[1]]
  expect_lt(with_no_messages(hetn_compare(school, periods = school_timetable))$test$p_value, 0.01)
})

test_that("node strata within an hour are not treated as independent replicates", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  h <- temporal_hypergraph(sim_ward, 150)
  h$nodes$random <- sample(rep_len(letters[1:8], nrow(h$nodes)))
  results <- lapply(list(NULL, "random"), function(strata) {
    with_no_messages(hetn_compare(h, periods = three_shifts, strata = strata))
  })
  widths <- lapply(results, function(result) result$triads$upper - result$triads$lower)
  expect_equal(widths[[2]], widths[[1]], tolerance = 0.15)
  p_values <- replicate(40, {
    h <- simulate_serial_ward(0.7)
    h$nodes$random <- sample(rep_len(letters[1:6], nrow(h$nodes)))
    hetn_compare(h, periods = three_shifts, strata = "random", n = 2)$test$p_value
  })
  expect_lte(sum(p_values <= 0.05), 5)
})

test_that("hours with overlapping windows control the type I error rate and retain power", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  get_p_value <- function(h) hetn_compare(h, "day", permutations = 199, n = 1)$test$p_value
  expect_lte(mean(replicate(80, get_p_value(simulate_lectures())) <= 0.05), 0.075)
  expect_lte(get_p_value(simulate_lectures(max_friday_size = 6)), 0.05)
})
