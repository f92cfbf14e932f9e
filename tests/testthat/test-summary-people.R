# Sensor readings at 10 s intervals on three days, with a row per pair and reading.
draw_three_day_contacts <- function(node_count = 7, row_count = 500) {
  rows <- draw_random_contacts(node_count, 40, row_count)
  rows$time <- rows$time %/% 10 * 10 + 3400 + 86400 * sample(0:2, row_count, replace = TRUE)
  unique(make_contacts(rows$time, pmin(rows$from, rows$to), pmax(rows$from, rows$to)))
}

# The oracle for one row of hetn_people(). `is_in_period` selects snapshots by their start, and
# `get_interval` maps a time to the interval that `turnover` uses.
compute_expected_statistics <- function(contacts, ego, width, is_in_period = function(time) TRUE,
                                        get_interval = function(time) time %/% 86400) {
  contacts$start <- contacts$time %/% width * width
  ego_rows <- contacts[contacts$from == ego | contacts$to == ego, ]
  ego_rows$partner <- ifelse(ego_rows$from == ego, ego_rows$to, ego_rows$from)
  all_links <- unique(ego_rows[c("start", "partner")])
  ego_rows <- ego_rows[is_in_period(ego_rows$start), ]
  links <- unique(ego_rows[c("start", "partner")])
  has_link <- function(table, start, partner) {
    paste(start, partner) %in% paste(table$start, table$partner)
  }
  count_triads <- function(start, partner) {
    neighbours <- links$partner[links$start == start]
    pairs <- paste(contacts$from, contacts$to)[contacts$start == start]
    sum(paste(pmin(neighbours, partner), pmax(neighbours, partner)) %in% pairs)
  }
  triad_counts <- mapply(count_triads, links$start, links$partner)
  spell_count <- sum(!has_link(links, links$start - width, links$partner))
  partner_count <- length(unique(ego_rows$partner))
  partner_sets <- lapply(split(all_links$partner, get_interval(all_links$start)), unique)
  compared_intervals <- setdiff(which(names(partner_sets) %in% get_interval(links$start)), 1)
  is_new_partner <- unlist(lapply(compared_intervals, function(index) {
    !partner_sets[[index]] %in% partner_sets[[index - 1]]
  }))
  c(
    partners = partner_count, seconds = 10 * nrow(ego_rows), links = nrow(links),
    concurrency = mean(table(links$start)), spells = spell_count,
    spell_seconds = 10 * nrow(ego_rows) / spell_count, spell_snapshots = nrow(links) / spell_count,
    spells_per_partner = spell_count / partner_count, triads = sum(triad_counts) / 2,
    triads_per_link = mean(triad_counts) / 2, group_link_share = mean(triad_counts > 0),
    group_share = mean(has_link(links[triad_counts > 0, ], ego_rows$start, ego_rows$partner)),
    persistence = mean(has_link(all_links, links$start - width, links$partner)),
    turnover = if (length(is_new_partner) > 0) mean(is_new_partner) else NA
  )
}

expect_statistics <- function(people, compute_expected_row) {
  expected <- do.call(rbind, lapply(seq_len(nrow(people)), compute_expected_row))
  expect_equal(as.matrix(strip_attributes(people)[colnames(expected)]), expected)
}

test_that("node statistics match the oracle", {
  withr::local_seed(1)
  for (width in c(10, 40)) {
    contacts <- draw_three_day_contacts(12)
    people <- hetn_people(temporal_hypergraph(contacts, width, origin = 0, step = 10))
    expect_identical(people$node, letters[1:12])
    expect_statistics(people, function(row) {
      compute_expected_statistics(contacts, people$node[row], width)
    })
  }
})

test_that("statistics by period match the oracle, and sum to the overall totals", {
  withr::local_seed(2)
  contacts <- draw_three_day_contacts()
  h <- temporal_hypergraph(contacts, 40, origin = 0, step = 10)
  expect_period_statistics <- function(people, column, get_period, period_seconds) {
    active <- people[people$links > 0, ]
    expect_statistics(active, function(row) {
      is_in_period <- function(time) get_period(time) == active[[column]][row]
      get_interval <- function(time) time %/% period_seconds
      compute_expected_statistics(contacts, active$node[row], 40, is_in_period, get_interval)
    })
    additive_columns <- c("hours", "seconds", "links", "snapshots", "triads")
    expect_equal(
      rowsum(strip_attributes(people)[additive_columns], people$node),
      strip_attributes(hetn_people(h))[additive_columns],
      ignore_attr = TRUE
    )
  }
  expect_period_statistics(hetn_people(h, "day"), "day", function(time) time %/% 86400, 86400)
  expect_period_statistics(
    with_no_messages(hetn_people(h, "hour")), "hour", function(time) time %/% 3600 %% 24, 3600
  )
  expect_period_statistics(
    hetn_people(h, periods = "2 min"), "period", function(time) time %/% 120 * 120, 120
  )
})

test_that("timetable periods with equal labels are pooled, and uncovered time has the label NA", {
  h <- temporal_hypergraph(make_contacts(seq(0, 590, 10), "a", "b"), 10)
  timetable <- data.frame(
    start = c(0, 100, 200), end = c(100, 200, 500), activity = c("lesson", "break", "lesson")
  )
  node_rows <- hetn_people(h, "activity", timetable)[1:3, ]
  expect_identical(as.character(node_rows$activity), c("lesson", "break", NA))
  expect_equal(node_rows$seconds, c(400, 100, 100))
  expect_equal(node_rows$hours * 3600, node_rows$seconds)
  expect_equal(node_rows$spells, c(2, 1, 1))
})

