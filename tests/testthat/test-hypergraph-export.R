edge_case_ids <- c("007", "7", "a b", "x,\"y\"", "Jos\u00e9", "#1", "NA")

examples <- withr::with_seed(1, {
  rows <- draw_random_contacts(7, 12, 150)
  rows$from <- edge_case_ids[match(rows$from, letters)]
  rows$to <- edge_case_ids[match(rows$to, letters)]
  rows$time <- as.POSIXct("2024-03-31 01:59:00", "Europe/Paris") + rows$time + 0.1
  roster <- data.frame(id = c(edge_case_ids, "idle"), role = c("PC*", NA, "a-b", rep("nurse", 5)))
  groups <- tibble::tibble(
    t = rows$time[1:40], who = replicate(40, sample(edge_case_ids, sample(2:4, 1)), FALSE)
  )
  with_no_messages(list(
    pairs = as_contacts(rows, nodes = roster),
    spells = as_contacts(cbind(rows[1:40, ], duration = 0:39), nodes = roster),
    groups = as_contacts(groups, nodes = roster)
  ))
})

expect_same_counts <- function(contacts, h, width = 10) {
  rebuilt <- temporal_hypergraph(contacts, width, step = 0)
  expect_identical(
    strip_attributes(hetn_count(rebuilt, by = "node")), strip_attributes(hetn_count(h, by = "node"))
  )
  expect_true(identical(rebuilt$nodes, h$nodes))
}

test_that("contacts round-trip through text and HIF files", {
  skip_slow_test_on_cran()
  skip_if_not_installed("jsonlite")
  roster <- withr::local_tempfile()
  for (contacts in examples) {
    for (extension in c(".txt", ".csv.gz", ".json")) {
      file <- withr::local_tempfile(fileext = extension)
      write_contacts(contacts, file, nodes = roster)
      read_arguments <- if (extension != ".json") list(nodes = roster, tz = "Europe/Paris")
      restored <- with_no_messages(do.call(read_contacts, c(list(file), read_arguments)))
      expect_identical(build_width_10(restored), build_width_10(contacts))
      h <- build_width_10(contacts, triads = "simultaneous")
      with_no_messages(write_contacts(h, file))
      expect_same_counts(with_no_messages(read_contacts(file, nodes = roster)), h)
    }
  }
  expect_error(write_contacts(sim_ward, file.path(tempfile(), "x")), class = "hetn_error_file")
  incomplete_groups <- examples$groups[-anyDuplicated(examples$groups$gathering), ]
  expect_error(write_contacts(incomplete_groups, tempfile(), "hif"), "missing pairs")
})

test_that("HIF has only the keys and types that its schema allows", {
  skip_if_not_installed("jsonlite")
  file <- withr::local_tempfile(fileext = ".json")
  write_contacts(examples$groups, file)
  json <- jsonlite::read_json(file)
  expect_named(json, c("network-type", "metadata", "incidences", "nodes", "edges"))
  expect_identical(json[["network-type"]], "undirected")
  get_field_types <- function(items) unique(lapply(items, vapply, typeof, ""))
  expect_identical(get_field_types(json$incidences), list(c(edge = "integer", node = "character")))
  expect_identical(get_field_types(json$nodes), list(c(node = "character", attrs = "list")))
  expect_identical(get_field_types(json$edges), list(c(edge = "integer", attrs = "list")))
  expect_true(
    all(vapply(c(json$nodes, json$edges), function(item) !is.null(names(item$attrs)), NA))
  )
})

test_that("hetn_groups() lists igraph's triangles and all other links, for any thread count", {
  h <- build_width_10(withr::with_seed(1, {
    draw_random_contacts(person_count = 26, snapshot_count = 1000, row_count = 1e5)
  }))
  format_members <- function(members) paste(sort(members), collapse = " ")
  groups <- withr::with_options(list(hetn.threads = 2), hetn_groups(h))
  graphs <- as_igraph(h, "snapshots")
  for (snapshot_name in names(graphs)[c(1, 500, 1000)]) {
    graph <- graphs[[snapshot_name]]
    cliques <- c(igraph::cliques(graph, 3, 3), igraph::max_cliques(graph, 2, 2))
    rows <- groups[groups$snapshot == snapshot_name, ]
    expect_identical(
      sort(as.vector(tapply(rows$member, rows$group, format_members))),
      sort(vapply(cliques, function(clique) format_members(names(clique)), ""))
    )
  }
  runs <- rle(groups$group)
  expect_identical(runs$values, seq_along(runs$values))
  expect_identical(groups$size, rep(runs$lengths, runs$lengths))
  expect_identical(withr::with_options(list(hetn.threads = 1), hetn_groups(h)), groups)
})

