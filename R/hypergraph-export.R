#' Convert a hypergraph to an igraph or networkDynamic object
#'
#' `as_igraph()` returns the links of a hypergraph as one igraph graph or as a graph for each
#' snapshot. `as_network_dynamic()` returns them as a networkDynamic object, for use with packages
#' such as tsna. Every person becomes a vertex, even without contacts, and node attributes become
#' vertex attributes.
#'
#' Both formats store links but not triads. Closed triads can be reconstructed from the links. If
#' the hypergraph has simultaneous or given triads, a message says that they are lost; use
#' [hetn_groups()] or [write_contacts()] to keep them.
#'
#' [as_contacts()] converts each result back to contacts, except the aggregate graph. To obtain the
#' same snapshots, pass the same `width` and `origin` to [temporal_hypergraph()].
#'
#' @param x A hypergraph from [temporal_hypergraph()].
#' @param form A string that selects the form of the result.
#'   * `"aggregate"`, the default, gives one graph with an edge for each pair that was ever linked.
#'     The edge attribute `weight` is the number of snapshots in which the pair was linked.
#'   * `"snapshots"` gives a list with one graph for each snapshot that has contacts. The names of
#'     the list are the snapshot numbers.
#'   * `"timed"` gives one graph with a separate edge for each link in each snapshot.
#' @param steps A logical value. With the default, `FALSE`, times are on the same scale as the
#'   contacts. With `TRUE`, time is counted in snapshots, so that snapshot `s` is the time step from
#'   `s` to `s + 1`.
#'
#' @return `as_igraph()` returns an undirected igraph graph or a list of them. With `"snapshots"`
#'   and `"timed"`, edges have the attributes `snapshot` (its number), `time` (its start) and
#'   `seconds` (the contact time).
#'
#'   `as_network_dynamic()` returns a networkDynamic object with a discrete `net.obs.period`. Each
#'   run of consecutive snapshots in which a pair is linked becomes one spell, which includes its
#'   onset and excludes its terminus. Spells cover whole snapshots, regardless of contact time. If
#'   you specified `presence`, each vertex is active during its presence intervals.
#' @export
#' @examples
#' h <- temporal_hypergraph(sim_ward, width = "1 h")
#'
#' # The aggregate network, weighted by the number of snapshots with contact.
#' as_igraph(h)
#'
#' # The spells of a dynamic network, with time counted in snapshots.
#' if (requireNamespace("networkDynamic", quietly = TRUE)) {
#'   head(as.data.frame(as_network_dynamic(h, steps = TRUE)))
#' }
as_igraph <- function(x, form = "aggregate") {
  check_required()
  form <- check_choice(form, c("aggregate", "snapshots", "timed"))
  x <- check_hypergraph(x)
  build_graph <- new_igraph_builder(x, if (form != "aggregate") get_duration_column(x))
  if (form == "aggregate") {
    pairs <- find_link_spells(x)
    return(build_graph(pairs$from, pairs$to, list(weight = tabulate(pairs$pair_of_row))))
  }
  report_lost_triads(x)
  edge_attributes <- c(get_snapshot_columns(x), list(seconds = get_link_seconds(x)))
  if (form == "timed") return(build_graph(x$core$from, x$core$to, edge_attributes))
  vertex_count <- as.double(length(x$starts)) * x$core$people
  if (vertex_count > 1e8) {
    abort("limit", c(
      "{.code form = \"snapshots\"} would create {format_count(vertex_count)} vertices; the limit
       is 100,000,000.",
      i = "Use {.code form = \"timed\"}, and extract subgraphs."
    ))
  }
  offsets <- x$core$link_offsets
  graphs <- lapply(seq_along(x$starts), function(snapshot) {
    links <- offsets[snapshot] + seq_len(offsets[snapshot + 1] - offsets[snapshot])
    build_graph(x$core$from[links], x$core$to[links], take_rows(edge_attributes, links))
  })
  stats::setNames(graphs, format_numbers(x$core$slots + 1))
}

# Returns a function that builds a graph on all people of `h` from 0-based edge endpoints.
new_igraph_builder <- function(h, duration_column) {
  node_columns <- c(list(name = h$nodes$node), get_vertex_attributes(h, "name"))
  empty_graph <- igraph::make_empty_graph(h$core$people, directed = FALSE)
  igraph::vertex_attr(empty_graph) <- node_columns
  igraph::graph_attr(empty_graph) <- Filter(length, list(hetn_duration = duration_column))
  function(from, to, edge_attributes) {
    endpoints <- rbind(from, to) + 1
    # add_edges() is fastest, but drops the time zone of POSIXct attributes.
    if (!is.object(edge_attributes[["time"]])) {
      return(igraph::add_edges(empty_graph, endpoints, attr = edge_attributes))
    }
    graph <- igraph::make_graph(endpoints, n = h$core$people, directed = FALSE)
    # Set vertex names after edge attributes, or igraph concatenates them for each edge.
    igraph::edge_attr(graph) <- edge_attributes
    igraph::vertex_attr(graph) <- node_columns
    igraph::graph_attr(graph) <- igraph::graph_attr(empty_graph)
    graph
  }
}

