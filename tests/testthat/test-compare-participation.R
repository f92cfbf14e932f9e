test_that("identical wards with unequal stated participation are rarely told apart", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  p_values <- replicate(25, {
    wards <- list(a = simulate_stationary_ward(), b = simulate_stationary_ward())
    wards$b <- subsample_people(wards$b, 0.6)
    with_no_messages(hetn_compare(wards, permutations = 99))$test$p_value
  })
  expect_lte(sum(p_values <= 0.05), 4)
})

test_that("unequal proportions of people without contacts require a stated participation", {
  withr::local_seed(2)
  build_ward <- function(roster_size, ...) {
    roster <- data.frame(id = seq_len(roster_size))
    contacts <- with_no_messages(as_contacts(simulate_stationary_meetings(), nodes = roster))
    temporal_hypergraph(contacts, 150, ...)
  }
  compare_wards <- function(...) {
    hetn_compare(list(a = build_ward(20), b = build_ward(...)), permutations = 9)$test$units
  }
  expect_error(compare_wards(25), "20% of the roster of \"b\"", class = "hetn_error_roster")
  expect_identical(compare_wards(22), 12L)
  expect_identical(compare_wards(25, participation = 1), 12L)
})
