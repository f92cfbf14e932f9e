get_snapshots <- function(h, node = "a") {
  windows <- hetn_windows(h, k = 0)
  windows$snapshot[windows$node == node]
}

test_that("grid snapshots are half-open and include empty bins", {
  contacts <- make_contacts(c(5, 14, 15, 47), "a", "b")
  expect_identical(get_snapshots(build_width_10(contacts)), c(1L, 2L, 5L))
  expect_identical(get_snapshots(build_width_10(contacts, origin = -10)), c(2L, 3L, 6L))
  expect_identical(unique(hetn_windows(build_width_10(contacts), k = 0)$time), c(5, 15, 45))
})

test_that("event snapshots start at the first uncovered contact", {
  h <- build_width_10(make_contacts(c(5, 14, 17, 26, 27, 99), "a", "b"), slots = "event")
  expect_identical(get_snapshots(h), 1:4)
  expect_identical(unique(hetn_windows(h, k = 0)$time), c(5, 17, 27, 99))
  expect_identical(unique(hetn_windows(h)$time), c(5, 17))
})

test_that("decimal times on a boundary fall in the snapshot that starts there", {
  for (start in c(0, 0.7, 1700000000.1)) {
    contacts <- make_contacts(as.numeric(sprintf("%.1f", start + (0:299) / 10)), "a", "b")
    expect_identical(get_snapshots(temporal_hypergraph(contacts, 0.1)), 1:300)
    expect_identical(get_snapshots(temporal_hypergraph(contacts, 0.1, "event")), 1:300)
  }
  expect_identical(get_snapshots(build_width_10(make_contacts(2^52 + c(0, 9, 19), "a", "b"))), 1:2)
})

test_that("a contact with a duration is in every snapshot that it overlaps", {
  spells <- cbind(make_contacts(c(0, 45, 70, 100), "a", "b"), end = c(20, 61, 70, 110))
  expect_identical(get_snapshots(build_width_10(spells)), c(1L, 2L, 5L, 6L, 7L, 8L, 11L))
  starts <- hetn_windows(build_width_10(spells, slots = "event"), k = 0)$time
  expect_identical(unique(starts), c(0, 10, 45, 55, 70, 100))
  withr::local_seed(1)
  for (trial in 1:20) {
    spells <- draw_random_contacts(6, 12, 30)
    spells$duration <- sample(0:40, 30, replace = TRUE)
    instants <- spells[rep(1:30, pmax(spells$duration, 1)), 1:3]
    instants$time <- instants$time + sequence(pmax(spells$duration, 1)) - 1
    for (triads in c("closed", "simultaneous")) {
      for (slots in c("grid", "event")) {
        expect_identical(
          temporal_hypergraph(spells, 10, slots, triads = triads, step = 1),
          temporal_hypergraph(instants, 10, slots, triads = triads, step = 1)
        )
      }
    }
  }
})

test_that("print() reports the numbers of people, snapshots, links and triads", {
  withr::local_seed(2)
  contacts <- draw_random_contacts(12, 5, 200)
  snapshots <- build_oracle_snapshots(contacts)
  graphs <- lapply(snapshots, igraph::graph_from_adjacency_matrix, "undirected")
  expect_output(print(build_width_10(contacts)), sprintf(
    "12 people, 5 snapshots of 10 s, %d links, %d triads",
    sum(vapply(graphs, igraph::ecount, 0)), length(unlist(lapply(graphs, igraph::triangles))) / 3
  ))
})

test_that("`width` accepts a number, a difftime or a string", {
  expected <- temporal_hypergraph(sim_ward, 150)
  for (width in list(150L, "2.5 min", "150s", "2.5 Minutes", as.difftime(2.5, units = "mins"))) {
    expect_identical(temporal_hypergraph(sim_ward, width), expected)
  }
  for (width in list(0, -1, NA, Inf, "soon", "0 min", c(1, 2), NULL)) {
    expect_error(temporal_hypergraph(sim_ward, width), "`width`", class = "hetn_error_width")
  }
  expect_error(temporal_hypergraph(sim_ward), "`width`", class = "hetn_error_width")
})

test_that("a `width` below a stated or reliably inferred time step is an error", {
  scans <- make_contacts(c(300 * 1:60, 777), "a", "b")
  expect_error(temporal_hypergraph(scans, 150), "step of 300 s", class = "hetn_error_width")
  expect_identical(temporal_hypergraph(scans, 300)$core$length, 60)
  expect_identical(temporal_hypergraph(scans, 150, step = 0)$core$length, 119)
  expect_identical(temporal_hypergraph(scans[1:5, ], 150)$core$length, 9)
  expect_error(temporal_hypergraph(scans[1:5, ], 150, step = "5 min"), class = "hetn_error_width")
  sparse <- make_contacts(300 * cumsum(1:60), "a", "b")
  expect_identical(length(get_snapshots(temporal_hypergraph(sparse, 150))), 60L)
})

