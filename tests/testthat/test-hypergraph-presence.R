# The columns `lower` and `upper` of presence tables are matched by position, not by name.
days <- paste0("2024-03-0", 4:6)
shift_contacts <- data.frame(start = paste(days, "10:00"), duration = 3600, from = "a", to = "b")
shifts <- data.frame(
  id = rep(c("a", "b", "idle"), each = 3),
  lower = paste(days, "08:00"), upper = paste(days, "16:00")
)
roles <- data.frame(id = c("a", "b", "idle"), role = c("nurse", "patient", "patient"))

test_that("identical days have identical rates, which include people without contacts", {
  h <- temporal_hypergraph(as_contacts(shift_contacts, nodes = roles), 600, presence = shifts)
  expect_identical(hetn_people(h)$hours, c(24, 24, 24))
  expect_identical(hetn_people(h, by = "day")$hours, rep(8, 9))
  mixing <- hetn_mixing(h, c("role", "day"))
  expect_identical(mixing$rate[mixing$class != mixing$other], rep(c(450, 225), 3))
  expect_identical(unique(hetn_count(h, k = 0, by = "day")$hours), 24)
  expect_identical(simulate_outbreak(h, Inf, 0, duration = "data", runs = 1)$sizes$share, 2 / 3)
})

test_that("`presence` adds people who are not in the roster, and days without contacts", {
  h <- temporal_hypergraph(shift_contacts[1, ], 600, presence = shifts)
  expect_identical(
    strip_attributes(hetn_people(h)[c("node", "hours")]), data.frame(node = roles$id, hours = 24)
  )
  h_without_presence <- temporal_hypergraph(shift_contacts[1, ], 600)
  expect_identical(hetn_count(h_without_presence, presence = shifts)$hours, 72)
})

test_that("a departure date is inclusive, regardless of the format of other rows", {
  presence <- data.frame(
    id = c("a", "b", "idle"), lower = "2024-03-04",
    upper = c("2024-03-06 12:00", days[3], NA)
  )
  for (convert in c(identity, factor)) {
    presence$upper <- convert(presence$upper)
    h <- temporal_hypergraph(shift_contacts, 600, presence = presence)
    expect_identical(hetn_people(h)$hours, c(60, 72, 59))
  }
  contacts <- as_contacts(make_contacts("2024-03-31 12:00", "a", "b"), tz = "Europe/Paris")
  day <- as.Date("2024-03-31")
  h <- temporal_hypergraph(contacts, 600, presence = data.frame(id = c("a", "b"), day, day))
  expect_identical(hetn_people(h)$hours, c(23, 23))
})

test_that("invalid `presence` tables are rejected", {
  build_hypergraph <- function(presence) {
    temporal_hypergraph(shift_contacts, 600, presence = presence)
  }
  expect_error(build_hypergraph(transform(shifts, upper = "9999-12-31")), "50 years")
  expect_error(build_hypergraph(transform(shifts, upper = "#N/A")), "spreadsheet error")
  expect_error(build_hypergraph(transform(shifts, id = replace(id, 9, ""))), "missing id in row 9")
  durations <- data.frame(id = "a", start = 0, duration = 5)
  expect_error(build_hypergraph(durations), "must be a departure")
  expect_identical(build_hypergraph(rbind(shifts, "")), build_hypergraph(shifts))
})

test_that("presence is restricted to the days of a subset", {
  contacts <- as_contacts(shift_contacts, nodes = roles)
  admissions <- data.frame(id = roles$id, lower = days[1], upper = days[3])
  separately_read <- lapply(split(shift_contacts, days), as_contacts, nodes = roles)
  for (subsets in list(split(contacts, days), separately_read)) {
    by_shift <- hetn_people(temporal_hypergraph(subsets, 600, presence = shifts))
    expect_identical(by_shift$hours, rep(8, 9))
    by_admission <- hetn_people(temporal_hypergraph(subsets, 600, presence = admissions))
    expect_identical(by_admission$hours, rep(24, 9))
  }
  h <- temporal_hypergraph(contacts[2, ], 600)
  expect_identical(hetn_count(h, presence = shifts)$hours, 24)
})

test_that("presence is restricted to the time range of a subset within one day", {
  contacts <- as_contacts(data.frame(start = 3600 * 0:23, duration = 3600, from = "a", to = "b"))
  presence <- data.frame(id = c("a", "b"), lower = 0, upper = 86400)
  get_hours <- function(rows) {
    hetn_people(temporal_hypergraph(contacts[rows, ], 600, presence = presence))$hours
  }
  expect_identical(get_hours(11:12), c(2, 2))
  expect_message(expect_identical(get_hours(c(1, 12, 24)), c(24, 24)), "were filtered")
})

test_that("times that a spreadsheet reader may have mislabelled are reported", {
  contacts <- as_contacts(shift_contacts, tz = "Europe/Paris")
  presence <- transform(
    shifts, lower = as.POSIXct(lower, "UTC"), upper = as.POSIXct(upper, "UTC")
  )
  expect_message(temporal_hypergraph(contacts, 600, presence = presence), "interpreted as UTC")
  presence$upper <- as.POSIXct("2024-03-07", "UTC")
  expect_message(
    temporal_hypergraph(shift_contacts, 600, presence = presence), "excludes its end date"
  )
})
