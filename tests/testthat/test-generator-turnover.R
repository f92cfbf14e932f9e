# 100 people have 200 pairwise meetings a day at random times. `fixed_proportion` of the meetings
# are between the same pairs every day, and the others between random pairs.
simulate_pairings <- function(day_count, fixed_proportion) {
  draw_pairs <- function() replicate(200, sample(100, 2))
  fixed_pairs <- draw_pairs()
  rows <- lapply(seq_len(day_count) - 1, function(day) {
    pairs <- ifelse(col(fixed_pairs) <= 200 * fixed_proportion, fixed_pairs, draw_pairs())
    lengths <- sample(3:8, 200, replace = TRUE)
    slots <- sequence(lengths, from = sample(100, 200, replace = TRUE))
    data.frame(
      time = 86400 * day + 300 * slots, from = rep(pairs[1, ], lengths),
      to = rep(pairs[2, ], lengths)
    )
  })
  with_no_messages(as_contacts(do.call(rbind, rows)))
}

# The proportion of the links after day 3 whose pair also occurs in days 1 to 3.
get_repeat_proportion <- function(contacts) {
  pair <- paste(pmin(contacts$from, contacts$to), pmax(contacts$from, contacts$to))
  is_later <- contacts$time >= 3 * 86400
  mean(pair[is_later] %in% pair[!is_later])
}

fit_three_days <- function(contacts) {
  hetn_generator(temporal_hypergraph(contacts[contacts$time < 3 * 86400, ], 300), roles = FALSE)
}

simulate_six_days <- function(generator, ...) {
  with_no_messages(simulate(generator, 4, seed = 1, duration = "6 days", cycle = "3 days", ...))
}

test_that("days beyond the data repeat pairs as often as held-out days do", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  for (fixed_proportion in c(0.6, 1)) {
    contacts <- simulate_pairings(6, fixed_proportion)
    actual <- vapply(simulate_six_days(fit_three_days(contacts)), get_repeat_proportion, 0)
    expect_lt(abs(mean(actual) - get_repeat_proportion(contacts)), 0.1)
  }
})

test_that("turnover does not affect the observed days, and is independent of `threads`", {
  withr::local_seed(1)
  generator <- fit_three_days(simulate_pairings(3, 0.6))
  surrogates <- simulate_six_days(generator, threads = 1)
  expect_identical(simulate_six_days(generator, threads = 2), surrogates)
  generator$routine$habit_turnover <- NULL
  no_turnover <- simulate_six_days(generator)[[1]]
  get_first_days <- function(contacts) strip_attributes(contacts[contacts$time < 3 * 86400, 1:3])
  expect_identical(get_first_days(no_turnover), get_first_days(surrogates[[1]]))
  expect_gt(get_repeat_proportion(no_turnover), get_repeat_proportion(surrogates[[1]]) + 0.2)
})

test_that("rewiring preserves each person's number of recurrent ties, and the role mixing", {
  model <- hetn_generator(temporal_hypergraph(sim_ward, 300))$routine
  model$habit_turnover[] <- 1
  before <- list(from = model$habit_from, to = model$habit_to)
  after <- cpp_rewire_ties(model, 1)
  get_pair_keys <- function(ties) paste(do.call(pmin, ties), do.call(pmax, ties))
  get_role_keys <- function(ties) {
    get_pair_keys(lapply(ties, function(end) model$person_class[end + 1]))
  }
  expect_gt(sum(!get_pair_keys(after) %in% get_pair_keys(before)), 10)
  expect_identical(anyDuplicated(get_pair_keys(after)), 0L)
  expect_true(all(after$from != after$to))
  expect_identical(tabulate(unlist(after) + 1), tabulate(unlist(before) + 1))
  expect_identical(get_role_keys(after), get_role_keys(before))
})

test_that("the proportion of new pairs matches its formula", {
  # Pair 1-2 occurs on both days, pairs 1-3 and 2-3 on one each, and person 4 on one day only.
  links <- list(from = c(1, 1, 1, 2, 1), to = c(2, 3, 2, 3, 4))
  actual <- estimate_new_pair_proportion(links, pair = c(1, 2, 1, 3, 4), day = c(1, 1, 2, 2, 2))
  expect_equal(actual, 1 / 5 + 3 / (3 + 2) * 2 / 5)
  expect_identical(assign_day_indices(c(0, 5, 30, 31), 10), c(1L, 1L, 2L, 2L))
  expect_identical(assign_day_indices(0:3, 10), c(1L, 1L, 2L, 2L))
})
