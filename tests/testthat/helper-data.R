write_temp_file <- function(lines, line_ending = "\n", ext = ".txt", frame = parent.frame()) {
  file <- withr::local_tempfile(fileext = ext, .local_envir = frame)
  writeBin(charToRaw(paste0(enc2utf8(lines), line_ending, collapse = "")), file)
  file
}

# Reads contacts from `lines`, suppressing the message about detected columns.
read_text <- function(lines, ...) {
  suppressMessages(read_contacts(write_temp_file(lines), ...), classes = "hetn_message_columns")
}

# Converts `table` to a base data frame without hetn's classes and attributes.
strip_attributes <- function(table) {
  data.frame(lapply(table, identity), check.names = FALSE)
}

make_contacts <- function(time, from, to) {
  data.frame(time = time, from = from, to = to)
}

# The times cover `snapshot_count` snapshots of width 10.
draw_random_contacts <- function(person_count = 6, snapshot_count = 8, row_count = 40) {
  pairs <- replicate(row_count, sample(person_count, 2))
  time <- sample(10 * snapshot_count, row_count, replace = TRUE) - 1
  make_contacts(time, letters[pairs[1, ]], letters[pairs[2, ]])
}

build_width_10 <- function(contacts, ...) {
  temporal_hypergraph(contacts, 10, step = 0, ...)
}

get_named_counts <- function(counts) {
  row_order <- order(counts$signature, method = "radix")
  stats::setNames(counts$count[row_order], counts$signature[row_order])
}

# Contacts in which the neighbourhood of "ego" is `graph`, with randomly permuted ids.
make_ego_contacts <- function(graph, time = 0) {
  ids <- paste0("v", sample(igraph::vcount(graph)))
  edges <- igraph::as_edgelist(graph, names = FALSE)
  make_contacts(time, c(rep("ego", length(ids)), ids[edges[, 1]]), c(ids, ids[edges[, 2]]))
}

# The signature of an ego with each of `graphs` as its neighbourhood, one graph per snapshot.
get_ego_signatures <- function(graphs) {
  contacts <- do.call(rbind, Map(make_ego_contacts, graphs, 10 * seq_along(graphs)))
  windows <- hetn_windows(build_width_10(contacts), k = 0)
  stats::setNames(windows$signature[windows$node == "ego"], names(graphs))
}

# `is_adjacent` is a vectorised predicate on two 0-based vertex indices.
make_graph_where <- function(vertex_count, is_adjacent) {
  vertices <- seq_len(vertex_count) - 1
  adjacency <- outer(vertices, vertices, is_adjacent) & !diag(vertex_count)
  igraph::graph_from_adjacency_matrix(1 * adjacency, "undirected")
}

make_paley_graph <- function(prime) {
  make_graph_where(prime, function(a, b) (a - b) %% prime %in% (seq_len(prime)^2 %% prime))
}

make_rook_graph <- function(side_length) {
  make_graph_where(side_length^2, function(a, b) {
    a %/% side_length == b %/% side_length | a %% side_length == b %% side_length
  })
}

make_cycles <- function(cycle_count, cycle_length) {
  make_graph_where(cycle_count * cycle_length, function(a, b) {
    is_same_cycle <- a %/% cycle_length == b %/% cycle_length
    is_same_cycle & (a - b) %% cycle_length %in% c(1, cycle_length - 1)
  })
}

# Regular or highly symmetric graphs, which are worst cases for canonical labelling.
make_hard_graphs <- function() {
  list(
    cycle = make_cycles(1, 6),
    triangles = make_cycles(2, 3),
    shrikhande = make_graph_where(16, function(a, b) {
      (4 * ((a %/% 4 - b %/% 4) %% 4) + (a - b) %% 4) %in% c(1, 3, 4, 12, 5, 15)
    }),
    rook = make_rook_graph(4),
    clique = igraph::make_full_graph(200),
    clique_less_matching = make_graph_where(100, function(a, b) a %/% 2 != b %/% 2),
    pairs = make_cycles(30, 2),
    pentagons = make_cycles(20, 5),
    paley = make_paley_graph(29),
    large_paley = make_paley_graph(101),
    hub = igraph::make_empty_graph(5000, directed = FALSE),
    petersen = igraph::make_graph("Petersen"),
    frucht = igraph::make_graph("Frucht"),
    large_rook = make_rook_graph(9),
    cube = make_graph_where(128, function(a, b) bitwXor(a, b) %in% 2^(0:6))
  )
}

run_in_subprocess <- function(code, ..., env = character()) {
  skip_if_not_installed("callr")
  callr::r(code, list(...), env = c(callr::rcmd_safe_env(), env), timeout = 900)
}

with_no_messages <- function(code) {
  suppressMessages(code, classes = "hetn_message")
}

# Converts a node-by-signature matrix to a table of counts by node.
make_node_counts <- function(matrix, signatures = c("1", "1-1--0", "1-1--1")) {
  counts <- data.frame(
    node = letters[row(matrix)], signature = signatures[col(matrix)],
    order = c(1, 1, 2)[col(matrix)],
    count = c(matrix)
  )
  counts[counts$count > 0, ]
}

# Asserts that `plot` renders without a warning, and returns the data of each ggplot2 layer.
get_layer_data <- function(plot) {
  withr::local_pdf(NULL)
  expect_no_warning(print(plot))
  lapply(seq_along(plot$layers), function(index) ggplot2::layer_data(plot, index))
}

# The number of lazy strings that evaluating `code` materialises.
count_strings_made <- function(code) {
  initial_count <- cpp_get_materialised_count()
  force(code)
  cpp_get_materialised_count() - initial_count
}

# The real hospital ward, from a package and not from HETN_SHARED, so that its tests run anywhere.
read_hospital_contacts <- function() {
  testthat::skip_if_not_installed("igraphdata")
  data <- new.env()
  utils::data("rfid", package = "igraphdata", envir = data)
  contacts <- suppressMessages(as_contacts(data$rfid))
  people <- node_attributes(contacts)
  roster <- data.frame(id = people$node, role = people$Status)
  suppressMessages(as_contacts(contacts, nodes = roster))
}

build_hospital <- function(width = 150) {
  temporal_hypergraph(read_hospital_contacts(), width)
}

# CRAN limits the time of a check. The sanitizers still run these tests.
skip_slow_test_on_cran <- function() {
  if (Sys.getenv("HETN_SANITIZED") != "true") testthat::skip_on_cran()
}
