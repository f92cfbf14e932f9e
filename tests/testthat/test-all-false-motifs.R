# A brute-force oracle for the local null model. A state has the snapshot of each row of `links`.

# Swaps each connected component of the union of two `snapshots`, if the new state is valid.
swap_components <- function(state, links, snapshots, is_valid_state) {
  rows <- which(state %in% snapshots)
  if (length(rows) == 0) return(state)
  membership <- igraph::components(igraph::graph_from_data_frame(links[rows, ], FALSE))$membership
  for (component_rows in split(rows, membership[links$from[rows]])) {
    proposal <- replace(state, component_rows, sum(snapshots) - state[component_rows])
    if (is_valid_state(proposal)) state <- proposal
  }
  state
}

format_state <- function(state, links) {
  toString(sort(paste(state, links$from, links$to)))
}

# Breadth-first search over swaps, starting from the observed state.
list_reachable_states <- function(h, is_valid_state) {
  links <- as.data.frame(hetn_links(h))
  queue <- list(links$snapshot)
  keys <- format_state(links$snapshot, links)
  for (index in 1:1000) {
    if (index > length(queue)) return(keys)
    for (snapshots in utils::combn(h$core$length, 2, simplify = FALSE)) {
      state <- swap_components(queue[[index]], links[c("from", "to")], snapshots, is_valid_state)
      if (format_state(state, links) %in% keys) next
      queue <- c(queue, list(state))
      keys <- c(keys, format_state(state, links))
    }
  }
}

expect_uniform_replicates <- function(h, states) {
  samples <- replicate(40 * length(states), {
    links <- hetn_links(hetn_shuffle(h, threads = 1))
    format_state(links$snapshot, links)
  })
  expect_setequal(samples, states)
  expect_gt(stats::chisq.test(table(samples))$p.value, 0.001)
}

test_that("replicates are uniform over the states that conserve inferred presence intervals", {
  withr::local_seed(1)
  # a and b are present in all snapshots; c and d only in snapshots 2 to 5.
  contacts <- make_contacts(
    10 * c(0, 1, 2, 2, 2, 4, 5, 1, 4), c("a", "a", "a", "a", "b", "a", "a", "c", "c"),
    c("b", "e", "b", "c", "c", "e", "b", "d", "d")
  )
  h <- build_width_10(rbind(contacts, make_contacts(c(0, 30, 50), "x", "y")))
  links <- hetn_links(h)
  get_ranges <- function(state) tapply(as.double(c(state, state)), c(links$from, links$to), range)
  states <- list_reachable_states(h, function(state) {
    identical(get_ranges(state), get_ranges(links$snapshot))
  })
  expect_gt(length(states), 5)
  expect_uniform_replicates(h, states)
})

test_that("replicates are uniform over the states within stated presence intervals", {
  withr::local_seed(2)
  presence <- data.frame(id = c("a", "b", "c", "c"), from = c(0, 0, 0, 30), to = c(50, 40, 10, 50))
  contacts <- make_contacts(c(0, 10, 40, 0), c("a", "a", "a", "b"), c("b", "b", "c", "c"))
  h <- build_width_10(contacts, presence = presence)
  links <- hetn_links(h)
  presence_keys <- c(paste("a", 1:5), paste("b", 1:4), paste("c", c(1, 4, 5)))
  states <- list_reachable_states(h, function(state) {
    all(paste(c(links$from, links$to), state) %in% presence_keys)
  })
  expect_gt(length(states), 3)
  expect_uniform_replicates(h, states)
})

test_that("with constant presence, replicates are uniform permutations of the snapshots", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  presence <- data.frame(id = letters[1:4], from = 0, to = 40)
  contacts <- make_contacts(c(0, 0, 10, 30), c("a", "c", "a", "a"), c("b", "d", "c", "d"))
  h <- build_width_10(contacts, presence = presence)
  links <- hetn_links(h)
  states <- vapply(list_permutations(1:4), function(permutation) {
    format_state(permutation[links$snapshot], links)
  }, "")
  expect_uniform_replicates(h, states)
})

