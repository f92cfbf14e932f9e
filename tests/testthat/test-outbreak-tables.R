ward <- temporal_hypergraph(sim_ward, 300)

run_outbreaks <- function(x = ward, ..., runs = 300) {
  withr::with_seed(1, simulate_outbreak(x, 1, 1 / 48, duration = "10 days", runs = runs, ...))
}

test_that("the `key` and `triad` of each link match the oracle", {
  withr::local_seed(1)
  contacts <- draw_random_contacts(7, 10, 90)
  links <- hetn_links(
    build_width_10(as_contacts(contacts, nodes = data.frame(id = letters[1:7], age = 1:7))), "age"
  )
  snapshots <- build_oracle_snapshots(contacts)
  is_linked <- function(index, from, to) {
    index %in% seq_along(snapshots) && snapshots[[index]][from, to]
  }
  expected <- with(links, Map(function(index, from, to) {
    list(
      key = paste(1 * vapply(index + -1:1, is_linked, NA, from, to), collapse = ""),
      triad = any(snapshots[[index]][from, ] & snapshots[[index]][to, ])
    )
  }, snapshot, from, to))
  expect_identical(links$key, vapply(expected, `[[`, "", "key"))
  expect_identical(links$triad, vapply(expected, `[[`, NA, "triad"))
  expect_identical(c(links$from_age, links$to_age), match(c(links$from, links$to), letters))
})

test_that("transmissions form each run's tree, along links of the data", {
  outbreak <- run_outbreaks(progression = 1 / 12)
  rows <- outbreak$transmissions
  expect_identical(tabulate(rows$run, 300), outbreak$sizes$size - 1L)
  expect_false(anyDuplicated(rows[c("run", "to")]) > 0)
  infector_row <- match(paste(rows$run, rows$from), paste(rows$run, rows$to))
  expect_identical(is.na(infector_row), rows$from == outbreak$sizes$index[rows$run])
  expect_equal(rows$generation_days, as.double(rows$time - rows$time[infector_row], units = "days"))
  get_link_key <- function(x) with(x, paste(snapshot, pmin(from, to), pmax(from, to), key, triad))
  expect_true(all(get_link_key(rows) %in% get_link_key(hetn_links(ward))))
  offsets <- (as.double(rows$time) - ward$rules$origin - 300 * (rows$snapshot - 1)) %% 86400
  expect_lt(max(offsets), 300)

  summary <- summary(outbreak, by = "role")
  get_role <- function(node) factor(ward$nodes$role)[match(node, ward$nodes$node)]
  expect_equal(summary$between$per_run, c(table(get_role(rows$to), get_role(rows$from))) / 300)
  expect_equal(summary$generations$median, stats::median(rows$generation_days, na.rm = TRUE))
  expect_equal(summary$meetings$share, c(proportions(table(rows$key != "010", rows$triad))))
})

test_that("at low rates, transmissions by meeting type are proportional to time and rate", {
  withr::local_seed(2)
  links <- hetn_links(ward)
  seconds <- c(tapply(links$seconds, list(links$key != "010", links$triad), sum))
  # With `progression` = 0 only index cases transmit, and they are drawn uniformly.
  meetings <- simulate_outbreak(
    ward, 0.02, 0, 0, in_triads = 0.02, duration = "data", runs = 1e5
  )$meetings
  expect_equal(meetings$contact_share, proportions(seconds))
  expected <- proportions(seconds * c(1, 1, 2, 2))
  expect_lt(max(abs(meetings$share - expected) / (meetings$upper - meetings$share)), 2)
})

test_that("a pair's generation time has its closed form", {
  h <- temporal_hypergraph(cbind(make_contacts(0, "a", "b"), end = 3.6e5), 3600)
  withr::local_seed(1)
  outbreak <- simulate_outbreak(h, 0.3, 0.2, index = "a", duration = "data", runs = 40000)
  expect_equal(24 * summary(outbreak)$generations$mean, 1 / 0.5, tolerance = 0.02)
})

interventions <- list(
  same = list(weights = ~1), masks = list(weights = ~ ifelse(triad, 0.9, 1)),
  testing = list(screening = list(every = "3 days", who = ~ role == "nurse"), send_home = "role"),
  isolation = list(detection = list(share = 0.05, delay = "1 day"))
)