#' @rdname as_igraph
#' @export
as_network_dynamic <- function(x, steps = FALSE) {
  check_required()
  rlang::check_installed("networkDynamic", "to create networkDynamic objects.")
  x <- check_hypergraph(x)
  report_lost_triads(x)
  time_axis <- x$rules$clock
  width <- if (check_flag(steps)) 1 else get_snapshot_length(x)
  network <- initialise_network(x)
  network <- network::set.network.attribute(network, "net.obs.period", list(
    observations = list_network_observations(x, steps),
    mode = "discrete", time.increment = width,
    time.unit = if (steps) "step" else if (time_axis$timed) "second" else "unknown"
  ))
  if (!steps && !is.null(time_axis$tz)) {
    network <- network::set.network.attribute(network, "tz", time_axis$tz)
  }
  if (!has_saturated_links(x)) {
    network <- network::set.network.attribute(network, "hetn.unmeasured", TRUE)
  }
  network <- activate_vertices(network, x, steps)
  # Add edges last, since each modification copies the network.
  networkDynamic::as.networkDynamic(add_edge_spells(network, x, steps))
}

initialise_network <- function(h) {
  network <- network::network.initialize(h$core$people, directed = FALSE)
  attributes <- c(
    list(vertex.names = h$nodes$node), get_vertex_attributes(h, c("vertex.names", "na", "active"))
  )
  for (name in names(attributes)) {
    network <- network::set.vertex.attribute(network, name, as.vector(attributes[[name]]))
  }
  network::set.network.attribute(network, "vertex.pid", "vertex.names")
}

# Converts time-bin indices to networkDynamic times: 1-based steps, or the data's own time.
get_network_times <- function(h, bins, steps) {
  if (steps) bins + 1 else get_bin_starts(h, bins)
}

# The time range of `h` as a list of c(from, until), excluding gaps over get_max_idle_gap().
list_network_observations <- function(h, steps) {
  runs <- find_active_runs(h, rep(1, h$core$people), h$starts, get_max_idle_gap(h$rules))
  if (!steps && h$rules$slots == "event") {
    return(Map(c, h$starts[runs$first], h$starts[runs$last] + get_snapshot_length(h)))
  }
  first_bins <- replace(h$core$slots[runs$first], 1, 0)
  end_bins <- replace(h$core$slots[runs$last] + 1, length(runs$last), h$core$length)
  Map(c, get_network_times(h, first_bins, steps), get_network_times(h, end_bins, steps))
}

# A vertex is active in the snapshots of its stated presence intervals and of its links.
activate_vertices <- function(network, h, steps) {
  presence <- h$study$stays
  if (is.null(presence)) return(network)
  presence[c("from", "until")] <- find_overlapping_bins(h, presence$from, presence$until)
  endpoint_bins <- rep(rep(h$core$slots, diff(h$core$link_offsets)), 2)
  link_intervals <- list(c(h$core$from, h$core$to) + 1L, endpoint_bins, endpoint_bins + 1)
  presence <- merge_presence_intervals(Map(c, presence, link_intervals))
  times <- cbind(
    get_network_times(h, presence$from, steps), get_network_times(h, presence$until, steps)
  )
  person_rows <- split(seq_along(presence$person), factor(presence$person, seq_len(h$core$people)))
  spells <- lapply(person_rows, function(rows) {
    if (length(rows) == 0) matrix(Inf, 1, 2) else times[rows, , drop = FALSE]
  })
  network::set.vertex.attribute(network, "active", unname(spells))
}

add_edge_spells <- function(network, h, steps) {
  if (steps || h$rules$slots == "grid") {
    spells <- find_link_spells(h)
    # Starts and ends use the same formula, so that rounding cannot make successive spells overlap.
    times <- cbind(
      get_network_times(h, spells$first, steps), get_network_times(h, spells$last + 1, steps)
    )
  } else {
    snapshot_length <- get_snapshot_length(h)
    spells <- find_link_spells(h, h$starts, snapshot_length)
    times <- cbind(spells$first, spells$last + snapshot_length)
  }
  pair_rows <- vctrs::vec_group_loc(spells$pair)
  edge_attributes <- lapply(pair_rows$loc[order(pair_rows$key)], function(rows) {
    list(FALSE, times[rows, , drop = FALSE])
  })
  network::add.edges(
    network, as.list(spells$from + 1L), as.list(spells$to + 1L),
    names.eval = rep(list(list("na", "active")), length(edge_attributes)),
    vals.eval = edge_attributes
  )
}

# Node attributes, with the prefix "node_" on the `reserved_names` of the target package.
get_vertex_attributes <- function(h, reserved_names) {
  attributes <- get_columns(h$nodes)[-1]
  names(attributes) <- ifelse(
    names(attributes) %in% reserved_names, paste0("node_", names(attributes)), names(attributes)
  )
  lapply(attributes, function(values) if (is.factor(values)) as.character(values) else values)
}

report_lost_triads <- function(h) {
  if (h$rules$triads == "closed") return(invisible())
  inform(c(
    "This format stores only links, so it loses the triads of
     {.code triads = \"{h$rules$triads}\"}.",
    i = "Export them with {.fn hetn_groups}."
  ))
}
