# Compares all features together with the event-driven simulator. Times are in hours.
people <- data.frame(
  id = letters[1:9], home = rep(1:3, 3), participation = 0.7 * (1:9 %% 2 == 0 | 1:9 == 1),
  susceptibility = rep(c(1, 1, 2), each = 3), infectiousness = rep_len(c(1.5, 0.7), 9),
  detection_probability = rep_len(c(0.2, 0.6), 9)
)
reference_model <- list(
  latent = c(3, 4), infectious = c(2, 25), delay = 9, sensitivity = 0.6, turnaround = 3,
  isolation_duration = 8, asymptomatic_probability = 0.4, asymptomatic_infectiousness = 0.5,
  introduction_rate = 0, index = 1
)

draw_spells <- function(time, draw_pair = function(time) sample(9, 2)) {
  endpoints <- vapply(time, draw_pair, integer(2))
  spells <- data.frame(time, end = time + 0.5, from = endpoints[1, ], to = endpoints[2, ])
  spells$rate <- 2.5 * ifelse(people$home[spells$from] == people$home[spells$to], 1, 0.5)
  spells
}

build_hypergraph <- function(spells, width, to_time = function(hours) 3600 * hours, ...) {
  contacts <- data.frame(
    time = to_time(spells$time), end = to_time(spells$end), from = letters[spells$from],
    to = letters[spells$to]
  )
  temporal_hypergraph(with_no_messages(as_contacts(contacts, nodes = people)), width, ...)
}

run_full_model <- function(h, schedule, ..., recovery = 1 / 25, absence = "8 h") {
  simulate_outbreak(
    h, 2.5, recovery, progression = 1 / 4, shape = c(3, 2), runs = 10000,
    susceptibility = "susceptibility", infectiousness = "infectiousness",
    weights = ~ ifelse(from_home == to_home, 1, 0.5),
    asymptomatic = list(share = 0.4, infectiousness = 0.5),
    detection = list(share = "detection_probability", delay = "9 h"),
    screening = c(schedule, list(
      who = ~ participation > 0, adherence = 0.7, sensitivity = 0.6, turnaround = "3 h"
    )),
    send_home = "home", absence = absence, ...
  )
}

expect_reference_means <- function(outbreak, expected) {
  sizes <- outbreak$sizes
  rows <- outbreak$transmissions
  actual <- c(
    colMeans(sizes[c("size", "detected", "tests", "days_away", "days_missed")]) * c(1, 1, 1, 24, 1),
    sum(rows$from == sizes$index[rows$run], na.rm = TRUE) / nrow(sizes)
  )
  standard_errors <- apply(expected, 1, stats::sd) * sqrt(1 / ncol(expected) + 1 / nrow(sizes))
  expect_lt(max(abs(actual - rowMeans(expected)) / (standard_errors + 1e-9)), 3.5)
  expect_gt(mean(expected["size", ]), 2)
}

test_that("one pass of the data agrees with the event-driven simulator, at any width", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  spells <- draw_spells(0:159 / 2)
  contact_rows <- data.frame(person = c(spells$from, spells$to), time = spells$time)
  contact_rows$day <- contact_rows$time %/% 24
  attendance <- stats::aggregate(time ~ person + day, contact_rows, range)
  attendance <- with(attendance, list(person = person, from = time[, 1], until = time[, 2] + 0.5))
  expected <- replicate(1500, {
    tests <- expand.grid(person = 1:9, time = seq(stats::runif(1, 0, 11), 80, 11))
    model <- c(reference_model, list(start = 0, end = 80, tests = tests, attendance = attendance))
    simulate_reference_outbreak(spells, people, model)
  })
  for (width in c(120, 900)) {
    outbreak <- run_full_model(
      build_hypergraph(spells, width), list(every = "11 h"), index = "a", start = 0,
      duration = "data"
    )
    expect_reference_means(outbreak, expected)
  }
})

test_that("a replayed school week agrees with the event-driven simulator", {
  skip_slow_test_on_cran()
  withr::local_seed(4)
  # Everyone attends from 08:00 to 16:00 on weekdays, except "b" on Thursdays and "c" on Tuesdays.
  days <- expand.grid(person = 1:9, day = 0:4)
  days <- days[!paste(days$person, days$day) %in% c("2 3", "3 1"), ]
  days <- data.frame(person = days$person, from = 24 * days$day + 8, until = 24 * days$day + 16)
  spells <- draw_spells(c(outer(16:31 / 2, 24 * 0:4, `+`)), function(time) {
    sample(days$person[days$from <= time & time < days$until], 2)
  })
  to_time <- function(hours) as.POSIXct("2024-01-08", "UTC") + 3600 * hours
  presence <- data.frame(
    id = letters[days$person], arrival = to_time(days$from), departure = to_time(days$until)
  )
  h <- build_hypergraph(spells, 600, to_time, presence = presence)
  repeat_weekly <- function(table, columns) {
    copies <- table[rep(seq_len(nrow(table)), 12), ]
    copies[columns] <- copies[columns] + rep(168 * 0:11, each = nrow(table))
    copies
  }
  spells <- repeat_weekly(spells, c("time", "end"))
  # Rounds are on Monday and Thursday at 09:00, and "b" is tested on arrival on Friday.
  tests <- expand.grid(person = 1:9, time = c(9, 81))
  tests$time[tests$person == 2 & tests$time == 81] <- 104
  model <- utils::modifyList(reference_model, list(infectious = c(2, 90), isolation_duration = 72))
  model$tests <- repeat_weekly(tests, "time")
  model$attendance <- repeat_weekly(days, c("from", "until"))
  simulate_reference_run <- function(start, duration, ...) {
    model[c("start", "end", names(list(...)))] <- list(start, start + duration, ...)
    # A test is for a round that follows the start.
    is_due <- model$tests$time - 23 * (model$tests$time %% 168 == 104) >= start
    model$tests <- model$tests[is_due, ]
    simulate_reference_outbreak(spells, people, model)
  }
  run_school <- function(...) {
    schedule <- list(days = c("Mon", "Thu"), time = "09:00")
    run_full_model(h, schedule, recovery = 1 / 90, absence = "3 days", ...)
  }

  expected <- replicate(1200, {
    index <- sample(9, 1)
    start <- sample(days$from[days$person == index], 1) + stats::runif(1, 0, 8)
    simulate_reference_run(start, 168 * 11, index = index)
  })
  expect_reference_means(run_school(), expected)

  expected <- replicate(800, {
    simulate_reference_run(8, 400, index = integer(), introduction_rate = 0.01)
  })
  outbreak <- run_school(introductions = 0.01, start = "0 h", duration = "400 h")
  expect_reference_means(outbreak, expected)
})
