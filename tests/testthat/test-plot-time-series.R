# With k = 0: a triad and a pair in hour 0, a pair in hour 1, and a triad in hour 5.
h <- build_width_10(make_contacts(
  c(0, 0, 0, 10, 3600, 18000, 18000, 18000),
  c("a", "b", "c", "a", "a", "a", "b", "c"), c("b", "c", "a", "b", "b", "b", "c", "a")
))
hourly_counts <- with_no_messages(hetn_count(h, k = 0, by = "hour"))

split_by_panel <- function(layer, column = "y") unname(split(layer[[column]], layer$PANEL))

test_that("hourly counts plot the percentage with a triad and the total, with no line over a gap", {
  layers <- get_layer_data(autoplot(hourly_counts))
  expect_equal(split_by_panel(layers[[1]]), list(c(60, 0, 100), c(5, 2, 3)))
  expect_equal(split_by_panel(layers[[1]], "x")[[1]], c(0, 1, 5))
  expect_equal(split_by_panel(layers[[2]], "x"), list(0:1, 0:1))
})

test_that("each element of `signatures` gets a panel, titled by its name or its description", {
  plot <- autoplot(hourly_counts, signatures = list("1", "{all}" = c("1", "1-1--1")))
  points <- get_layer_data(plot)[[1]]
  expect_equal(split_by_panel(points)[2:3], list(c(40, 100, 0), c(100, 100, 100)))
  expect_identical(
    levels(plot$data$measure)[2:3], c("One contact (% of windows)", "{all} (% of windows)")
  )
  expect_message(autoplot(hourly_counts, signatures = "111"), "has no rows for")
  expect_error(autoplot(hourly_counts, signatures = "12"), class = "hetn_error_signature")
  expect_error(autoplot(hourly_counts, signatures = 1), class = "hetn_error_argument")
})

test_that("`n` or `type` selects the abundance plot, and type = 'time' requires a time column", {
  skip_slow_test_on_cran()
  expect_equal(get_layer_data(autoplot(hourly_counts, n = 1))[[1]]$xmax, c(3, 2, 3))
  expect_equal(get_layer_data(autoplot(hourly_counts, type = "abundance"))[[1]]$xmax, c(3, 2, 2, 3))
  expect_error(autoplot(hetn_count(h), type = "time"), class = "hetn_error_argument")
})

test_that("periods and timetable labels are mapped to the x axis", {
  layers <- get_layer_data(autoplot(hetn_count(h, k = 0, periods = "1 hour")))
  expect_equal(split_by_panel(layers[[1]], "x")[[1]], c(0, 1, 5))
  expect_equal(split_by_panel(layers[[2]], "x")[[1]], 0:1)
  timetable <- data.frame(start = c(0, 3600), end = c(3600, 7200), lesson = c("sums", "art"))
  for (by in list(NULL, "lesson")) {
    plot <- autoplot(hetn_count(h, k = 0, by = by, periods = timetable))
    expect_equal(split_by_panel(get_layer_data(plot)[[1]]), list(c(60, 0), c(5, 2)))
    expect_match(plot$labels$caption, "outside\\sthe\\stimetable")
  }
})

test_that("roles are mapped to colours and days to panels, and the totals include every window", {
  ward <- temporal_hypergraph(sim_ward, 150)
  counts <- with_no_messages(hetn_count(ward, by = c("role", "day", "hour")))
  points <- get_layer_data(autoplot(counts))[[1]]
  day_count <- length(unique(counts$day))
  expect_identical(nlevels(points$PANEL), 2L * day_count)
  totals <- points[as.integer(points$PANEL) > day_count, ]
  expect_equal(
    as.vector(tapply(totals$y, totals$colour, sum)[get_class_colours(4)]),
    as.vector(tapply(counts$count, counts$role, sum))
  )
})

test_that("times of dated and undated datasets become offsets from each dataset's first day", {
  dataset <- c("a", "a", "b", "b")
  times <- c("2024-03-04 08:00:00", "2024-03-05", "90000", "93600")
  expect_equal(align_dataset_times(times, dataset) / 3600, c(8, 24, 1, 2))
  days <- c("2024-03-04", "2024-03-06", "7", "8")
  expect_identical(align_dataset_times(days, dataset), c(0L, 2L, 0L, 1L))
})