test_that("the local null conserves hourly ego snapshots and links, contact time and presence", {
  withr::local_seed(4)
  get_invariants <- function(h) {
    links <- hetn_links(h)
    ego_snapshots <- hetn_windows(h, k = 0)
    list(
      sort(paste(format(links$time, "%d %H"), links$from, links$to, links$seconds)),
      sort(paste(format(ego_snapshots$time, "%d %H"), ego_snapshots$node, ego_snapshots$signature)),
      get_presence_bins(h)
    )
  }
  count_persistent_links <- function(h) get_named_counts(hetn_count(h))[["111"]]
  for (triads in c("closed", "simultaneous")) {
    h <- temporal_hypergraph(sim_school, 150, triads = triads)
    shuffled <- check_hypergraph(hetn_shuffle(h))
    expect_identical(get_invariants(shuffled), get_invariants(h))
    expect_lt(count_persistent_links(shuffled), count_persistent_links(h) / 2)
  }
})

test_that("the default period is 12 snapshots, rounded up to hours if times have a unit", {
  get_period <- function(...) resolve_time_partition(temporal_hypergraph(...))$name
  expect_identical(
    c(get_period(sim_ward, 300), get_period(sim_ward, 301), get_period(sim_ward, 3600)),
    c("1 h", "2 h", "12 h")
  )
  unitless <- make_contacts(1:500, "a", "b")
  expect_identical(
    c(get_period(unitless, 1), get_period(sim_ward, 150, "event")), rep("12 snapshots", 2)
  )
  expect_identical(get_period(as_contacts(unitless, unit = "s"), 1), "1 h")
  h <- temporal_hypergraph(as_contacts(make_contacts(c(0, 3000), "a", "b"), unit = "s"), 1e-6)
  expect_error(hetn_motifs(h), "shorter `period`", class = "hetn_error_limit")
})

test_that("diurnal profiles, visitors, shifts and households do not inflate false positives", {
  skip_slow_test_on_cran()
  withr::local_seed(5)
  simulators <- list(
    simulate_diurnal_profile, simulate_visitors, simulate_shift_work,
    function() simulate_households(8)
  )
  for (simulate_contacts in simulators) {
    has_motif <- function(...) {
      any(hetn_motifs(temporal_hypergraph(simulate_contacts(), 150), shuffles = 200, ...)$motif)
    }
    # At a false positive rate of 5%, more than 5 of 30 has a probability of 0.3%.
    expect_lte(sum(replicate(30, has_motif(coordination = FALSE))), 5)
    expect_true(has_motif(null = "snapshots", fdr = 1))
  }
  hypergraphs <- replicate(12, temporal_hypergraph(simulate_visitors(), 150), simplify = FALSE)
  is_false_positive <- vapply(hypergraphs, function(h) {
    any(hetn_motifs(h, shuffles = 200, null = "timelines")$motif)
  }, NA)
  expect_lte(sum(is_false_positive), 2)
})

test_that("an outlier timestamp does not change the set of motifs", {
  find_motifs <- function(contacts) {
    motifs <- withr::with_seed(1, hetn_motifs(temporal_hypergraph(contacts, 150), shuffles = 300))
    sort(motifs$signature[motifs$motif])
  }
  expected <- find_motifs(sim_ward)
  expect_gt(length(expected), 20)
  for (time in c(7, 4e9)) {
    outlier <- sim_ward[1, ]
    outlier$time <- .POSIXct(time, "UTC")
    expect_identical(find_motifs(rbind(sim_ward, outlier)), expected)
  }
})

test_that("the local null detects motifs in the hospital dataset", {
  motifs <- withr::with_seed(1, hetn_motifs(build_hospital()))
  expect_gte(sum(motifs$motif), 50)
  expect_gte(sum(motifs$coordinated), 25)
  expect_true(motifs$coordinated[motifs$signature == "111-111--111"])
  expect_true(all(c("111", "111-111--111") %in% motifs$signature[motifs$motif]))
})

test_that("wide snapshots are not shuffled into hours without activity", {
  withr::local_seed(1)
  simulate_lessons <- function() {
    hours <- c(outer(9:16, 24 * 0:4, `+`))
    members <- c(replicate(length(hours), sample(100, 60)))
    groups <- data.frame(
      time = rep(3600 * hours, each = 60), group = rep(1:12, each = 5), member = members
    )
    temporal_hypergraph(groups, 3600)
  }
  expect_setequal(hetn_links(hetn_shuffle(simulate_lessons()))$time %/% 3600 %% 24, 9:16)
  is_false_positive <- replicate(10, any(hetn_motifs(simulate_lessons(), shuffles = 200)$motif))
  expect_lte(sum(is_false_positive), 2)
})
