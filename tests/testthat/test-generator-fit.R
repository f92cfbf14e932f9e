school <- temporal_hypergraph(sim_school, 300)
generator <- hetn_generator(school)

get_scores <- function(surrogates, h = school) {
  report <- hetn_fidelity(h, surrogates)
  list(
    value = stats::setNames(report$surrogates, report$measure),
    ratio = stats::setNames(report$surrogates / report$original, report$measure)
  )
}

test_that("surrogates preserve links, triads, durations, diurnal profile, activity and degree", {
  actual <- get_scores(simulate(generator, 5, seed = 1, same_people = TRUE))
  expect_lt(max(abs(actual$ratio[c("links", "partners", "duration")] - 1)), 0.06)
  expect_lt(abs(actual$ratio[["triads"]] - 1), 0.2)
  expect_lt(actual$value[["duration_ks"]], 0.04)
  expect_lt(max(actual$value[c("rhythm", "activity_ks", "second_order")]), 0.16)
  expect_lt(actual$value[["copied"]], 0.1)
})

test_that("surrogates preserve the mixing between roles, with new ids", {
  skip_slow_test_on_cran()
  h <- temporal_hypergraph(sim_ward, 300)
  get_mixing <- function(links, nodes) {
    get_role <- function(ids) factor(nodes$role[match(ids, nodes$node)], unique(h$nodes$role))
    counts <- table(get_role(links$from), get_role(links$to))
    (counts + t(counts)) / nrow(links) / 2
  }
  fitted <- hetn_generator(h)
  surrogate <- simulate(fitted, seed = 1)[[1]]
  nodes <- node_attributes(surrogate)
  expect_lt(max(abs(get_mixing(surrogate, nodes) - get_mixing(hetn_links(h), h$nodes))), 0.03)
  expect_identical(sort(nodes$role), sort(h$nodes$role))
  expect_length(intersect(nodes$node, h$nodes$node), 0)
  expect_length(grepRaw("N01", serialize(fitted, NULL), fixed = TRUE), 0)
  refitted <- simulate(hetn_generator(temporal_hypergraph(surrogate, 300), roles = FALSE))[[1]]
  expect_length(intersect(refitted$from, nodes$node), 0)
  expect_named(node_attributes(refitted), "node")
})

test_that("link rates are stationary in long runs and in resampled populations", {
  expect_message(weekly <- simulate(generator, seed = 1, duration = "14 days")[[1]], "weekend idle")
  expect_identical(unique(format(weekly$time, "%d")), sprintf("%02d", c(4:8, 11:15)))
  long <- with_no_messages(simulate(generator, seed = 1, duration = "60 days", cycle = "day"))[[1]]
  period_counts <- table(as.double(long$time - long$time[1], units = "days") %/% 12)
  expect_length(period_counts, 5)
  expect_lt(max(abs(period_counts / 12 / (length(school$core$from) / 3) - 1)), 0.06)
  expect_true(all(as.integer(format(long$time, "%H")) %in% 8:16))
  for (people in c(80, 204)) {
    larger <- simulate(generator, seed = 1, people = people)
    expect_identical(nrow(node_attributes(larger[[1]])), as.integer(people))
    expect_lt(abs(get_scores(larger)$ratio[["links"]] - 1), 0.1)
    expect_true(igraph::is_connected(as_igraph(temporal_hypergraph(larger[[1]], 300))))
  }
})

test_that("households stay disconnected, and are copied for a larger population", {
  withr::local_seed(1)
  contacts <- simulate_households(10)
  contacts$time <- contacts$time - 3 * 86400 * as.numeric(sub("-.*", "", contacts$from))
  h <- temporal_hypergraph(contacts, 600)
  h <- with_attribute(h, "age", ifelse(grepl("[ab]", h$nodes$node), "adult", "child"))
  get_sizes <- function(h) sort(igraph::components(as_igraph(h))$csize)
  fitted <- hetn_generator(h)
  for (copy_count in 1:2) {
    surrogate <- simulate(fitted, people = copy_count * h$core$people)[[1]]
    expect_identical(
      get_sizes(temporal_hypergraph(surrogate, 600)), rep(get_sizes(h), each = copy_count)
    )
  }
})

test_that("surrogates have the data's contact times", {
  expected <- hetn_links(school)$seconds
  surrogate <- simulate(generator, seed = 1, same_people = TRUE)[[1]]
  actual <- hetn_links(temporal_hypergraph(surrogate, 300))$seconds
  expect_equal(mean(actual), mean(expected), tolerance = 0.05)
  expect_equal(stats::sd(actual), stats::sd(expected), tolerance = 0.1)
})

test_that("`seed` determines the surrogates and preserves R's RNG state", {
  withr::local_seed(1)
  rng_state <- .Random.seed
  expect_identical(hetn_generator(school), generator)
  surrogates <- simulate(generator, 2, seed = 5)
  expect_identical(.Random.seed, rng_state)
  expect_identical(simulate(unserialize(serialize(generator, NULL)), 2, seed = 5), surrogates)
  expect_false(identical(surrogates[[1]], surrogates[[2]]))
  expect_identical(
    unique(hetn_count(temporal_hypergraph(surrogates, 300))$dataset), c("sim_1", "sim_2")
  )
})

