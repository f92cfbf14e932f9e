# In each household, members 1 and 2 have a one-hour contact on two consecutive days, and member 3
# is isolated. The last household has no contacts.
build_household_study <- function(first_days = c(0, 3, 400), ...) {
  households <- LETTERS[seq_len(length(first_days) + 1)]
  roster <- data.frame(home = rep(households, each = 3), member = 1:3)
  roster$id <- paste0(roster$home, roster$member)
  rows <- expand.grid(day = 0:1, home = seq_along(first_days))
  contacts <- data.frame(
    start = as.POSIXct("2024-01-01 21:00", "UTC") + 86400 * (first_days[rows$home] + rows$day),
    duration = 3600, from = paste0(households[rows$home], 1), to = paste0(households[rows$home], 2)
  )
  temporal_hypergraph(as_contacts(contacts, nodes = roster), 600, cluster = "home", ...)
}

test_that("each cluster is replayed on its own dates, including members without contacts", {
  withr::local_seed(1)
  h <- build_household_study()
  expect_output(print(h), "4 clusters by home")
  outbreak <- simulate_outbreak(
    h, 0.1, 0, index = ~ member == 1, start = "first contact", duration = "6 days", runs = 4000
  )
  sizes <- outbreak$sizes
  expect_identical(sizes$run, rep(1:4000, each = 4))
  expect_identical(sizes$cluster, rep(LETTERS[1:4], 4000))
  expect_identical(sizes$index, paste0(sizes$cluster, 1))
  expect_identical(sizes$share, sizes$size / 3)
  risk <- 1 - exp(-0.1 * 6)
  expect_equal(
    c(tapply(sizes$size - 1, sizes$cluster, mean)), c(A = risk, B = risk, C = risk, D = 0),
    tolerance = 0.04
  )
  expect_lt(
    abs(stats::cor(sizes$size[sizes$cluster == "A"], sizes$size[sizes$cluster == "B"])), 0.05
  )
  expect_identical(nrow(outbreak$people), 12L)

  rows <- outbreak$transmissions
  expect_identical(substr(rows$to, 1, 1), rows$cluster)
  start_times <- as.POSIXct("2024-01-01 21:00", "UTC") + 86400 * c(A = 0, B = 3, C = 400)
  days <- as.double(rows$time - start_times[rows$cluster], units = "days")
  expect_setequal(floor(days), 0:5)
  expect_true(all(paste(rows$snapshot, rows$from) %in% with(hetn_links(h), paste(snapshot, from))))
  final_states <- outbreak$curves[outbreak$curves$time == 6 * 86400, ]
  expect_equal(final_states$I, as.vector(tapply(sizes$size, sizes$run, sum)))
  expect_identical(unique(with(outbreak$curves, S + E + I + R)), 12L)
})

test_that("`start`, multipliers and scenarios apply within each cluster", {
  skip_slow_test_on_cran()
  h <- build_household_study()
  get_sizes <- function(..., duration = "data") {
    simulate_outbreak(h, Inf, 0, runs = 1, duration = duration, ...)$sizes$size
  }
  expect_identical(get_sizes(), c(2L, 2L, 2L, 1L))
  expect_identical(get_sizes(start = 0, susceptibility = ~ home != "B"), c(2L, 1L, 2L, 1L))
  expect_identical(get_sizes(weights = ~ from_home != "C" & to_home != "C"), c(2L, 2L, 1L, 1L))
  expect_identical(get_sizes(start = "2 h", duration = "20 h"), rep(1L, 4))
  expect_identical(get_sizes(start = "2 h", duration = "26 h"), c(2L, 2L, 2L, 1L))
  expect_message(
    expect_identical(get_sizes(index = c("B3", "C1")), c(0L, 1L, 2L, 0L)), "matches no node in"
  )
  expect_error(get_sizes(start = "2024-01-02"), "own dates", class = "hetn_error_argument")
  outbreak <- simulate_outbreak(
    h, Inf, 0, duration = "data", runs = 3, scenarios = list(none = list(transmission = 0))
  )
  expect_identical(outbreak$scenarios$cases, c(7, 4))
  expect_identical(outbreak$scenarios$major, c(3 / 4, 0))
  expect_output(print(outbreak), "3 runs, with a size for each cluster")
  for (type in c("curves", "sizes", "scenarios", "meetings")) {
    get_layer_data(autoplot(outbreak, type))
  }
})

test_that("stated clusters must have no missing values and no links between them", {
  roster <- data.frame(id = c("a", "b", "c"), home = c(1, 1, 2), floor = c(1, NA, 1))
  contacts <- as_contacts(make_contacts(0, "a", c("b", "c")), nodes = roster)
  expect_error(temporal_hypergraph(contacts, 20, cluster = "home"), "a and c")
  expect_error(temporal_hypergraph(contacts, 20, cluster = "floor"), "missing for \"b\"")
  expect_error(temporal_hypergraph(contacts, 20, cluster = "house"), class = "hetn_error_argument")
})

test_that("null models mix the components of one stated cluster", {
  withr::local_seed(1)
  roster <- data.frame(id = letters[1:6], home = c(1, 1, 1, 1, 2, 2))
  contacts <- as_contacts(
    make_contacts(rep(20 * 0:49, each = 3), c("a", "c", "e"), c("b", "d", "f")), nodes = roster
  )
  links <- hetn_links(
    hetn_shuffle(temporal_hypergraph(contacts, 20, cluster = "home"), "degrees"), "home"
  )
  expect_identical(links$from_home, links$to_home)
  expect_length(unique(paste(links$from, links$to)), 7)
})

test_that("activity of all clusters is plotted against time since enrolment", {
  h <- build_household_study(c(0:5, 400, 401))
  bars <- get_layer_data(autoplot(h))[[1]]
  links <- bars[bars$PANEL == 1, ]
  expect_identical(range(links$xmin, links$xmax), c(21, 46))
  expect_equal(sum(links$ymax * (links$xmax - links$xmin) * 6), nrow(hetn_links(h)))
  expect_null(autoplot(temporal_hypergraph(as_contacts(h), 600))$labels$caption)
})

test_that("a cluster's replay includes stated days without contact, and no idle weekend", {
  withr::local_seed(1)
  roster <- data.frame(
    id = letters[1:4], home = c(1, 1, 2, 2), on = "2024-01-08", off = "2024-01-10"
  )
  rows <- data.frame(
    start = paste0("2024-01-", c("09", "08", "09", "10"), " 10:00"), duration = 3600,
    from = c("a", "c", "c", "c"), to = c("b", "d", "d", "d")
  )
  contacts <- as_contacts(rows, nodes = roster)
  for (input in list(contacts, split(contacts, rows$from))) {
    h <- temporal_hypergraph(input, 300, cluster = "home", presence = c("on", "off"))
    outbreak <- simulate_outbreak(
      h, 0.02, 0, index = c("a", "c"), duration = "30 days", runs = 8000
    )
    expect_equal(outbreak$people$infected[c(2, 4)], 1 - exp(-0.02 * c(10, 30)), tolerance = 0.04)
  }
  h <- temporal_hypergraph(contacts, 300, cluster = "home")
  h$nodes$home[1] <- 2
  expect_error(hetn_people(h), "no longer equals", class = "hetn_error_roster")
})
