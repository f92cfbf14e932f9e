estimate_risks <- function(...) {
  withr::with_seed(1, simulate_outbreak(..., duration = "data", runs = 40000))$people
}

test_that("a chain of three has its exact risks", {
  beta <- 0.9
  gamma <- 0.4
  # The probability of transmission in an hour that starts `delay` hours after onset.
  get_probability <- function(delay) {
    exp(-gamma * delay) * beta / (beta + gamma) * (1 - exp(-beta - gamma))
  }
  chain <- build_hourly(c(0, 3), c("a", "b"), c("b", "c"))
  people <- estimate_risks(chain, beta, gamma, index = "a")
  first <- get_probability(0)
  second <- get_probability(2)
  expect_equal(people$infected, c(NA, first, first * second), tolerance = 0.015)
  expect_equal(people$infecting, c(first, first * second, 0), tolerance = 0.025)
  expect_equal(people$secondary, c(first, second, 0), tolerance = 0.025)
})

test_that("a latent period delays onward infection", {
  chain <- build_hourly(c(0, 3), c("a", "b"), c("b", "c"))
  people <- estimate_risks(chain, Inf, 0, progression = 0.3, index = "a")
  expect_equal(people$infected[3], 1 - exp(-0.3 * 3), tolerance = 0.015)
})

test_that("`in_triads` is added to the rate of links in a triad", {
  h <- build_hourly(0, c("a", "a", "b", "a"), c("b", "c", "c", "d"))
  people <- estimate_risks(h, 0.2, 0, in_triads = 0.7, index = "a")
  expect_equal(people$infected[-1], 1 - exp(-c(0.9, 0.9, 0.2)), tolerance = 0.02)
})

test_that("infections are attributed to competing infectors in proportion to their rates", {
  h <- build_hourly(0, c("a", "b", "a", "x"), c("c", "c", "x", "c"))
  people <- estimate_risks(h, 1, 0, in_triads = 2, index = c("a", "b"))
  expect_equal(people$infecting[2], (1 - exp(-4)) / 4, tolerance = 0.03)
})

test_that("risks are invariant to the width and to the unit of the rates", {
  spell <- cbind(make_contacts(0, "a", "b"), end = 7200)
  expected <- 0.5 / 0.8 * (1 - exp(-0.8 * 2))
  for (width in c(60, 1800, 7200)) {
    expect_equal(
      estimate_risks(temporal_hypergraph(spell, width), 0.5, 0.3, index = "a")$infected[2],
      expected, tolerance = 0.015
    )
  }
  h <- temporal_hypergraph(spell, 600)
  expect_equal(
    estimate_risks(h, 12, 7.2, per = "day", index = "a"), estimate_risks(h, 0.5, 0.3, index = "a")
  )
})

test_that("an infinite rate infects all nodes reachable by a time-respecting path", {
  withr::local_seed(2)
  for (trial in 1:30) {
    contacts <- draw_random_contacts(12, 8, 16)
    h <- build_width_10(contacts)
    index <- sample(h$nodes$node, 1)
    reached <- index
    for (links in build_oracle_snapshots(contacts)) {
      reached <- union(reached, names(which(colSums(links[reached, , drop = FALSE]) > 0)))
    }
    outbreak <- simulate_outbreak(h, Inf, 0, index = index, duration = "data", runs = 2)
    expect_setequal(with(outbreak$people, node[!infected %in% 0]), reached)
    expect_identical(outbreak$sizes$size, rep(length(reached), 2))
  }
})

test_that("replay keeps the time of day", {
  # Thirty hours of data: c meets b only before b can be infected, at 2:00 on the first day.
  h <- build_hourly(c(0, 2, 10, 29), c("x", "b", "a", "x"), c("y", "c", "b", "y"))
  get_size <- function(duration, start = "first contact") {
    with_no_messages(
      simulate_outbreak(h, Inf, 0, index = "a", duration = duration, runs = 1, start = start)
    )$sizes$size
  }
  expect_identical(vapply(list("data", "5 h", "50 h", "51 h"), get_size, 0L), c(2L, 1L, 2L, 3L))
  expect_identical(c(get_size("34 h", start = 11 * 3600), get_size("35 h", start = 11 * 3600)), 1:2)
})

test_that("curves, sizes and risks agree, and are plotted", {
  withr::local_seed(3)
  datasets <- temporal_hypergraph(list(ward = sim_ward, school = sim_school), 300)
  outbreak <- simulate_outbreak(
    datasets, 0.5, 0.03, 0.1, cases = 2, duration = "10 days", runs = 200
  )
  curves <- outbreak$curves[outbreak$curves$dataset == "ward", ]
  sizes <- outbreak$sizes[outbreak$sizes$dataset == "ward", ]
  expect_identical(36L - curves$S[curves$time == max(curves$time)], sizes$size)
  expect_true(all(tapply(curves$R, curves$run, function(counts) !is.unsorted(counts))))
  expect_gt(max(curves$E), 0)
  expect_equal(max(get_layer_data(autoplot(outbreak))[[2]]$x), 10)
  expect_equal(sum(get_layer_data(autoplot(outbreak, "sizes"))[[1]]$count), 400)
  expect_identical(nrow(get_layer_data(autoplot(outbreak, "risk", colour = "role"))[[1]]), 87L)
  expect_output(print(outbreak), "200 runs")
})

