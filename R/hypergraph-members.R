# Selects a hypergraph's node set: the roster plus anyone with stated presence, restricted to the
# subset's members if the contacts are a subset of a study. See R/input-subsets.R.

# Restricts the `nodes` of encoded `contacts` to the members. `intervals` is from read_presence().
select_members <- function(contacts, intervals, cluster) {
  active_ids <- contacts$nodes$node[contacts$person + 1L]
  present_ids <- get_present_ids(intervals)
  nodes <- complete_nodes(contacts$nodes, present_ids)
  if (!is.null(evaluate_argument(cluster))) {
    check_names(check_string(cluster), names(nodes)[-1], "cluster")
  }
  report_unlisted_presence(setdiff(present_ids, contacts$nodes$node), nodes)
  if (isTRUE(contacts$subset$excludes_people)) {
    if (is.null(cluster)) {
      is_member <- nodes$node %in% c(active_ids, present_ids)
    } else {
      active_clusters <- vctrs::vec_slice(nodes[[cluster]], nodes$node %in% active_ids)
      is_member <- vctrs::vec_in(nodes[[cluster]], active_clusters)
    }
    report_non_members(nodes$node[!is_member])
    members <- new_table(take_rows(get_columns(nodes), is_member))
    nodes <- set_repeated_rows(members, get_repeated_rows(nodes))
  }
  contacts$nodes <- nodes
  contacts$person <- match(active_ids, nodes$node) - 1L
  contacts$people <- nrow(nodes)
  contacts
}

# Replaces the presence intervals of `h`. Ids that occur only in `presence` are appended to `nodes`.
replace_presence <- function(h, presence) {
  if (is.null(evaluate_argument(presence))) return(h)
  intervals <- read_presence(presence, list(
    nodes = h$nodes, clock = h$rules$clock, subset = h$study$subset, time = h$starts,
    person = which(count_links_per_person(h) > 0) - 1L
  ))
  new_ids <- setdiff(get_present_ids(intervals), h$nodes$node)
  if (is.null(h$study$clusters) && length(new_ids) > 0) {
    report_unlisted_presence(new_ids, h$nodes)
    h$nodes <- vctrs::vec_rbind(new_table(get_columns(h$nodes)), new_table(list(node = new_ids)))
    h$core$people <- nrow(h$nodes)
  }
  set_presence(h, intervals)
}

get_present_ids <- function(intervals) {
  intervals$node[intervals$is_member %||% TRUE]
}

report_unlisted_presence <- function(ids, nodes) {
  if (length(ids) == 0 || ncol(nodes) == 1) return(invisible())
  inform(
    "{.arg presence} has ids that are not in the roster: {format_values(ids)}. They count as
     present."
  )
}

report_non_members <- function(ids) {
  if (length(ids) == 0) return(invisible())
  inform(class = "hetn_message_members", c(
    "The contacts are a subset of the study. Excluded
     {format_quantity(length(ids), 'person', 'people')} of the roster who have no contacts in it:
     {format_values(ids)}.",
    i = "To keep them, set {.arg cluster} to a node attribute such as the household. If you
         selected the contacts by time, specify {.arg presence}."
  ))
}

# For a list of subsets, reports only the people who are in none of the `hypergraphs`.
report_omitted_people <- function(contact_tables, hypergraphs) {
  rosters <- lapply(contact_tables, function(table) get_contacts_metadata(table)[["nodes"]]$node)
  member_ids <- unlist(lapply(hypergraphs, function(h) h$nodes$node), use.names = FALSE)
  report_non_members(setdiff(unlist(unique(rosters)), member_ids))
}
