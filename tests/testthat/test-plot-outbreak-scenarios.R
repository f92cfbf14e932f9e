test_that("scenario plots show outcomes with their intervals, and the costs that are not zero", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  ward <- temporal_hypergraph(sim_ward, 300)
  scenarios <- list(isolation = list(detection = list(share = 0.5)), less = list(recovery = 0.1))
  outbreak <- simulate_outbreak(
    list(a = ward, b = ward), r0 = 1:2, recovery = 1 / 48, runs = 50, scenarios = scenarios
  )
  table <- outbreak$scenarios
  layers <- get_layer_data(autoplot(outbreak))
  expect_equal(
    sort(layers[[3]]$x), sort(c(100 * table$reduction, 100 * table$major, table$days_missed))
  )
  expect_equal(sort(layers[[2]]$xmax), 100 * sort(c(table$reduction_upper, table$major_upper)))
  expect_identical(nlevels(layers[[3]]$PANEL), 6L)
  expect_length(unique(layers[[3]]$colour), 2)
})
