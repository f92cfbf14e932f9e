test_that("window signatures match the brute-force oracle", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  for (trial in 1:60) {
    contacts <- draw_random_contacts(sample(3:6, 1), 9, sample(c(8, 30, 90), 1))
    contacts$time[1:2] <- c(0, 89)
    settings <- list(
      k = sample(0:4, 1), max_order = sample(c(1, 2, 2), 1),
      windows = sample(c("any", "anchored"), 1)
    )
    actual <- do.call(hetn_windows, c(list(build_width_10(contacts)), settings))
    expected <- do.call(list_oracle_windows, c(list(build_oracle_snapshots(contacts)), settings))
    actual$form <- compute_minimal_forms(actual$signature)
    expect_identical(strip_attributes(actual[c("node", "snapshot", "form")]), expected)
    expect_same_classes(actual$signature, actual$form)
    counts <- do.call(hetn_count, c(list(build_width_10(contacts)), settings))
    named_counts <- get_named_counts(counts)
    expect_identical(named_counts, c(table(actual$signature))[names(named_counts)])
    expect_identical(sum(counts$count), nrow(actual))
  }
})

test_that("signatures match the oracle at the maximum `k` of 15", {
  withr::local_seed(2)
  contacts <- draw_random_contacts(5, 22, 150)
  actual <- hetn_windows(build_width_10(contacts), k = 15)
  expected <- list_oracle_windows(build_oracle_snapshots(contacts), 15)
  expect_identical(compute_minimal_forms(actual$signature), expected$form)
})

test_that("counts are invariant to ids, row order, direction, duplicates and time shifts", {
  withr::local_seed(3)
  count_contacts <- function(contacts) strip_attributes(hetn_count(build_width_10(contacts)))
  for (trial in 1:20) {
    contacts <- draw_random_contacts(14, 6, 250)
    new_ids <- stats::setNames(as.character(sample(1e6, 26)), letters)
    transformed <- make_contacts(
      contacts$time - 1234567.25, new_ids[contacts$to], new_ids[contacts$from]
    )
    transformed <- transformed[sample(c(1:250, 1:40)), ]
    expect_identical(count_contacts(transformed), count_contacts(contacts))
  }
})

test_that("the window of the paper's Figure 1 has the expected signature", {
  links <- rbind(
    expand.grid(time = c(0, 10, 20), from = "ego", to = c("A", "B", "D", "E")),
    make_contacts(c(10, 20), "ego", "C"),
    make_contacts(0, "A", "B"),
    make_contacts(c(0, 10, 20), "A", "E"),
    make_contacts(c(10, 20), "B", "C"),
    make_contacts(20, "D", "E")
  )
  windows <- hetn_windows(build_width_10(links))
  # The neighbours are in the order C, A, B, D, E.
  expected <- "011-111-111-111-111--000-011-000-000-100-000-111-000-000-001"
  expect_identical(
    compute_minimal_forms(windows$signature[windows$node == "ego"]), compute_minimal_forms(expected)
  )
})

test_that("runs of eight or more link keys or triad keys are run-length encoded", {
  signatures <- get_ego_signatures(list(
    igraph::make_full_graph(4), igraph::make_full_graph(5), igraph::make_full_graph(40),
    igraph::make_empty_graph(7, FALSE), igraph::make_empty_graph(8, FALSE)
  ))
  expect_identical(signatures, c(
    "1-1-1-1--1-1-1-1-1-1", "1-1-1-1-1--1*10", "1*40--1*780", "1-1-1-1-1-1-1--0*21", "1*8--0*28"
  ))
})