test_that("inferred presence intervals exclude nights, for both values of `slots`", {
  times <- seq(8 * 3600, 19.5 * 3600, 1800)
  contacts <- make_contacts(c(times, times + 86400), "a", "b")
  for (slots in c("grid", "event")) {
    people <- hetn_people(temporal_hypergraph(contacts, 1800, slots))
    expect_equal(people$hours, c(24, 24))
    expect_equal(people$spells, c(2, 2))
    expect_identical(people$stays, c("inferred", "inferred"))
  }
})

test_that("`presence` determines `hours`, including in periods without contacts", {
  presence <- data.frame(id = c("a", "b"), from = 0, to = c(3 * 86400, 3600))
  contacts <- make_contacts(c(0, 3 * 86400 - 10), "a", c("b", "c"))
  presence[3, ] <- list("c", 2.5 * 86400, 3 * 86400)
  h <- temporal_hypergraph(contacts, 10, presence = presence)
  expect_equal(hetn_people(h)$hours, c(72, 1, 12))
  by_day <- hetn_people(h, "day")
  expect_equal(strip_attributes(by_day)[c("node", "day", "hours", "stays", "seconds")], data.frame(
    node = c("a", "a", "a", "b", "c"), day = c(0, 1, 2, 0, 2), hours = c(24, 24, 24, 1, 12),
    stays = "stated", seconds = c(10, 0, 10, 10, 10)
  ))
  expect_equal(by_day$turnover, c(NA, NA, 1, NA, NA))
})

test_that("isolated nodes have a row, and conflicting attribute names get a prefix", {
  nodes <- data.frame(id = c("a", "b", "z"), partners = c("x", "y", "z"))
  contacts <- with_no_messages(as_contacts(make_contacts(c(0, 10), "a", "b"), nodes = nodes))
  people <- hetn_people(temporal_hypergraph(contacts, 10))
  expect_identical(people$node_partners, nodes$partners)
  expect_identical(people$partners, c(1L, 1L, 0L))
  expect_identical(people$seconds, c(20, 20, 0))
  expect_identical(c(people$hours[3], people$concurrency[3]), c(NA_real_, NA_real_))
})

test_that("if contact time is unknown, only the statistics that use it are NA", {
  contacts <- make_contacts(c(0, 3, 4, 17), c("a", "a", "b", "a"), c("b", "c", "c", "b"))
  people <- hetn_people(build_width_10(contacts))
  expect_true(all(is.na(people[c("seconds", "spell_seconds", "group_share")])))
  expect_equal(people$spell_snapshots, c(1.5, 1.5, 1))
  expect_equal(people$group_link_share, c(2 / 3, 2 / 3, 1))
})

test_that("`group_share` uses the hypergraph's triad type", {
  contacts <- make_contacts(c(0, 0, 0, 40, 50, 60), c("a", "a", "b"), c("b", "c", "c"))
  get_group_share <- function(...) {
    hetn_people(temporal_hypergraph(..., width = 40, step = 10))$group_share
  }
  expect_equal(get_group_share(contacts), rep(1, 3))
  expect_equal(get_group_share(contacts, triads = "simultaneous"), rep(0.5, 3))
  groups <- data.frame(
    time = rep(c(0, 40), c(3, 6)), group = rep(1:4, c(3, 2, 2, 2)),
    member = c("a", "b", "c", "a", "b", "a", "c", "b", "c")
  )
  expect_equal(get_group_share(with_no_messages(as_contacts(groups))), rep(0.5, 3))
})

test_that("a link's triad count equals the number of common neighbours of its endpoints", {
  withr::local_seed(3)
  adjacency_matrices <- lapply(c(0.02, 0.5, 1, 0.1), function(density) {
    upper <- upper.tri(diag(200)) & stats::runif(200^2) < density
    upper | t(upper)
  })
  contacts <- do.call(rbind, Map(function(adjacency, time) {
    pairs <- which(adjacency & upper.tri(adjacency), arr.ind = TRUE)
    make_contacts(time, pairs[, 1], pairs[, 2])
  }, adjacency_matrices, 10 * 0:3))
  h <- build_width_10(contacts)
  links <- hetn_links(h)
  common_neighbours <- simplify2array(lapply(adjacency_matrices, crossprod))
  expected <- common_neighbours[cbind(as.integer(links$from), as.integer(links$to), links$snapshot)]
  expect_equal(count_triads_per_link(h, 1), expected)
  expect_identical(is_link_in_triad(h, 2), expected > 0)
})

test_that("results for a list of hypergraphs are stacked", {
  hypergraphs <- temporal_hypergraph(list(ward = sim_ward, school = sim_school), 150)
  people <- hetn_people(hypergraphs)
  expect_identical(rle(people$dataset)$values, c("ward", "school"))
  expect_identical(
    people$seconds[people$dataset == "school"], hetn_people(hypergraphs$school)$seconds
  )
})

test_that("`partners` and `seconds` for the hospital equal sums over its input rows", {
  contacts <- read_hospital_contacts()
  people <- hetn_people(temporal_hypergraph(contacts, 300))
  partners <- split(c(contacts$to, contacts$from), c(contacts$from, contacts$to))[people$node]
  expect_equal(people$seconds, 20 * unname(lengths(partners)))
  expect_equal(people$partners, unname(lengths(lapply(partners, unique))))
  # 150 s is not a multiple of the 20 s step, and a link's time is capped at the snapshot width.
  capped_seconds <- hetn_people(temporal_hypergraph(contacts, 150))$seconds
  expect_equal(capped_seconds, people$seconds, tolerance = 1e-3)
})

test_that("a node attribute in `by` is an error, since rows are always people", {
  h <- temporal_hypergraph(sim_ward, 150)
  expect_error(hetn_people(h, c("role", "day")), "attribute.*role", class = "hetn_error_argument")
})