test_that("hetn_fidelity() detects a copy, and its measures match their definitions", {
  copy <- hetn_fidelity(school, hetn_links(school))
  expect_equal(copy$surrogates, copy$original)
  expect_identical(copy$surrogates[copy$measure == "copied"], 1)
  h <- build_width_10(make_contacts(
    c(0, 10, 20, 0, 0, 40), c("a", "a", "a", "a", "b", "a"), c("b", "b", "b", "c", "c", "b")
  ))
  actual <- hetn_fidelity(h, make_contacts(c(0, 40), "x", "y"))
  expect_equal(actual$original[1:4], c(6 / 15, 1 / 15, 2, 1.5))
  expect_equal(actual$surrogates[c(5, 9, 10)], c(0.25, NA, NA))
  expect_identical(nlevels(get_layer_data(autoplot(copy))[[1]]$PANEL), 4L)
})

test_that("the signature scores of hetn_fidelity() agree with hetn_count()", {
  shuffled <- hetn_links(withr::with_seed(1, hetn_shuffle(school)))
  counts <- list(a = hetn_count(school), b = hetn_count(temporal_hypergraph(shuffled, 300)))
  singletons <- subset(counts$a, count == 1 & neighbours >= 5 & order == 2)$signature
  expect_equal(
    hetn_fidelity(school, shuffled)$surrogates[8:10],
    c(hetn_dist(counts, 1), hetn_dist(counts, 2), mean(singletons %in% counts$b$signature))
  )
})

test_that("short data, exceeded limits and corrupt generators raise errors", {
  short <- build_width_10(make_contacts(0:30, "a", "b"))
  expect_error(hetn_generator(short), "too short", class = "hetn_error_empty")
  expect_error(
    hetn_generator(temporal_hypergraph(sim_ward, 300, "event")), "grid",
    class = "hetn_error_argument"
  )
  expect_error(simulate(generator, people = 1e6, duration = "900 days"), class = "hetn_error_limit")
  hub <- build_width_10(make_contacts(c(rep(0, 501), 10 * 1:20), "hub", c(1:501, rep(1, 20))))
  expect_error(hetn_generator(hub), "500 partners", class = "hetn_error_limit")
  expect_error(simulate(generator, nsim = 0), "`nsim`", class = "hetn_error_argument")
  for (field in names(generator$routine)) {
    for (corrupt_field in list(function(x) x[-1], function(x) x * NA, function(x) x - 99999L)) {
      damaged <- generator
      damaged$routine[[field]] <- corrupt_field(damaged$routine[[field]])
      expect_error(simulate(damaged), class = "hetn_error_damaged", label = field)
    }
  }
})

test_that("surrogates preserve uncalibrated statistics: first-order counts and link recurrence", {
  surrogate <- temporal_hypergraph(simulate(generator, seed = 2, same_people = TRUE)[[1]], 300)
  shuffled <- withr::with_seed(2, hetn_shuffle(school, "snapshots"))
  # The proportion of links that recur after a gap of exactly one snapshot.
  get_recurrence <- function(h) {
    links <- hetn_links(h)
    is_linked <- function(lag) {
      with(links, paste(from, to, snapshot + lag) %in% paste(from, to, snapshot))
    }
    mean(!is_linked(1) & is_linked(2))
  }
  expect_equal(get_recurrence(surrogate), get_recurrence(school), tolerance = 0.25)
  distances <- as.matrix(hetn_dist(
    list(data = school, surrogate = surrogate, scrambled = shuffled), order = "first"
  ))
  expect_lt(distances["data", "surrogate"], distances["data", "scrambled"] / 10)
})

test_that("calibration targets closed triads under every triad rule", {
  skip_slow_test_on_cran()
  simultaneous <- temporal_hypergraph(sim_school, 300, triads = "simultaneous")
  expect_lt(sum(simultaneous$triads), 0.9 * sum(school$triads))
  expect_message(fitted <- hetn_generator(simultaneous), "closed triads")
  expect_identical(fitted$dynamics, generator$dynamics)
  # Three pairwise meetings in one snapshot form a closed triad, but not a given triad.
  links <- hetn_links(school)
  meetings <- data.frame(
    time = links$time, group = seq_len(nrow(links)), member = c(links$from, links$to)
  )
  given <- temporal_hypergraph(with_no_messages(as_contacts(meetings)), 300)
  expect_equal(sum(given$triads), 0)
  surrogates <- simulate(with_no_messages(hetn_generator(given)), 5, seed = 1)
  expect_equal(get_scores(surrogates)$ratio[["triads"]], 1, tolerance = 0.2)
})

test_that("each surrogate of a smaller population has its own sample of people", {
  skip_slow_test_on_cran()
  ward <- temporal_hypergraph(sim_ward, 300)
  surrogates <- simulate(hetn_generator(ward), 200, seed = 1, people = 18, duration = "1 day")
  count_nurses <- function(contacts) sum(node_attributes(contacts)$role == "nurse")
  nurse_counts <- vapply(surrogates, count_nurses, 0)
  # The hypergeometric distribution.
  person_count <- nrow(ward$nodes)
  proportion <- mean(ward$nodes$role == "nurse")
  expect_gt(proportion, 0)
  expect_equal(mean(nurse_counts), 18 * proportion, tolerance = 0.05)
  expected_sd <- sqrt(18 * proportion * (1 - proportion) * (person_count - 18) / (person_count - 1))
  expect_equal(stats::sd(nurse_counts), expected_sd, tolerance = 0.15)
})