test_that("errors name invalid rates and unknown index cases", {
  h <- build_hourly(0:1, "a", "b")
  for (rate in list(-1, NA, "fast", c(1, 2))) {
    expect_error(simulate_outbreak(h, rate, 1), "`transmission`", class = "hetn_error_argument")
    expect_error(simulate_outbreak(h, 1, rate), "`recovery`", class = "hetn_error_argument")
  }
  expect_error(simulate_outbreak(h, 1, 1, index = c("a", "z")), "\"z\"", class = "hetn_error_id")
  expect_error(
    simulate_outbreak(h, 1, 1, index = 1157), "`cases`", class = "hetn_error_id"
  )
  expect_error(simulate_outbreak(h, 1, 1, start = 1e9), "`start`", class = "hetn_error_argument")
  expect_error(simulate_outbreak(h, 1, 1, duration = 1e15), class = "hetn_error_limit")
})

test_that("a link exposes for its contact time", {
  h <- temporal_hypergraph(cbind(make_contacts(0, "a", c("b", "c")), end = c(900, 2700)), 3600)
  infected <- estimate_risks(h, 2, 0, index = "a")$infected
  expect_equal(infected[-1], 1 - exp(-c(0.5, 1.5)), tolerance = 0.02)
})

test_that("sizes are those of an event-driven simulator, at any width", {
  skip_slow_test_on_cran()
  withr::local_seed(4)
  expected <- simulate_event_driven_sizes(sim_ward, 20, 2, 1 / 24, 3000)
  expect_gt(mean(expected), 5)
  for (width in c(20, 150, 600)) {
    h <- temporal_hypergraph(sim_ward, width)
    sizes <- simulate_outbreak(h, 2, 1 / 24, duration = "data", runs = 30000)$sizes
    expect_lt(abs(mean(sizes$size) - mean(expected)), 3 * stats::sd(expected) / sqrt(3000))
  }
})

test_that("the denominator of `share` is the number of people with contacts", {
  contacts <- as_contacts(
    make_contacts(0:1, c("a", "c"), c("b", "d")), nodes = data.frame(id = letters)
  )
  h <- temporal_hypergraph(contacts[1, ], 1)
  outbreak <- simulate_outbreak(h, Inf, 0, duration = "data", runs = 3)
  expect_identical(outbreak$sizes$share, rep(1, 3))
  expect_identical(range(outbreak$curves$S), 0:1)
  expect_identical(outbreak$people$node, c("a", "b"))
})

test_that("`index` selects the candidates, and `cases` sets the number drawn", {
  withr::local_seed(5)
  h <- build_hourly(0, 1:20, 21:40)
  get_sizes <- function(...) simulate_outbreak(h, 0, 1, runs = 200, ...)$sizes
  expect_identical(
    unique(get_sizes(index = 15)[c("index", "size")]), new_table(list(index = "15", size = 1L))
  )
  expect_identical(unique(get_sizes(cases = 15)$size), 15L)
  expect_identical(unique(get_sizes(index = 3:5)$size), 3L)
  drawn <- get_sizes(index = 3:5, cases = 2)
  expect_identical(unique(drawn$size), 2L)
  expect_setequal(drawn$index, c("3", "4", "5"))
  expect_error(get_sizes(index = 3:5, cases = 4), "`cases`", class = "hetn_error_argument")
})

test_that("runs censored by the end of their cluster's data are reported as ongoing", {
  withr::local_seed(6)
  h <- build_hourly(c(0, 1, 100), c("a", "a", "c"), c("b", "b", "d"))
  outbreak <- simulate_outbreak(h, 0, 0.5, index = "a", duration = "data", runs = 20000)
  expect_equal(mean(outbreak$sizes$ongoing), exp(-1), tolerance = 0.03)
  expect_output(print(outbreak), "20,000 runs \\(3[67]%\\) had not finished")
})

test_that("a gap much longer than the observed time raises an error", {
  outlier <- sim_ward[1, ]
  outlier$time <- .POSIXct(0, "UTC")
  h <- temporal_hypergraph(rbind(sim_ward, outlier), 300)
  expect_error(simulate_outbreak(h, 1, 1), "to 2024-03-04.*gap", class = "hetn_error_time")
})

test_that("inferred clusters with different dates reject a common `duration` or `start`", {
  h <- temporal_hypergraph(withr::with_seed(1, simulate_households(6)), 600, step = 20)
  expect_error(
    simulate_outbreak(h, 1, 1, duration = "90 days"), "different dates", class = "hetn_error_time"
  )
  expect_error(
    simulate_outbreak(h, 1, 1, start = "2024-01-09"), "different dates", class = "hetn_error_time"
  )
})