test_that("`origin` accepts a date, and must not be after the first contact", {
  h <- temporal_hypergraph(sim_ward, "1 day", origin = "2024-03-04")
  expect_identical(format(unique(hetn_windows(h, k = 0)$time), "%d %H"), paste0("0", 4:7, " 00"))
  contact <- make_contacts(5, "a", "b")
  expect_error(build_width_10(contact, origin = 6), "`origin`", class = "hetn_error_argument")
  expect_error(
    build_width_10(contact, "event", origin = 0), "`origin`", class = "hetn_error_argument"
  )
})

test_that("empty bins before an outlier timestamp 1,000 years later use no memory", {
  withr::local_seed(3)
  contacts <- rbind(make_contacts(0:4, "a", "b"), make_contacts(31557600000, "a", "b"))
  h <- temporal_hypergraph(contacts, 1)
  expect_lt(utils::object.size(h), 10000)
  expect_identical(max(hetn_windows(h)$snapshot), 31557599999)
  expect_identical(
    get_named_counts(hetn_count(h)), c("001" = 2L, "100" = 2L, "110" = 2L, "111" = 6L)
  )
  expect_identical(hetn_motifs(h, null = "snapshots")$null_mean, 0)
  expect_identical(sort(unique(hetn_count(h, by = "day")$day)), c(0L, 365249L))
})

test_that("a hypergraph round-trips through serialisation, and corruption is detected", {
  skip_slow_test_on_cran()
  h <- temporal_hypergraph(sim_ward, 600, triads = "simultaneous")
  expect_identical(hetn_count(unserialize(serialize(h, NULL))), hetn_count(h))
  mutations <- list(
    function(field) NULL, function(field) field[-1], function(field) rep(NA, length(field)),
    function(field) list("x")
  )
  numeric_mutations <- list(
    function(field) field + 1L, function(field) replace(field, length(field), -5L)
  )
  core_paths <- lapply(names(h$core), function(name) c("core", name))
  for (path in c(as.list(setdiff(names(h), "study")), core_paths)) {
    for (mutate in c(mutations, if (length(path) > 1) numeric_mutations)) {
      corrupted <- h
      corrupted[[path]] <- mutate(h[[path]])
      expect_error(hetn_count(corrupted), class = "hetn_error_damaged", label = toString(path))
    }
  }
  for (metadata in list(NULL, NA, list(seconds = c(1, 2)), list(stays = list(person = 99L)))) {
    expect_error(hetn_count(replace(h, "study", list(metadata))), class = "hetn_error_damaged")
  }
  h$study$seconds[1] <- -1
  expect_error(simulate_outbreak(h, 1, 1), class = "hetn_error_damaged")
  h$format <- 3L
  expect_error(hetn_count(h), "Update hetn", class = "hetn_error_version")
})

test_that("snapshot counts above the limits are errors", {
  spell <- cbind(make_contacts(0, "a", "b"), end = 1e12)
  expect_error(build_width_10(spell), "snapshots in one contact", class = "hetn_error_limit")
  contacts <- make_contacts(0:1, "a", "b")
  expect_error(temporal_hypergraph(contacts, 1e-300), class = "hetn_error_limit")
})

test_that("instants are simultaneous within a stated step", {
  count_triads <- function(times, ...) {
    contacts <- make_contacts(times, c("a", "b", "a"), c("b", "c", "c"))
    sum(temporal_hypergraph(contacts, 150, triads = "simultaneous", ...)$triads)
  }
  expect_equal(count_triads(c(0, 1, 19), step = 20), 1)
  expect_equal(count_triads(c(0, 1, 20), step = 20), 0)
  expect_equal(count_triads(c(0, 1, 2), step = 0), 0)
  expect_equal(count_triads(c(0, 0, 0.333), step = 1 / 3), 0)
  expect_message(count_triads(sqrt(1:120)), "same timestamp")
})

test_that("event bins narrower than the step give the results of a grid at the step", {
  withr::local_seed(1)
  rows <- draw_random_contacts(6, 30, 600)
  contacts <- transform(rows, time = 300 * time %/% 10)
  narrow <- temporal_hypergraph(contacts, 150, slots = "event", step = 300)
  grid <- temporal_hypergraph(contacts, 300, step = 300)
  expect_identical(strip_attributes(hetn_count(narrow)), strip_attributes(hetn_count(grid)))
  expect_identical(hetn_people(narrow), hetn_people(grid))
  expect_identical(strip_attributes(as_contacts(narrow)), strip_attributes(as_contacts(grid)))
  expect_error(temporal_hypergraph(contacts, 150, step = 300), class = "hetn_error_width")
})
