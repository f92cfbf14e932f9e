build_with_random_roles <- function(contacts, roles) {
  ids <- sort(union(contacts$from, contacts$to))
  nodes <- data.frame(id = ids, role = sample(roles, length(ids), TRUE))
  build_width_10(as_contacts(contacts, nodes = nodes))
}

get_first_labelled_signature <- function(contacts, nodes, k) {
  h <- build_width_10(as_contacts(contacts, nodes = nodes))
  hetn_windows(h, k, labels = "role")$signature[1]
}

test_that("labelled signatures match the brute-force oracle", {
  withr::local_seed(1)
  for (trial in 1:25) {
    contacts <- draw_random_contacts(6, 6, sample(c(20, 80), 1))
    h <- build_with_random_roles(contacts, c("x", "y", "z"))
    k <- sample(0:2, 1)
    actual <- hetn_windows(h, k, labels = "role")
    expected <- list_oracle_windows(
      build_oracle_snapshots(contacts), k, labels = stats::setNames(h$nodes$role, h$nodes$node)
    )
    expect_identical(compute_minimal_forms(actual$signature), expected$form)
    expect_same_classes(actual$signature, expected$form)
  }
})

test_that("labelled isomorphism classes match those of igraph with vertex colours", {
  skip_slow_test_on_cran()
  withr::local_seed(2)
  base_graphs <- list(
    make_cycles(1, 8), make_cycles(2, 4), igraph::make_graph("Cubical"), make_rook_graph(9)
  )
  graphs <- lapply(rep(base_graphs, c(40, 40, 40, 15)), function(graph) {
    vertex_count <- igraph::vcount(graph)
    igraph::set_vertex_attr(graph, "color", value = sample(rep(1:2, c(3, vertex_count - 3))))
  })
  signatures <- vapply(graphs, function(graph) {
    edges <- igraph::as_edgelist(graph)
    ids <- seq_len(igraph::vcount(graph))
    nodes <- data.frame(id = c(0, ids), role = c(1, igraph::V(graph)$color))
    contacts <- make_contacts(0, c(0 * ids, edges[, 1]), c(ids, edges[, 2]))
    get_first_labelled_signature(contacts, nodes, 0)
  }, "")
  certificates <- vapply(graphs, function(graph) {
    colours <- igraph::V(graph)$color
    graph <- igraph::permute(graph, igraph::canonical_permutation(graph, colours)$labeling)
    toString(c(igraph::V(graph)$color, which(as.matrix(graph[]) > 0)))
  }, "")
  expect_same_classes(signatures, certificates)
})

test_that("summing over labels gives the unlabelled counts", {
  h <- temporal_hypergraph(sim_school, 300)
  labelled <- hetn_windows(h, labels = "class")$signature
  unlabelled <- hetn_windows(h)$signature
  expect_identical(nrow(unique(data.frame(labelled, unlabelled))), length(unique(labelled)))
  counts <- hetn_count(h, labels = "class")
  totals <- tapply(counts$count, unlabelled[match(counts$signature, labelled)], sum)
  expected <- get_named_counts(hetn_count(h))
  expect_identical(c(totals)[names(expected)], expected)
})

test_that("labels are escaped, and signatures do not depend on unused labels", {
  contacts <- make_contacts(c(0, 10, 10), "e", c("p", "q", "r"))
  nodes <- data.frame(id = c("e", "p", "q", "r"), role = c("PC*", "a-b", NA, "]\u00e9?%"))
  signature <- get_first_labelled_signature(contacts, nodes, 1)
  expect_identical(signature, "[PC%2A]01[%5D%C3%A9%3F%25]-01[?]-10[a%2Db]--00-00-00")
  extended_nodes <- rbind(nodes, c("s", "!"), c("t", "NA"))
  expect_identical(get_first_labelled_signature(contacts, extended_nodes, 1), signature)
  expect_identical(igraph::V(signature_graph(signature))$label, c("PC*", "]\u00e9?%", NA, "a-b"))
  expect_identical(
    signature_words("[nurse]011[patient]-100[?]--000"),
    paste(
      "nurse with one unlabelled contact in the first snapshot and one patient contact",
      "in the last two snapshots"
    )
  )
  points <- get_layer_data(plot_signatures("[nurse]011[patient]-100[nurse]--000"))[[5]]
  expect_identical(as.vector(table(points$colour, points$shape)), c(3L, 0L, 1L, 2L))
  expect_error(signature_words("[a%00]1[b]"), "label", class = "hetn_error_signature")
  expect_error(
    hetn_count(build_width_10(contacts), 1, labels = "role"), "`labels`",
    class = "hetn_error_argument"
  )
})
