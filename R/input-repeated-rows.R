# A roster may list a person several times, as after a readmission or a replaced tag. The node table
# has one row per person, with NA where that person's rows disagree. Those rows are kept in its
# attribute "repeated_rows", so that `presence` can use every interval.

get_repeated_rows <- function(nodes) {
  rows <- attr(nodes, "repeated_rows", exact = TRUE)
  if (is.data.frame(rows) && is.character(rows[["node"]])) check_rectangular(rows)
}

set_repeated_rows <- function(nodes, rows) {
  if (!is.null(rows)) rows <- vctrs::vec_slice(rows, rows$node %in% nodes$node)
  attr(nodes, "repeated_rows") <- if (NROW(rows) > 0) rows
  nodes
}

# Collapses `roster` to one row per id, coalescing missing values across that id's rows.
collapse_roster <- function(roster) {
  if (!anyDuplicated(roster$node)) return(roster)
  ids <- unique(roster$node)
  values <- lapply(get_columns(roster)[-1], function(column) {
    pairs <- vctrs::vec_unique(new_table(list(node = roster$node, value = column)))
    vctrs::vec_slice(pairs, !vctrs::vec_detect_missing(pairs$value))
  })
  conflicts <- lapply(values, function(pairs) unique(pairs$node[duplicated(pairs$node)]))
  attributes <- Map(function(pairs, conflicting_ids) {
    vctrs::vec_slice(pairs$value, match(replace(ids, ids %in% conflicting_ids, NA), pairs$node))
  }, values, conflicts)
  rows <- vctrs::vec_unique(vctrs::vec_slice(roster, roster$node %in% unlist(conflicts)))
  set_repeated_rows(new_table(c(list(node = ids), attributes)), rows)
}

# The inverse of collapse_roster(). A value that the user has since assigned takes precedence.
expand_roster <- function(nodes) {
  rows <- get_repeated_rows(set_repeated_rows(nodes, get_repeated_rows(nodes)))
  columns <- get_columns(nodes)
  if (is.null(rows)) return(new_table(columns))
  repeated <- take_rows(columns, match(rows$node, nodes$node))
  for (name in intersect(names(columns), names(rows))) {
    if (!identical(class(columns[[name]]), class(rows[[name]]))) next
    pairs <- lapply(list(repeated, rows), function(table) new_table(table[c("node", name)]))
    is_unedited <- vctrs::vec_detect_missing(repeated[[name]]) | do.call(vctrs::vec_in, pairs)
    repeated[[name]] <- vctrs::vec_assign(
      repeated[[name]], is_unedited, vctrs::vec_slice(rows[[name]], is_unedited)
    )
  }
  roster <- vctrs::vec_rbind(
    new_table(take_rows(columns, !nodes$node %in% rows$node)), new_table(repeated)
  )
  vctrs::vec_slice(roster, order(match(roster$node, nodes$node)))
}

# Stores the repeated rows of `nodes` as a list column, so that they are preserved when ids change.
attach_repeated_rows <- function(nodes) {
  rows <- get_repeated_rows(nodes)
  nodes <- set_repeated_rows(nodes, NULL)
  if (is.null(rows)) return(nodes)
  groups <- vctrs::vec_split(rows[-1], rows$node)
  nodes$.repeated_rows <- groups$val[match(nodes$node, groups$key)]
  nodes
}

unnest_repeated_rows <- function(nodes) {
  nested <- nodes[[".repeated_rows"]]
  nodes$.repeated_rows <- NULL
  if (all(lengths(nested) == 0)) return(nodes)
  rows <- stack_tables(Filter(length, stats::setNames(nested, nodes$node)), "node")
  set_repeated_rows(nodes, new_table(rows[intersect(names(rows), names(nodes))]))
}

# Names of the attributes in `nodes` that have conflicting values for some id.
find_conflicting_attributes <- function(nodes) {
  rows <- get_repeated_rows(nodes)
  Filter(function(name) {
    pairs <- vctrs::vec_unique(rows[c("node", name)])
    anyDuplicated(pairs$node[!vctrs::vec_detect_missing(pairs[[name]])]) > 0
  }, names(rows)[-1])
}

check_repeated_rows <- function(nodes) {
  ids <- unique(get_repeated_rows(nodes)$node)
  if (length(ids) == 0) return(invisible())
  conflicting_attributes <- find_conflicting_attributes(nodes)
  # Rows that conflict in every attribute, with no date or tag column, indicate an id collision.
  is_category <- function(values) {
    !is.numeric(values) && !has_dates(values) && anyDuplicated(stats::na.omit(values)) > 0
  }
  attributes <- expand_roster(nodes)[-1]
  if (length(conflicting_attributes) == length(attributes) &&
        all(vapply(attributes, is_category, NA))) {
    abort_conflict(conflicting_attributes, ids)
  }
  inform(c(
    "{.arg nodes} has several rows for {format_values(ids)}, which differ in
     {.field {conflicting_attributes}}. The conflicting values are set to NA.",
    i = "If the rows are repeated stays, {.arg presence} in {.fn temporal_hypergraph} still uses
         the times of each row."
  ))
}

# Merges the node `tables` of joined contacts. Unless their dates differ, conflicting rows are more
# likely an id collision than a readmission.
join_nodes <- function(tables) {
  tables <- Filter(Negate(is.null), tables)
  if (length(tables) == 0) return(NULL)
  rosters <- stats::setNames(lapply(tables, expand_roster), seq_along(tables))
  nodes <- collapse_roster(new_table(stack_tables(rosters)[-1]))
  rows <- get_repeated_rows(nodes)
  already_repeated <- unlist(lapply(tables, function(table) get_repeated_rows(table)$node))
  ids <- setdiff(rows$node, already_repeated)
  conflicting_attributes <- find_conflicting_attributes(nodes)
  if (length(ids) > 0 && !any(vapply(rows[conflicting_attributes], has_dates, NA))) {
    abort_conflict(conflicting_attributes, ids)
  }
  nodes
}

has_dates <- function(values) {
  any(is_date_text(as.character(values)))
}

abort_conflict <- function(attributes, ids) {
  abort("roster", c(
    "Attribute {.field {attributes[1]}} has conflicting values for id {format_values(ids)}.",
    i = "If these are different people, assign them distinct ids."
  ))
}
