test_that("activity periods end exactly at change points and hour boundaries", {
  link_counts <- rep(c(5, 40, 5, 5), c(9, 6, 9, 24))
  time <- rep(150 * (seq_along(link_counts) - 1), link_counts)
  h <- temporal_hypergraph(make_contacts(time, "a", sequence(link_counts)), 150)
  periods <- find_activity_periods(h, NULL)
  expect_identical(
    periods[c("first", "end")], list(first = c(0, 9, 15, 24), end = c(9, 15, 24, 48))
  )
  links <- hetn_links(hetn_shuffle(h, "timelines"))
  expect_identical(sum(links$snapshot %in% 10:15), 240L)
})

test_that("the partition equals the optimum found by exhaustive search", {
  withr::local_seed(1)
  partitions <- as.matrix(expand.grid(rep(list(0:1), 7)))
  for (trial in 1:10) {
    link_counts <- 1 + stats::rpois(8, sample(c(2, 10, 30), 8, TRUE))
    contacts <- make_contacts(rep(450 * 0:7, link_counts), "a", sequence(link_counts))
    h <- temporal_hypergraph(contacts, 450)
    costs <- apply(partitions, 1, function(is_change_point) {
      means <- stats::ave(link_counts, cumsum(c(1, is_change_point)))
      log_likelihood <- sum(stats::dnbinom(link_counts, 1 / 0.003, mu = means, log = TRUE))
      18 * sum(is_change_point) - 2 * log_likelihood
    })
    expected <- which(c(1, partitions[which.min(costs), ]) == 1) - 1
    expect_identical(find_activity_periods(h, NULL)$first, unname(expected))
  }
})

test_that("changes in activity give false motifs with fixed periods but not with the default", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  simulate_breaks <- function() temporal_hypergraph(simulate_short_breaks(), 150)
  simulate_wide_snapshots <- function() {
    temporal_hypergraph(simulate_diurnal_profile(rep(c(1, 4), 12)), 900)
  }
  scenarios <- list(
    list(simulate_data = simulate_breaks, period = "1 h"),
    list(simulate_data = simulate_wide_snapshots, period = "3 h")
  )
  for (scenario in scenarios) {
    has_motif <- function(...) {
      any(hetn_motifs(scenario$simulate_data(), shuffles = 200, coordination = FALSE, ...)$motif)
    }
    expect_lte(sum(replicate(12, has_motif())), 2)
    expect_true(has_motif(period = scenario$period))
  }
})

test_that("a `width` that gives periods of fewer than 4 snapshots is reported", {
  withr::local_seed(1)
  h <- temporal_hypergraph(simulate_diurnal_profile(rep(c(1, 10), 12)), 1800)
  expect_message(hetn_motifs(h, shuffles = 5), "few permutations")
  expect_no_message(hetn_motifs(temporal_hypergraph(sim_ward, 150), shuffles = 19))
})
