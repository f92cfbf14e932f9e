test_that("graphs on 5, 6 and 7 vertices have distinct signatures, invariant to relabelling", {
  withr::local_seed(1)
  atlas <- lapply(19:1252, igraph::graph_from_atlas)
  signatures <- get_ego_signatures(atlas)
  vertex_counts <- vapply(atlas, igraph::vcount, 0)
  expect_identical(
    unname(lengths(tapply(signatures, vertex_counts, unique))), array(c(34L, 156L, 1044L))
  )
  expect_identical(get_ego_signatures(atlas), signatures)
  expect_true(all(mapply(igraph::isomorphic, atlas, lapply(signatures, parse_signature_graph))))
})

test_that("signatures of hard graphs decode to isomorphic graphs, invariant to relabelling", {
  withr::local_seed(2)
  graphs <- make_hard_graphs()
  signatures <- get_ego_signatures(graphs)
  expect_false(anyDuplicated(signatures) > 0)
  for (trial in 1:2) expect_identical(get_ego_signatures(graphs), signatures)
  for (name in setdiff(names(graphs), "hub")) {
    decoded_graph <- parse_signature_graph(signatures[[name]])
    expect_true(igraph::isomorphic(decoded_graph, graphs[[name]]), label = name)
  }
  expect_identical(signatures[["hub"]], "1*5000--0*12497500")
  expect_identical(signatures[["clique"]], "1*200--1*19900")
})

test_that("signatures of regular and composite graphs match igraph's isomorphism classes", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  draw_regular <- function(vertex_count, degree) igraph::sample_k_regular(vertex_count, degree)
  draw_nested <- function(depth) {
    if (depth == 0) return(draw_regular(sample(c(4, 6, 8), 1), sample(2:3, 1)))
    subgraphs <- replicate(2, draw_nested(depth - 1), simplify = FALSE)
    igraph::complementer(igraph::disjoint_union(subgraphs[sample(2, 3, replace = TRUE)]))
  }
  graphs <- c(
    replicate(60, draw_regular(8, 3), FALSE), replicate(60, draw_regular(10, 4), FALSE),
    replicate(10, draw_regular(70, 3), FALSE), replicate(40, draw_nested(1), FALSE),
    replicate(6, draw_nested(2), FALSE), replicate(10, igraph::sample_tree(80), FALSE)
  )
  certificates <- vapply(graphs, function(graph) {
    graph <- igraph::permute(graph, igraph::canonical_permutation(graph)$labeling)
    paste(which(as.matrix(igraph::as_adjacency_matrix(graph)) > 0), collapse = " ")
  }, "")
  signatures <- get_ego_signatures(graphs)
  expect_same_classes(signatures, certificates)
  expect_identical(get_ego_signatures(graphs), signatures)
  expect_true(all(mapply(igraph::isomorphic, graphs, lapply(signatures, parse_signature_graph))))
})

test_that("neighbours with equal keys and triads in several snapshots match the oracle", {
  withr::local_seed(4)
  ids <- paste0("v", 1:6)
  signatures <- replicate(150, {
    snapshots <- lapply(c(0, 10, 20), function(time) {
      matching <- sample(ids)
      rbind(make_contacts(time, "ego", ids), make_contacts(time, matching[1:3], matching[4:6]))
    })
    windows <- hetn_windows(build_width_10(do.call(rbind, snapshots)))
    c(windows$signature[windows$node == "ego"])
  })
  expect_same_classes(signatures, compute_minimal_forms(signatures))
})

test_that("a large sparse window encodes long zero runs between its triads", {
  withr::local_seed(5)
  graph <- igraph::make_graph(c(1, 2, 2, 3, 700, 701), n = 900, directed = FALSE)
  signatures <- get_ego_signatures(list(graph, graph))
  expect_identical(signatures[1], signatures[2])
  expect_true(igraph::isomorphic(parse_signature_graph(signatures[1]), graph))
})

test_that("a window with more than 65,535 neighbours is an error", {
  h <- build_width_10(make_contacts(rep(c(0, 10), each = 33000), "hub", seq_len(66000)))
  expect_error(hetn_count(h, k = 1), "65,535 neighbours", class = "hetn_error_limit")
})

test_that("long signatures are correct on both sides of the 8-bit encoding limits", {
  format_run <- function(key, run_length) paste0(key, "*", run_length)
  for (k in c(2, 7, 8)) {
    for (leaf_count in c(13, 14, 21, 22)) {
      # `leaf_count` neighbours occur in the first snapshot only, and one triad in all snapshots.
      contacts <- data.frame(
        time = c(rep(0, leaf_count), rep(0:k, each = 3)),
        from = c(rep("ego", leaf_count), rep(c("ego", "ego", "a"), k + 1)),
        to = c(paste0("p", seq_len(leaf_count)), rep(c("a", "b", "b"), k + 1))
      )
      full_key <- strrep("1", k + 1)
      expected <- paste0(
        format_run(paste0("1", strrep("0", k)), leaf_count), "-", full_key, "-", full_key, "--",
        format_run(strrep("0", k + 1), choose(leaf_count + 2, 2) - 1), "-", full_key
      )
      h <- temporal_hypergraph(as_contacts(contacts), 1)
      counts <- hetn_count(h, k = k, by = "node")
      expect_identical(counts$signature[counts$node == "ego"], expected)
      expect_identical(counts$neighbours[counts$node == "ego"], as.integer(leaf_count + 2))
      motifs <- hetn_motifs(h, k = k, gamma = 1, shuffles = 20, decoys = 0, fdr = 1)
      expect_identical(motifs$null_mean[motifs$signature == expected], 1)
    }
  }
})