test_that("run-length encoding of signatures uses maximal runs", {
  withr::local_seed(4)
  encode_runs <- function(keys) {
    runs <- rle(keys)
    is_long <- runs$lengths >= 8
    runs$values[is_long] <- paste0(runs$values[is_long], "*", runs$lengths[is_long])
    paste(rep(runs$values, ifelse(is_long, 1, runs$lengths)), collapse = "-")
  }
  for (k in c(0, 2, 9)) {
    counts <- hetn_count(build_width_10(draw_random_contacts(12, 10, 900 / (1 + k / 3))), k = k)
    expected <- vapply(counts$signature, function(signature) {
      window <- parse_window_structure(signature)
      pairs <- window$pairs[lower.tri(window$pairs)]
      pair_keys <- vapply(pairs, function(key) paste(key %/% 2^(k:0) %% 2, collapse = ""), "")
      sections <- Filter(length, list(sort(window$keys), pair_keys))
      paste(vapply(sections, encode_runs, ""), collapse = "--")
    }, "", USE.NAMES = FALSE)
    expect_identical(counts$signature, expected)
  }
})

test_that("counts have the documented columns, sorted by descending count", {
  h <- build_width_10(
    make_contacts(c(0, 10, 20, 20, 20), c("a", "a", "a", "a", "b"), c("b", "b", "b", "c", "c"))
  )
  expect_identical(strip_attributes(hetn_count(h)), data.frame(
    signature = c("001-111--001", "001-001--001"), order = 2L, neighbours = 2L, count = 2:1
  ))
  expect_identical(hetn_count(h, max_order = 1)$signature, c("001-111", "001-001"))
  expect_s3_class(hetn_count(h), "tbl_df")
})

test_that("`by` groups windows by ego and by the day and hour of their start", {
  h <- temporal_hypergraph(sim_ward, 600)
  windows <- hetn_windows(h)
  windows$role <- h$nodes$role[match(windows$node, h$nodes$node)]
  windows$day <- as.Date(windows$time)
  windows$hour <- as.POSIXlt(windows$time)$hour
  for (by in list("node", "role", "day", "hour", c("day", "role"), c("node", "day", "hour"))) {
    counts <- hetn_count(h, by = by)
    expect_named(counts, c(by, "signature", "order", "neighbours", "count"))
    expected <- c(table(do.call(paste, windows[c(by, "signature")])))
    expect_identical(counts$count, unname(expected[do.call(paste, counts[c(by, "signature")])]))
    expect_identical(nrow(counts), length(expected))
    expect_false(is.unsorted(-counts$count))
  }
})

test_that("a window is assigned to the day of its first snapshot, even if that is empty", {
  h <- build_width_10(make_contacts(c(0, 86400, 86430), "a", c("b", "c", "d")))
  counts <- hetn_count(h, by = c("node", "day"))
  node_counts <- counts[counts$node == "c", ]
  days <- stats::setNames(node_counts$day, node_counts$signature)
  expect_identical(days[c("001", "010", "100")], c("001" = 0L, "010" = 0L, "100" = 1L))
})

test_that("nodes with a missing attribute form the group NA", {
  nodes <- data.frame(id = c("a", "b"), role = c("nurse", NA))
  h <- build_width_10(as_contacts(make_contacts(0, "a", "b"), nodes = nodes))
  expect_identical(hetn_count(h, k = 0, by = "role")$role, c("nurse", NA))
})

test_that("errors name the invalid argument", {
  h <- build_width_10(make_contacts(c(0, 10), "a", "b"))
  expect_error(hetn_count(h), "needs 3 snapshots", class = "hetn_error_width")
  expect_error(hetn_count(h, k = 16), "`k`", class = "hetn_error_argument")
  expect_error(hetn_count(h, k = 0.5), "`k`", class = "hetn_error_argument")
  expect_error(hetn_count(h, 1, max_order = 3), "`max_order`", class = "hetn_error_argument")
  expect_error(hetn_count(h, 1, windows = "all"), "`windows`", class = "hetn_error_argument")
  expect_error(hetn_count(h, 1, by = "role"), "`by`", class = "hetn_error_argument")
  expect_error(hetn_count(h, 1, threads = 0), "`threads`", class = "hetn_error_argument")
  expect_error(hetn_count(sim_ward), "temporal_hypergraph", class = "hetn_error_argument")
})