test_that("replay keeps nights and weekends idle, and is described in the result", {
  # The hours of contact in a run, inferred from the probability of infection.
  get_exposure <- function(start, duration, ...) {
    h <- temporal_hypergraph(cbind(make_contacts(start, "a", "b"), end = start + 3600), 3600)
    outbreak <- withr::with_seed(1, simulate_outbreak(
      h, 0.05, 0, index = "a", start = "first contact", duration = duration, runs = 40000, ...
    ))
    list(round(-log(1 - outbreak$people$infected[2]) / 0.05), attr(outbreak, "replay"))
  }
  thursday <- as.POSIXct("2024-03-07 10:00", "Europe/Paris")
  school <- thursday + 86400 * 0:1
  expect_identical(get_exposure(school, "4 days")[[1]], 2)
  expect_identical(get_exposure(school, "5 days")[[1]], 3)
  expect_identical(get_exposure(school, "14 days")[[1]], 10)
  expect_match(get_exposure(school, "14 days")[[2]], "weekend idle")
  expect_identical(get_exposure(school, "14 days", cycle = "day")[[1]], 14)
  expect_identical(get_exposure(as.double(school), "14 days")[[1]], 14)
  expect_identical(get_exposure(school - 8 * 3600, "14 days")[[1]], 14)
  expect_identical(get_exposure(school + 86400, "14 days")[[1]], 14)
  expect_identical(
    get_exposure(0, "3 days"),
    list(3, "every 24 h, of which 23 h is idle; it has no dates, so no weekends are kept")
  )
  expect_identical(get_exposure(c(0, 86400), "14 days", cycle = "week")[[1]], 4)
})

test_that("onward transmission within a snapshot starts after the infecting contact ends", {
  brief <- temporal_hypergraph(cbind(make_contacts(0, c("a", "b"), c("b", "c")), end = 360), 3600)
  # b is infected at time u in [0, 1), and is then infectious for 0.9 (1 - u) of the hour.
  get_onward_density <- function(u) 2 * exp(-2 * u) * (1 - exp(-2 * 0.9 * (1 - u)))
  expect_equal(
    estimate_risks(brief, 20, 0, index = "a")$infected[3],
    stats::integrate(get_onward_density, 0, 1)$value, tolerance = 0.015
  )
  full_hour <- build_hourly(0, c("a", "b"), c("b", "c"))
  expect_identical(estimate_risks(full_hour, 20, 0, index = "a")$infected[3], 0)
})

test_that("the curves of a pair follow their closed forms", {
  withr::local_seed(4)
  h <- build_hourly(0:19, "a", "b")
  expect_curve <- function(state, expected, ...) {
    # One call records the curves of at most 5,000 runs.
    curves <- do.call(rbind, lapply(1:4, function(batch) {
      simulate_outbreak(h, ..., index = "a", duration = "data", runs = 5000)$curves
    }))
    means <- tapply(curves[[state]], curves$time / 3600, mean)
    expect_lt(max(abs(means - expected(as.double(names(means))))), 0.015)
  }
  expect_curve("S", function(hours) exp(-0.1 * hours), transmission = 0.1, recovery = 0)
  expect_curve("I", function(hours) 2 - exp(-0.1 * hours), transmission = 0.1, recovery = 0)
  expect_curve("R", function(hours) 1 - exp(-0.2 * hours), transmission = 0, recovery = 0.2)
})

test_that("weekly replay gives the same exposure as an explicitly expanded calendar", {
  withr::local_seed(5)
  monday <- as.POSIXct("2024-01-08", "UTC")
  for (trial in 1:8) {
    # With over a week of data, the replay continues from the same weekday of the first week.
    hour_count <- sample(8:13, 1) * 24
    contact_hours <- sort(c(0, sample(hour_count - 2, 12), hour_count - 1))
    start <- monday + 3600 * contact_hours
    h <- temporal_hypergraph(cbind(make_contacts(start, "a", "b"), end = start + 3600), 3600)
    calendar <- rep_len(c(seq_len(hour_count), (hour_count - 168 + 1):168), 500) - 1
    outbreak <- simulate_outbreak(
      h, 0.03, 0, index = "a", start = monday, duration = "500 h", runs = 1e5
    )
    exposure_hours <- -log(1 - outbreak$people$infected[2]) / 0.03
    expect_lt(abs(exposure_hours - sum(calendar %in% contact_hours)), 0.5)
  }
})

test_that("datasets with and without dates share one table and one plot", {
  datasets <- list(
    dated = temporal_hypergraph(sim_ward, 3600), plain = build_hourly(5:24, "a", "b")
  )
  outbreak <- simulate_outbreak(datasets, 1, 0.1, duration = "data", runs = 2)
  expect_identical(c(with(outbreak$curves, tapply(time, dataset, min))), c(dated = 0, plain = 0))
  expect_identical(max(outbreak$curves$time[outbreak$curves$dataset == "plain"]), 20 * 3600)
  expect_gt(nrow(get_layer_data(autoplot(outbreak))[[2]]), 20)
})
