run_outbreaks <- function(h, transmission, recovery, ..., duration = "data", runs = 40000) {
  withr::with_seed(1, simulate_outbreak(
    h, transmission, recovery, index = "a", duration = duration, runs = runs, ...
  ))
}

pair <- build_pair()

expect_risk <- function(expected, ...) {
  expect_mean(with_no_messages(run_outbreaks(pair, ...))$sizes$size - 1, expected)
}

test_that("periods have their gamma distributions", {
  for (shape in c(0.4, 1, 5)) {
    expect_risk(1 - (1 + 0.2 * 4 / shape)^-shape, 0.2, 1 / 4, shape = c(infectious = shape))
    outbreak <- run_outbreaks(pair, Inf, 0, progression = 0.1, shape = c(shape, 1), runs = 10000)
    curves <- outbreak$curves
    for (hour in c(3, 11, 21)) {
      expect_mean(
        curves$I[curves$time == 3600 * hour] - 1, stats::pgamma(hour - 1, shape, shape / 10)
      )
    }
  }
})

test_that("susceptibility, infectiousness and weights multiply the transmission rate", {
  expect_risk(1 - exp(-0.3), 0.001, 0, susceptibility = "dose")
  expect_risk(1 - exp(-0.6), 0.001, 0, susceptibility = "dose", infectiousness = ~dose)
  expect_risk(1 - exp(-0.2), 0.01, 0, weights = ~ snapshot <= 20)
  expect_risk(1 - exp(-0.5), 0.01, 0, weights = rep(0:1, 50))
  expect_risk(1 - exp(-0.6), 0.001, 0, weights = ~ from_dose * to_dose)
  expect_risk(1 - exp(-0.3), 0.001, 0, susceptibility = c(b = 3, a = 0))
  expect_message(
    run_outbreaks(pair, 1, 1, weights = ~ key == "010", runs = 1), "FALSE for every link"
  )
  expect_risk(0, Inf, 0, weights = ~ key == "010")
})

test_that("a detected case is isolated for `absence`, even within a snapshot", {
  detection <- list(share = 0.6, delay = "10.5 h")
  get_risk <- function(hours) 0.6 * (1 - exp(-0.02 * hours)) + 0.4 * (1 - exp(-2))
  expect_risk(get_risk(10.5), 0.02, 0, detection = detection, absence = Inf)
  expect_risk(get_risk(70), 0.02, 0, detection = detection, absence = "30 h")
  expect_risk(
    1 - exp(-2 * 0.25), 2, 0, detection = list(share = 1), absence = "45 min", duration = "1 h"
  )
  sizes <- run_outbreaks(
    pair, 0, 0, detection = detection, absence = "96 h", send_home = "home"
  )$sizes
  expect_mean(sizes$detected, 0.6)
  expect_equal(sizes$days_away, sizes$detected * 2 * 89.5 / 24)
})

test_that("screening detects a case according to its sensitivity and turnaround", {
  screening <- list(every = "4 h", sensitivity = 0.5, turnaround = "3 h", who = "a")
  escape_probability <- (1 - exp(-0.2)) / 0.2 * exp(-0.15) * 0.5 / (1 - 0.5 * exp(-0.2))
  sizes <- run_outbreaks(pair, 0.05, 0, screening = screening, absence = Inf)$sizes
  expect_mean(sizes$size - 1, 1 - escape_probability)
  expect_mean(sizes$tests, 2)
  insensitive <- list(every = "10 h", sensitivity = 0)
  sizes <- run_outbreaks(pair, 0, 0, screening = insensitive, runs = 50)$sizes
  expect_identical(unique(sizes$tests), 20)
})

test_that("asymptomatic cases have their own infectiousness, and escape detection", {
  asymptomatic <- list(share = 0.3, infectiousness = 0.25)
  get_risk <- function(hazard) 1 - exp(-hazard)
  expect_risk(0.7 * get_risk(1) + 0.3 * get_risk(0.25), 0.01, 0, asymptomatic = asymptomatic)
  expect_risk(get_risk(3), 0.01, 0, asymptomatic = list(share = ~ dose == 2, infectiousness = 3))
  expect_risk(
    0.3 * get_risk(0.25), 0.01, 0, asymptomatic = asymptomatic, detection = list(share = 1),
    absence = Inf
  )
  sizes <- run_outbreaks(
    pair, 0, 0, asymptomatic = list(share = 1), screening = list(every = "1 day"), runs = 50
  )$sizes
  expect_identical(unique(sizes$detected), 1L)
})

test_that("detection can depend on an attribute", {
  sizes <- run_outbreaks(
    pair, Inf, 0, detection = list(share = ~ dose / 10, delay = "10 h"), absence = "1 h"
  )$sizes
  expect_mean(sizes$detected, 0.2 + 0.3)
})

test_that("errors name the invalid setting", {
  skip_slow_test_on_cran()
  invalid <- list(
    shape = 0, shape = c(late = 2), shape = 1:3, susceptibility = "home", susceptibility = "age",
    infectiousness = ~ -dose, weights = 1:3, weights = ~from_dose,
    susceptibility = c(nurse = 2), weights = ~ from_age > 1, weights = ~NA,
    detection = list(share = 1.5), detection = list(delay = "1 h"), detection = 0.5,
    detection = list(share = 1, delay = 2), detection = list(share = 1, dealy = "1 h"),
    screening = list(every = "1 s"), screening = list(every = "1 h", who = ~ dose > 5),
    screening = list(every = "1 h", who = "nurse"),
    screening = list(every = "1 h", sensitivity = 2),
    screening = list(every = "1 h", adherence = 2), screening = list(days = "Mon"),
    screening = list(days = "Mon", every = "1 h"), asymptomatic = list(share = 2),
    asymptomatic = 0.5, introductions = -1, r0 = 2,
    send_home = "home", scenarios = list(list(weights = 0)), scenarios = list(weights = 0),
    scenarios = list(baseline = list(weights = 0))
  )
  for (index in seq_along(invalid)) {
    expect_error(
      do.call(run_outbreaks, c(list(pair, 1, 1), invalid[index])),
      paste0(names(invalid)[index], "|baseline"), class = "hetn_error"
    )
  }
  expect_error(
    run_outbreaks(pair, 1, 1, scenarios = list(x = list(runs = 2))), "\"runs\"",
    class = "hetn_error"
  )
  expect_error(
    run_outbreaks(pair, 1, 1, scenarios = list(x = list(shape = -1))), "scenario \"x\"",
    class = "hetn_error"
  )
})

test_that("`screening$who` accepts numeric ids", {
  h <- build_width_10(make_contacts(c(0, 10), c("1", "2"), c("2", "3")))
  expect_identical(is_screened_person(h, c(1, 3), rep(TRUE, 3)), c(TRUE, FALSE, TRUE))
})
