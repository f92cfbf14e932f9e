# The node table of contacts is stored in their metadata. These methods update it when ids are
# replaced, so that attributes move to the new ids and no old id remains.

#' @export
`$<-.hetn_contacts` <- function(x, name, value) { # nolint: object_name.
  update_edited_contacts(NextMethod(), x)
}

#' @export
`[[<-.hetn_contacts` <- function(x, ..., value) {
  update_edited_contacts(NextMethod(), x)
}

#' @export
`[<-.hetn_contacts` <- `[[<-.hetn_contacts`

#' @export
`[.hetn_contacts` <- function(x, ...) {
  mark_subset(update_contacts_class(NextMethod()), x)
}

# Renaming columns does not change the ids, so the metadata is kept.
#' @export
`names<-.hetn_contacts` <- function(x, value) {
  renamed <- NextMethod()
  if (all(c("time", "from", "to") %in% value)) {
    update_edited_contacts(renamed, x)
  } else {
    drop_hetn_class(renamed)
  }
}

# Edits to a plain data frame bypass these methods, so only the node attribute names are kept.
#' @export
as.data.frame.hetn_contacts <- function(x, ...) {
  copy_object(drop_node_metadata(NextMethod()))
}

#' @export
as_tibble.hetn_contacts <- function(x, ...) {
  copy_object(drop_node_metadata(NextMethod()))
}

drop_node_metadata <- function(x) {
  metadata <- attr(x, "hetn_contacts", exact = TRUE)
  if (!is.list(metadata)) return(x)
  metadata$lost <- c(metadata[["lost"]], names(metadata[["nodes"]])[-1])
  metadata[c("nodes", "sides")] <- NULL
  metadata$subset$concurrent_ids <- NULL
  attr(x, "hetn_contacts") <- metadata
  x
}

drop_hetn_class <- function(x) {
  oldClass(x) <- setdiff(oldClass(x), c("hetn_contacts", "hetn_table"))
  x
}

update_contacts_class <- function(x) {
  metadata <- attr(x, "hetn_contacts", exact = TRUE)
  if (!is.list(metadata) || all(c("time", "from", "to") %in% names(x))) return(x)
  if (!all(c("from", "to") %in% names(x))) {
    if ("time" %in% names(x) && length(x) > 2 && length(metadata[["nodes"]]) > 1) {
      inform("Without {.field from} and {.field to}, the node attributes are gone.")
    }
    attr(x, "hetn_contacts") <- NULL
  }
  drop_hetn_class(x)
}

# Updates the metadata of `new`, the result of an assignment to the contacts table `old`.
update_edited_contacts <- function(new, old) {
  new <- update_contacts_class(new)
  metadata <- attr(new, "hetn_contacts", exact = TRUE)
  if (!is.list(metadata)) return(new)
  sides <- c(from = "from", to = "to")
  is_changed <- !mapply(identical, get_columns(new)[sides], get_columns(old)[sides])
  # Ids that were looked up in a named vector have the old ids as their names.
  if (any(is_changed)) new <- drop_id_names(new)
  if (!any(is_changed) || is.null(metadata[["nodes"]] %||% metadata[["sides"]])) return(new)
  ids <- tryCatch(
    lapply(
      list(old = old, new = new),
      function(x) lapply(sides, function(side) as_ids(.subset2(x, side) %||% list(), side))
    ),
    hetn_error = function(error) NULL
  )
  if (is.null(ids) || nrow(new) != nrow(old)) return(new)
  attr(new, "hetn_contacts") <- update_node_ids(metadata, ids$old, ids$new)
  new
}

drop_id_names <- function(x) {
  class <- oldClass(x)
  x <- unclass(x)
  for (side in intersect(c("from", "to"), names(x))) names(x[[side]]) <- NULL
  `oldClass<-`(x, class)
}

