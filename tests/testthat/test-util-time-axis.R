test_that("a bare number is refused where a larger unit is likely", {
  skip_slow_test_on_cran()
  h <- temporal_hypergraph(sim_ward, 600)
  invalid <- list(list(duration = 42), list(duration = 720), list(cycle = 7), list(start = 3))
  for (arguments in invalid) {
    expect_error(
      do.call(simulate_outbreak, c(list(h, 1, 1, per = "day"), arguments)), "Specify its unit",
      class = "hetn_error_argument"
    )
  }
  expect_error(simulate_outbreak(h, 1, 1, per = 24), "Specify its unit")
  expect_error(simulate(hetn_generator(h), duration = 42), "Specify its unit")
  expect_error(temporal_hypergraph(sim_ward, 600, origin = "00:00"), "one date")
  expect_error(simulate_outbreak(h, 1, 1, start = "09:00"), "one date")
  daily <- as_contacts(data.frame(start = 2:9, end = 3:10, from = "a", to = "b"), unit = "day")
  expect_error(temporal_hypergraph(daily, 1), "Specify its unit")
  expect_error(temporal_hypergraph(daily, "1 day", origin = 1), "1 * 86400", fixed = TRUE)
  expect_identical(temporal_hypergraph(daily, 86400, origin = 86400)$core$length, 9)
  expect_error(simulate_outbreak(h, 1, 1, susceptibility = rep(1:2, 18)), "each person's id")
})