test_that("scenarios equal separate calls with common random numbers", {
  result <- run_outbreaks(scenarios = interventions, threads = 1)
  expect_identical(run_outbreaks(scenarios = interventions, threads = 2), result)
  sizes <- split(result$sizes$size, result$sizes$scenario)
  expect_identical(sizes$same, sizes$baseline)
  expect_identical(sizes$baseline, run_outbreaks()$sizes$size)
  expect_identical(sizes$testing, do.call(run_outbreaks, interventions$testing)$sizes$size)
  rows <- split(result$scenarios, result$scenarios$scenario)
  expect_equal(
    c(rows$masks$lower, rows$masks$upper), c(stats::t.test(sizes$baseline - sizes$masks)$conf.int)
  )
  for (scenario in c("masks", "isolation")) {
    expect_lt(
      stats::var(sizes$baseline - sizes[[scenario]]),
      (stats::var(sizes$baseline) + stats::var(sizes[[scenario]])) / 2
    )
  }
  single <- withr::with_seed(
    1, simulate_outbreak(ward, 1, 1, duration = "data", runs = 2, scenarios = interventions[2])
  )
  links <- hetn_links(ward)
  expect_equal(
    single$scenarios$contact_cut, c(0, 0.1 * stats::weighted.mean(links$triad, links$seconds))
  )
})

test_that("the transmission table respects its row limit", {
  large <- temporal_hypergraph(make_contacts(0, 1:500, 501:1000), 10, step = 10)
  outbreak <- simulate_outbreak(large, Inf, 0, duration = "data", runs = 5001)
  expect_identical(outbreak$transmissions$run, 1:5000)
  expect_output(print(outbreak), "first 5,000 runs")
})

test_that("curves respect their row limit, and end with the sizes of their runs", {
  outbreak <- run_outbreaks(runs = 6000)
  expect_identical(nrow(outbreak$curves), 101L * 5000L)
  expect_output(print(outbreak), "Curves are recorded for the first 5,000 runs")
  final_states <- outbreak$curves[outbreak$curves$time == 10 * 86400, ]
  expect_identical(36L - final_states$S, outbreak$sizes$size[1:5000])
})

test_that("relative risks of meeting types recover a planted difference, even at saturation", {
  withr::local_seed(3)
  for (transmission in c(0.3, 5)) {
    estimate_meetings <- function(...) {
      simulate_outbreak(ward, transmission, 1 / 48, runs = 30000, ...)$meetings
    }
    expect_risks <- function(meetings, rates) {
      expected <- rates / sum(rates * meetings$exposure_share)
      margins <- log(meetings$risk_upper / meetings$relative_risk)
      expect_lt(max(abs(log(meetings$relative_risk / expected)) / margins), 1.8)
      expect_lt(max(margins), 0.1)
    }
    uniform <- estimate_meetings()
    expect_risks(uniform, rep(1, 4))
    expect_risks(estimate_meetings(in_triads = 2 * transmission), c(1, 1, 3, 3))
  }
  # Shares of all contact time do suggest a difference at this rate.
  expect_gt(uniform$lower[1], 1.1 * uniform$contact_share[1])
})

test_that("transmissions are plotted", {
  skip_slow_test_on_cran()
  outbreak <- run_outbreaks(scenarios = interventions, runs = 60)
  layers <- get_layer_data(autoplot(outbreak, "meetings"))
  expect_equal(layers[[1]]$xmax, 100 * outbreak$meetings$exposure_share)
  expect_equal(layers[[3]]$x, 100 * outbreak$meetings$share)
  expect_equal(
    sum(get_layer_data(autoplot(outbreak, "generations"))[[1]]$count), nrow(outbreak$transmissions)
  )
  expect_identical(nrow(get_layer_data(autoplot(outbreak, "between", by = "role"))[[1]]), 5L * 16L)
  stacked <- run_outbreaks(list(a = ward, b = ward), scenarios = interventions[2], runs = 20)
  expect_identical(nrow(summary(stacked, "role")$between), 4L * 16L)
})
