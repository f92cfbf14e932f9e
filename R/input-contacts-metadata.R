# The metadata of a table of contacts, which is stored in its attribute "hetn_contacts".

contacts_format <- 1L

contact_columns <- c("time", "from", "to", "end", "duration", "gathering")

# Some functions drop the class but keep the attribute.
has_contacts_metadata <- function(x) {
  all(c("time", "from", "to") %in% names(x)) && is.list(attr(x, "hetn_contacts"))
}

get_contacts_metadata <- function(x) {
  metadata <- attr(x, "hetn_contacts")
  if (is.null(metadata)) return(list())
  check_format(if (is.list(metadata)) metadata[["format"]], contacts_format, "table of contacts")
  nodes <- if (is.list(metadata)) metadata[["nodes"]] else NA
  if (!is.null(nodes) && !is_node_table(nodes, NROW(nodes))) {
    abort_damaged("table of contacts", "as_contacts")
  }
  metadata
}

# The node table in `metadata`, if it still matches `ids`. An edit or a join that bypasses the
# package's S3 methods does not update it.
get_recorded_nodes <- function(metadata, ids) {
  nodes <- metadata[["nodes"]]
  if (is.null(nodes) && length(metadata[["lost"]]) > 0) {
    lost <- metadata$lost
    inform(c(
      "Conversion to a plain data frame removed these node attributes from the contacts:
       {.field {lost}}.",
      i = "To restore them, use {.code as_contacts(x, nodes = roster)}."
    ))
  }
  ids <- enc2utf8(ids[!is_blank(ids) & !is_error_text(ids)])
  unknown_ids <- if (!is.null(nodes)) setdiff(ids, nodes$node)
  is_stale <- length(unknown_ids) > 0
  if (!is_stale && is.null(metadata[["sides"]])) return(nodes)
  if (length(nodes %||% metadata$sides$from) == 1) return(NULL)
  abort("roster", c(
    if (is_stale) "After an edit or a join, the node table lacks ids {format_values(unknown_ids)}.",
    if (!is_stale) {
      "After the edits to {.field from} and {.field to}, some ids map to two different nodes."
    },
    i = "Specify a roster with {.code as_contacts(x, nodes = roster)}, or drop the attributes with
         {.code nodes = FALSE}. {.fn rbind} joins contacts with their attributes."
  ))
}

has_contact_types <- function(columns) {
  is_time <- function(time) is.double(time) && (!is.object(time) || inherits(time, "POSIXct"))
  time <- columns[["time"]]
  end <- columns[["end"]] %||% time
  is_time(time) && is_time(end) && is.object(time) == is.object(end) &&
    is.character(columns[["from"]]) && is.character(columns[["to"]]) && length(time) > 0
}
