# A row for each id in `nodes` or in `ids`, sorted by id.
complete_nodes <- function(nodes, ids) {
  all_ids <- sort_ids(c(nodes$node, ids))
  if (identical(all_ids, nodes$node)) return(nodes)
  attributes <- if (!is.null(nodes)) take_rows(get_columns(nodes)[-1], match(all_ids, nodes$node))
  set_repeated_rows(new_table(c(list(node = all_ids), attributes)), get_repeated_rows(nodes))
}

# The node table for `source`. It includes every contact id, so a missing id implies a later edit.
resolve_nodes <- function(source, options) {
  nodes <- if (!isFALSE(options$nodes)) source$nodes
  has_roster <- !is.null(options$nodes) && !isFALSE(options$nodes)
  if (!has_roster && is.null(nodes) && is.null(options$node_names)) return(NULL)
  ids <- cpp_find_distinct_text(source$fields[c("from", "to")])
  if (length(nodes) > 1) {
    nodes[-1] <- convert_attributes(get_columns(nodes)[-1], source[["sep"]], options$decimal)
  }
  if (has_roster) {
    roster <- as_roster(options$nodes, ids, options)
    report_unlisted_ids(setdiff(ids, roster$nodes$node), ids)
    nodes <- merge_nodes(roster, nodes, isTRUE(source$has_unnamed_attributes))
  }
  rename_attributes(complete_nodes(nodes, ids), options$node_names)
}

report_unlisted_ids <- function(unlisted_ids, ids) {
  if (length(unlisted_ids) == length(ids)) {
    abort("roster", c(
      "{.arg nodes} contains none of the ids in the contacts, such as {format_values(ids)}.",
      i = "Its ids must match exactly. Specify the id column as {.arg node_id}."
    ))
  }
  if (length(unlisted_ids) > 0) {
    id_count <- format_quantity(length(unlisted_ids), "id")
    inform(c(
      "{.arg nodes} lacks {id_count}: {format_values(sort_ids(unlisted_ids))}.",
      i = "Their contacts are kept, and their attributes from {.arg nodes} are NA."
    ))
  }
}

# Column names of result tables, which node attributes must not use.
reserved_names <- c(
  "node", "dataset", "day", "hour", "signature", "order", "neighbours", "count", "x", "y",
  "signatures", "hours", "rate", "motif"
)

rename_attributes <- function(nodes, node_names) {
  names <- names(nodes)[-1]
  if (!is.null(node_names)) {
    if (!is.character(node_names) || length(node_names) > length(names) || anyNA(node_names)) {
      abort_argument(
        "node_names", paste("at most", format_quantity(length(names), "name")), node_names
      )
    }
    names[seq_along(node_names)] <- node_names
  }
  is_reserved <- names %in% reserved_names
  if (any(is_reserved)) {
    inform(
      "Added the prefix {.val node_} to the node attribute {format_values(names[is_reserved])},
       because result tables have a column with that name."
    )
    names[is_reserved] <- paste0("node_", names[is_reserved])
  }
  names[!nzchar(names)] <- "attribute"
  new_names <- c("node", make.unique(names, sep = "_"))
  rows <- get_repeated_rows(nodes)
  if (!is.null(rows)) names(rows) <- new_names[match(names(rows), names(nodes))]
  set_repeated_rows(stats::setNames(nodes, new_names), rows)
}

# Merges `roster` and `paired_nodes`; `roster` takes precedence where both have a value.
merge_nodes <- function(roster, paired_nodes, is_paired_unnamed) {
  if (is.null(paired_nodes)) return(roster$nodes)
  nodes <- complete_nodes(roster$nodes, paired_nodes$node)
  paired_nodes <- complete_nodes(paired_nodes, nodes$node)
  for (name in names(paired_nodes)[-1]) {
    values <- paired_nodes[[name]]
    is_equal <- vapply(nodes[-1], function(column) {
      isTRUE(mean(as.character(column) == as.character(values), na.rm = TRUE) > 0.5)
    }, NA)
    target <- c(names(nodes)[to_ascii_lower(names(nodes)) == to_ascii_lower(name)], name)[1]
    # If either name was auto-generated, columns are matched by value instead of by name.
    if (roster$is_unnamed || is_paired_unnamed) {
      unique_name <- utils::tail(make.unique(c(names(nodes), name), "_"), 1)
      target <- c(names(which(is_equal)), unique_name)[1]
    }
    nodes[[target]] <- fill_missing(nodes[[target]], values)
  }
  nodes
}

fill_missing <- function(values, fallback) {
  if (is.null(values)) return(fallback)
  is_gap <- is.na(values) & !is.na(fallback)
  if (!any(is_gap)) return(values)
  are_numbers <- is.numeric(values) && is.numeric(fallback)
  is_empty <- is.logical(values) && all(is.na(values))
  if (is_empty) return(fallback)
  if (!are_numbers && (!identical(class(values), class(fallback)) || is.factor(values))) {
    return(ifelse(is_gap, as.character(fallback), as.character(values)))
  }
  replace(values, is_gap, fallback[is_gap])
}

# Extracts node attributes from the `paired` columns of `table` that are constant per id.
extract_paired_attributes <- function(fields, table, paired) {
  nodes <- NULL
  for (name in names(paired)) {
    values <- table$columns[paired[[name]]]
    if (!all(vapply(values, is.atomic, NA))) next
    attribute <- extract_paired_attribute(fields, values, name)
    if (!is.null(attribute)) {
      nodes <- merge_nodes(list(nodes = attribute, is_unnamed = FALSE), nodes, FALSE)
    }
  }
  nodes
}

extract_paired_attribute <- function(fields, values, name) {
  sides <- Map(function(ids, value) {
    pairs <- vctrs::vec_unique(new_table(list(node = ids, value = value)))
    replace(pairs, "value", list(normalise_attribute(pairs$value)))
  }, fields[c("from", "to")], values)
  attribute <- vctrs::vec_unique(new_table(stack_tables(sides)[-1]))
  attribute <- attribute[!is.na(attribute$value) & !is_blank(attribute$node), ]
  varying_ids <- unique(attribute$node[duplicated(attribute$node)])
  # A column that varies within most ids is an edge attribute, such as signal strength.
  if (2 * length(varying_ids) >= length(unique(attribute$node))) return(NULL)
  if (length(varying_ids) > 0) {
    inform(
      "Set the node attribute {.field {name}} to missing for {format_values(varying_ids)}, because
       its value differs between their rows."
    )
  }
  stats::setNames(attribute[!attribute$node %in% varying_ids, ], c("node", name))
}