test_that("counts are unchanged by a round trip through tables and igraph objects", {
  h <- build_width_10(examples$pairs)
  grouped <- build_width_10(examples$groups)
  import_contacts <- function(x, ...) with_no_messages(as_contacts(x, ...))
  expect_same_counts(import_contacts(hetn_links(h), nodes = h$nodes), h)
  expect_same_counts(import_contacts(hetn_groups(h), nodes = h$nodes), h)
  expect_same_counts(import_contacts(hetn_groups(grouped), nodes = h$nodes), grouped)
  expect_same_counts(import_contacts(as_igraph(h, "timed")), h)
  expect_same_counts(import_contacts(as_igraph(h, "snapshots")), h)
  expect_message(as_igraph(grouped, "timed"), "loses the triads of.*given")
  weights <- as.matrix(as_igraph(h)[edge_case_ids, edge_case_ids])
  rows <- transform(strip_attributes(examples$pairs), time = round(as.double(time)))
  snapshots <- build_oracle_snapshots(rows)
  expect_equal(weights, Reduce(`+`, snapshots)[edge_case_ids, edge_case_ids])
})

test_that("networkDynamic objects have each snapshot's links, and round-trip to the same counts", {
  skip_if_not_installed("networkDynamic")
  h <- build_width_10(examples$pairs)
  network <- as_network_dynamic(h, steps = TRUE)
  edge_counts <- vapply(1:12, function(step) {
    networkDynamic::network.edgecount.active(network, at = step)
  }, 0)
  expect_equal(edge_counts, tabulate(hetn_links(h)$snapshot))
  checks <- networkDynamic::network.dynamic.check(network, verbose = FALSE)
  expect_true(all(unlist(checks)))
  expect_same_counts(with_no_messages(as_contacts(network)), h, 1)
  expect_same_counts(with_no_messages(as_contacts(as_network_dynamic(h))), h)
})

test_that("node attributes are preserved by base R and dplyr operations", {
  skip_if_not_installed("dplyr")
  `%>%` <- dplyr::`%>%`
  by_sender <- dplyr::group_by(sim_ward, from)
  edited <- list(
    sim_ward[1:900, ], subset(sim_ward, from != "N01"), transform(sim_ward, time = time + 1),
    merge(sim_ward, data.frame(from = "N01", x = 1)),
    sim_ward %>% dplyr::mutate(group = 1, t = 2) %>% dplyr::arrange(to),
    sim_ward %>% dplyr::select(to, from, time) %>% dplyr::distinct(),
    sim_ward %>% dplyr::left_join(data.frame(from = "N01", x = 1), by = "from"),
    dplyr::left_join(by_sender, data.frame(from = "N01", x = 1), by = "from"),
    dplyr::bind_rows(by_sender, by_sender), dplyr::rename(sim_ward, t = time),
    cbind(sim_ward, z = 1),
    by_sender %>% dplyr::filter(dplyr::n() > 9) %>% dplyr::ungroup(),
    by_sender %>% dplyr::mutate(n = 1) %>% dplyr::select(-n) %>% dplyr::slice(1)
  )
  for (contacts in edited) expect_identical(node_attributes(contacts), node_attributes(sim_ward))
  days <- list(
    read_text("0 a b NUR PAT"), read_text("90000 b c PAT MED"), read_text("99000 d c ADM MED")
  )
  for (joined in list(do.call(rbind, days), dplyr::bind_rows(days), as_contacts(days))) {
    expect_identical(node_attributes(joined)$role, c("NUR", "PAT", "MED", "ADM"))
    expect_identical(joined$from, c("a", "b", "d"))
  }
  h <- temporal_hypergraph(sim_ward, 150)
  top_counts <- hetn_count(h, by = "node") |> dplyr::group_by(node) |> dplyr::slice_head(n = 5)
  expect_identical(hetn_mds(dplyr::ungroup(top_counts))$role, h$nodes$role)
  expect_identical(nrow(dplyr::summarise(top_counts, n = sum(count))), 36L)
  mixed <- dplyr::bind_rows(
    a = hetn_count(h), b = hetn_count(h, windows = "anchored"), .id = "rule"
  )
  expect_error(hetn_dist(mixed), "windows", class = "hetn_error_incomparable")
})
