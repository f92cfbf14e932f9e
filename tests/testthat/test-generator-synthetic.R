test_that("default surrogates of the real hospital do not reveal main partners", {
  skip_slow_test_on_cran()
  h <- build_hospital(300)
  generator <- hetn_generator(h)
  measure_mean_linkage <- function(surrogates) {
    rowMeans(vapply(surrogates, measure_linkage, numeric(6), h, "role"))
  }
  same_people <- simulate(generator, 2, seed = 1, same_people = TRUE)
  expect_gt(measure_mean_linkage(same_people)[["activity"]], 0.7)
  surrogates <- simulate(generator, 20, seed = 1)
  expect_lte(measure_mean_linkage(surrogates)[["activity"]], 0.1)
  totals <- vapply(temporal_hypergraph(surrogates, 300), function(surrogate) {
    c(nrow(hetn_links(surrogate)) / nrow(hetn_links(h)), sum(surrogate$triads) / sum(h$triads))
  }, numeric(2))
  expect_lt(max(abs(rowMeans(totals) - 1)), 0.15)
})

test_that("synthetic people share their stratum's budgets, and no stratum has one active person", {
  withr::local_seed(1)
  h <- temporal_hypergraph(sim_ward, 300)
  h$nodes$role[1] <- "director"
  model <- hetn_generator(h, "role")$routine
  strata <- find_schedule_strata(model)
  expect_gte(min(tabulate(strata)), 5)
  synthetic <- draw_synthetic_model(model, strata)
  expect_true(is_valid_activity_model(synthetic))
  expect_identical(sort(synthetic$habit_amount), sort(model$habit_amount))
  pair_keys <- with(synthetic, paste(pmin(habit_from, habit_to), pmax(habit_from, habit_to)))
  expect_false(anyDuplicated(pair_keys) > 0)
  sum_budgets <- function(model) {
    c(with(model, tapply(share_habitual + share_casual, strata[share_person + 1], sum)))
  }
  expect_lte(max(abs(sum_budgets(synthetic) - sum_budgets(model))), 2)
})

test_that("a generator that was saved by 0.2.0 gives synthetic people", {
  generator <- readRDS(test_path("fixtures", "format-2-objects.rds"))$generator
  simulate_links <- function(...) {
    hetn_links(temporal_hypergraph(simulate(generator, seed = 1, ...)[[1]], generator$rules$width))
  }
  synthetic <- simulate_links()
  same_people <- simulate_links(same_people = TRUE)
  expect_equal(nrow(synthetic) / nrow(same_people), 1, tolerance = 0.15)
  expect_false(identical(synthetic, same_people))
})
