# The addresses of the atomic vectors in `object`. `with_attributes` includes hetn's metadata.
list_addresses <- function(object, with_attributes = TRUE) {
  if (is.environment(object) || is.function(object) || length(object) == 0) return(character())
  address <- if (is.atomic(object)) rlang::obj_address(object)
  children <- if (is.list(object)) unclass(object)
  if (with_attributes) children <- c(children, attributes(object)[c("hetn", "hetn_contacts")])
  c(address, unlist(lapply(children, list_addresses, with_attributes), use.names = FALSE))
}

test_that("no table shares a vector with an input, a constant, another result or itself", {
  withr::local_seed(1)
  table <- data.table::as.data.table(strip_attributes(sim_ward))
  table$rssi <- seq_len(nrow(table)) + 0
  roster <- data.table::as.data.table(node_attributes(sim_ward))
  roster$age <- seq_len(nrow(roster)) + 0
  presence <- data.table::data.table(id = roster$node, from = NA, to = NA)
  timetable <- data.frame(start = "08:00", end = "12:00", shift = factor("am"))
  contacts <- with_no_messages(as_contacts(table, nodes = roster, keep = "rssi"))
  h <- temporal_hypergraph(contacts, 600, presence = presence)
  counts <- hetn_count(h, by = "node")
  distances <- hetn_dist(counts)
  ordination <- hetn_mds(distances)
  generator <- hetn_generator(h)
  outbreak <- simulate_outbreak(h, 1, 0.1, runs = 5)
  objects <- with_no_messages(list(
    table, roster, presence, timetable, contacts, h, counts, distances, ordination, generator,
    outbreak, as_contacts(contacts), as.data.frame(contacts), as_tibble(contacts),
    as_contacts(h), node_attributes(h), node_attributes(contacts), hetn_links(h, "role"),
    hetn_links(h), hetn_groups(h), hetn_windows(h), hetn_count(h, periods = timetable),
    hetn_count(h, parts = TRUE), hetn_motifs(h, shuffles = 2, decoys = 1), hetn_people(h),
    hetn_mixing(h, "role"), hetn_drift(h, resamples = 1), hetn_region(ordination),
    hetn_compare(h, "role", permutations = 9), hetn_shuffle(h, "roles")$nodes,
    hetn_shuffle(h)$nodes, simulate(generator, 2), summary(outbreak, "role"),
    summarise_pairs(h), subsample_people(h, 0.8)$nodes,
    signature_features(counts), signature_features(counts$signature), signature_table("111"),
    hetn_fidelity(h, contacts), hetn_data(), summary(contacts)$gaps,
    simulate_outbreak(h, 1, 0.1, runs = 5, scenarios = list(half = list(transmission = 0.5))),
    hetn_sweep(contacts, 600, shuffles = 2, decoys = 1), igraph::vertex_attr(as_igraph(h))
  ))
  list_column_addresses <- function(object) {
    if (is.data.frame(object)) return(list_addresses(object, with_attributes = FALSE))
    if (is.list(object)) unlist(lapply(unclass(object), list_column_addresses), use.names = FALSE)
  }
  addresses <- c(list_addresses(objects), list_addresses(as.list(asNamespace("hetn"))))
  shared_addresses <- addresses[duplicated(addresses)]
  has_shared_column <- vapply(objects, function(object) {
    any(list_column_addresses(object) %in% shared_addresses)
  }, NA)
  expect_identical(which(has_shared_column), integer())
})

test_that("sorting or editing a source by reference leaves a hypergraph unchanged", {
  table <- data.table::as.data.table(strip_attributes(sim_ward))
  roster <- data.table::as.data.table(node_attributes(sim_ward))
  contacts <- as_contacts(table, nodes = roster)
  expected <- hetn_mixing(temporal_hypergraph(sim_ward, 150), "role")
  data.table::setorderv(table, "to")
  data.table::set(roster, 1L, "role", "visitor")
  expect_identical(hetn_mixing(temporal_hypergraph(contacts, 150), "role"), expected)
})

test_that("the rows of `nodes` are matched by id", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  h <- temporal_hypergraph(sim_ward, 600)
  ages <- data.frame(node = rev(h$nodes$node), age = 1:36)
  h$nodes$age <- 36:1
  run_analyses <- function(h) {
    withr::with_seed(1, list(
      hetn_people(h), hetn_count(h, by = "role"), hetn_links(h, "age"), hetn_windows(h),
      hetn_groups(h), hetn_mixing(h, "role"), hetn_drift(h), hetn_compare(h, "role"),
      hetn_shuffle(h, "roles"), as_contacts(h), igraph::as_data_frame(as_igraph(h), "both"),
      simulate_outbreak(h, 1, 0.1, susceptibility = "age", runs = 5), hetn_generator(h),
      hetn_motifs(h, labels = "role", shuffles = 5, decoys = 1), node_attributes(h)
    ))
  }
  expected <- run_analyses(h)
  merged <- merge(h$nodes[1:2], ages)[sample(36), c("role", "age", "node")]
  keyed <- data.table::setkeyv(data.table::as.data.table(h$nodes), "age")
  for (nodes in list(merged, keyed)) {
    expect_identical(run_analyses(replace(h, "nodes", list(nodes))), expected)
  }
  invalid_tables <- list(
    h$nodes[-1, ], h$nodes[c(1:36, 1), ], transform(h$nodes, node = tolower(node))
  )
  for (nodes in invalid_tables) {
    expect_error(hetn_people(replace(h, "nodes", list(nodes))), class = "hetn_error_roster")
  }
})

test_that("a hypergraph saved without its ids rejects reordered nodes", {
  h <- readRDS(test_path("fixtures", "format-2-objects.rds"))$ward
  h$nodes <- h$nodes[rev(seq_len(nrow(h$nodes))), ]
  expect_error(hetn_people(h), "without reordering its rows", class = "hetn_error_roster")
})

test_that("results can be read and saved after the package is unloaded", {
  skip_slow_test_on_cran()
  skip_if_not_installed("pkgload")
  results <- run_in_subprocess(function() {
    h <- hetn::temporal_hypergraph(hetn::sim_ward, 150)
    counts <- hetn::hetn_count(h)
    discarded <- hetn::hetn_windows(h)
    pkgload::unload("hetn")
    rm(discarded)
    gc()
    saveRDS(counts, file <- tempfile())
    list(
      printed = utils::capture.output(print(counts)), first = counts[1:3, ]$signature,
      saved = readRDS(file)$signature, reloaded = hetn::hetn_count(h)$signature,
      words = hetn::signature_words(counts)
    )
  })
  expected <- hetn_count(temporal_hypergraph(sim_ward, 150))
  expect_identical(results$saved, expected$signature)
  expect_identical(results$reloaded, expected$signature)
  expect_identical(results$first, expected$signature[1:3])
  expect_identical(results$words, signature_words(expected))
  expect_match(results$printed, expected$signature[1], all = FALSE)
})

test_that("a one-row table does not alias R's shared TRUE constant", {
  constant <- is.null(NULL)
  column <- new_table(list(is_triad = constant))$is_triad
  expect_identical(column, TRUE)
  expect_false(rlang::obj_address(column) == rlang::obj_address(constant))
})
