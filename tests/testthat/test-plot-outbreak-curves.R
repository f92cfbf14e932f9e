test_that("each scenario's panel repeats the baseline of its own r0", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  scenarios <- list(none = list(transmission = 0), less = list(recovery = 0.1))
  outbreak <- simulate_outbreak(
    temporal_hypergraph(sim_ward, 300), r0 = 1:2, recovery = 1 / 48, duration = "5 days",
    runs = 100, scenarios = scenarios
  )
  lines <- get_layer_data(autoplot(outbreak, "curves"))[[2]]
  final <- lines[lines$x == 5 & lines$linetype == "solid", ]
  is_baseline <- final$colour == "grey55"
  cases <- matrix(outbreak$scenarios$cases, 3)
  expect_equal(final$y[is_baseline][order(final$PANEL[is_baseline])], rep(cases[1, ], 2))
  expect_equal(final$y[!is_baseline][order(final$PANEL[!is_baseline])], c(t(cases[-1, ])))
})