# Whether the attribute `values`, such as a mother's id, are a subset of `ids`. Low-cardinality
# numeric values are not treated as ids.
contains_ids <- function(values, ids) {
  if (!is.atomic(values)) return(FALSE)
  values <- unique(as.character(values[!is.na(values)]))
  is_distinctive <- length(values) >= length(ids) / 4 || !all(is_number_text(values))
  length(values) > 0 && is_distinctive && all(values %in% ids)
}

update_node_ids <- function(metadata, old, new) {
  # Swapping `from` and `to` takes two assignments, and the first resembles a renaming.
  changed_rows <- which(new$from != old$from | new$to != old$to)
  uses_own_ids <- function(ids) {
    all(ids[changed_rows] == old$from[changed_rows] | ids[changed_rows] == old$to[changed_rows])
  }
  is_swap <- uses_own_ids(new$from) && uses_own_ids(new$to)
  is_renaming <- !is_swap && !isTRUE(metadata[["half_swapped"]])
  metadata$half_swapped <- if (is_swap && any(new$from[changed_rows] == new$to[changed_rows])) TRUE
  tables <- metadata[["sides"]] %||% lapply(c(from = 1, to = 2), function(side) {
    attach_repeated_rows(metadata$nodes)
  })
  known_nodes <- vctrs::vec_rbind(!!!unname(tables))
  changes <- Map(list_id_changes, old, new, list(known_nodes$node), is_renaming)
  if (!any(changes$from$moves_attributes, changes$to$moves_attributes)) {
    ids <- unlist(lapply(changes, `[[`, "new"), use.names = FALSE)
    if (is.null(metadata[["sides"]])) metadata$nodes <- complete_nodes(metadata$nodes, ids)
    return(metadata)
  }
  metadata$subset$concurrent_ids <- NULL
  inactive_ids <- setdiff(known_nodes$node, unlist(lapply(old, unique)))
  if (length(inactive_ids) > 0) {
    people <- format_quantity(length(inactive_ids), "person", "people")
    inform(c(
      "Dropped {people} without contacts from the node attributes, because the ids in
       {.field from} and {.field to} were replaced and their new ids are unknown.",
      i = "To keep them, pass a roster with the new ids as {.arg nodes} to {.fn as_contacts}."
    ))
  }
  known_ids <- unique(known_nodes$node)
  id_attributes <- names(Filter(function(values) contains_ids(values, known_ids), known_nodes[-1]))
  if (length(id_attributes) > 0) {
    inform(
      "Dropped {.field {id_attributes}} from the node attributes, because the values would reveal
       the ids that were replaced."
    )
  }
  tables <- Map(function(change, table) {
    table <- vctrs::vec_rbind(table, known_nodes)[setdiff(names(known_nodes), id_attributes)]
    rows <- take_rows(
      get_columns(table), match(ifelse(change$moves_attributes, change$old, change$new), table$node)
    )
    vctrs::vec_unique(new_table(replace(rows, "node", list(change$new))))
  }, changes, tables)
  nodes <- vctrs::vec_unique(vctrs::vec_rbind(!!!unname(tables)))
  # Until both id columns are replaced, one id may map to two nodes.
  is_consistent <- !anyDuplicated(nodes$node)
  metadata["nodes"] <- list(
    if (is_consistent) complete_nodes(unnest_repeated_rows(nodes), character())
  )
  metadata$sides <- if (!is_consistent) tables
  metadata
}

# The distinct (`old`, `new`) id pairs of one column, and whether each transfers node attributes.
# Corrections of individual rows, and merges of one id into another, do not.
list_id_changes <- function(old, new, known_ids, is_renaming) {
  changes <- vctrs::vec_unique(new_table(list(old = old, new = new)))
  changes <- changes[!is_blank(changes$new), ]
  unchanged_ids <- changes$old[which(changes$old == changes$new)]
  is_bijective <- is_renaming && !anyDuplicated(changes$old) &&
    nrow(changes) - length(unchanged_ids) > 1
  changes$moves_attributes <- !changes$old %in% unchanged_ids &
    (!changes$new %in% known_ids | is_bijective & !changes$new %in% unchanged_ids)
  changes
}
