# Migrates objects saved by earlier releases. All legacy format handling is in this file.

# Format 1 has no `study`, in which an absent field means "unknown". Without `study$ids`, nodes must
# be sorted by id, since reordered rows are indistinguishable from renamed ids.
migrate_hypergraph <- function(x) {
  if (!is.list(x) || !is.data.frame(x[["nodes"]]) || !is.list(x[["core"]])) return(x)
  if (is_first_format(x)) x[c("format", "study")] <- list(2L, list())
  if (!is.list(x[["study"]]) || !is.null(x$study[["ids"]])) return(x)
  ids <- as_ids(check_rectangular(x$nodes)[["node"]], "node")
  if (!identical(length(ids), x$core[["people"]]) || !identical(ids, sort_ids(ids))) {
    abort(c("roster", "damaged"), c(
      "The rows of {.field nodes} were changed, and this saved hypergraph cannot match them by id.",
      i = "Add columns to {.field nodes} without reordering its rows, or rebuild the hypergraph."
    ))
  }
  x$study$ids <- ids
  x
}

# Format 1 has no clusters, and samples one population for all surrogates, which must not change.
# A generator without turnover keeps its recurrent ties.
migrate_generator <- function(x) {
  if (!is.list(x) || !is.list(x[["routine"]])) return(x)
  x$routine$habit_turnover <- x$routine[["habit_turnover"]] %||% (0 * x$routine$habit_amount)
  if (!is_first_format(x)) return(x)
  inform(c(
    "This generator was saved by an earlier version of hetn. Its surrogates can link people in
     different clusters, all have the same sample of people, and lack contact time.",
    i = "Fit it again with {.fn hetn_generator}."
  ))
  x$routine$person_cluster <- 0L * x$routine$person_class
  x[c("format", "shares_population")] <- list(2L, TRUE)
  x
}

# Contacts of version 0.1.1 number their groups from 1 and store a hash of their table as `origin`.
# Their node table may lack up to half of the ids.
migrate_contacts <- function(x) {
  metadata <- if (has_contacts_metadata(x)) get_contacts_metadata(x)
  is_current <- isTRUE(metadata[["complete"]]) && is.null(metadata[["origin"]])
  if (is.null(metadata) || is_current) return(x)
  columns <- get_columns(check_rectangular(x))
  if (is_string(metadata[["origin"]]) && is.numeric(columns[["gathering"]])) {
    columns$gathering <- get_group_base(metadata$origin) + columns$gathering
  }
  ids <- unique(c(as_ids(columns$from, "from"), as_ids(columns$to, "to")))
  ids <- ids[!is_blank(ids) & !is_error_text(ids)]
  if (!isTRUE(metadata[["complete"]]) && isTRUE(mean(ids %in% metadata$nodes$node) >= 0.5)) {
    metadata$nodes <- complete_nodes(metadata$nodes, ids)
  }
  metadata[c("complete", "origin")] <- list(TRUE, NULL)
  attributes(columns) <- replace(attributes(x), "hetn_contacts", list(metadata))
  columns
}

# vctrs merges `metadata` without access to the rows, so legacy group ids cannot be migrated.
merge_group_origins <- function(metadata) {
  origins <- unique(unlist(lapply(metadata, `[[`, "origin")))
  if (length(origins) <= 1) return(origins)
  abort("argument", c(
    "The {.field gathering} ids of {length(origins)} contact tables from hetn 0.1.1 collide.",
    i = "Join them with {.fn rbind}."
  ))
}

# Comparisons of version 0.1.1 have no strata, and a pointwise interval for each signature.
has_simultaneous_intervals <- function(comparison) {
  !is.null(comparison$test[["strata"]])
}

is_first_format <- function(x) {
  is_number(x[["format"]]) && x$format == 1
}
