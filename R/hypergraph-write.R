#' Write contacts to a file
#'
#' Writes contacts or a hypergraph to a file, either as delimited `t i j` text (a time and two ids)
#' or in the Hypergraph Interchange Format (HIF), which is based on JSON.
#'
#' [read_contacts()] reads both formats, and the data then gives the same counts as before. Neither
#' format stores the `width` or `origin` of a hypergraph, so pass them to [temporal_hypergraph()]
#' again.
#'
#' @section Text files:
#' Fields are separated by commas if the file name ends in `.csv`, and otherwise by tabs. A further
#' extension `.gz` compresses the file.
#'
#' The columns `t`, `i` and `j` are followed by `end` if contacts have durations, and by `gathering`
#' for group data. A file with a header also has the columns that were read with `keep`. Other
#' columns are not written, and a message lists them. Date-times are written as seconds since the
#' start of 1970, so specify `tz` when you read the file.
#'
#' Text that a spreadsheet would evaluate as a formula is written with a leading apostrophe, which
#' [read_contacts()] removes.
#'
#' @section HIF files:
#' Each contact or group is an edge with a `timestamp`, and the nodes have their attributes. Each
#' triad of a hypergraph is an edge of three nodes, but a larger group that is complete (a clique)
#' is written as a single edge. Dense data has many more triads than links, so if you need only the
#' pairs, write the result of [hetn_links()] to obtain a smaller file.
#'
#' @section Existing files:
#' Existing files are replaced only after all new files have been written completely, and they keep
#' their permissions. Symbolic links are followed. A read-only file is an error.
#'
#' @param x A contacts table or a hypergraph. The links and triads of a hypergraph are written as
#'   contacts that begin at the start of their snapshot and last for their contact time.
#' @param file A string that gives the path of the file to write.
#' @param format A string that gives the format, `"tij"` or `"hif"`. The default, `NULL`, uses HIF
#'   if the file name ends in `.json` or `.hif`, and otherwise text.
#' @param nodes A string that gives the path of a text file to which the roster is written. The
#'   default, `NULL`, writes no roster file.
#' @param header A logical value that says whether a text file starts with a line of column names.
#'   The default is `TRUE`. A file without a header can contain only `t`, `i` and `j`.
#'
#' @return `x`, invisibly.
#' @export
#' @examples
#' # Write the contacts and the roster to two CSV files.
#' file <- tempfile(fileext = ".csv")
#' roster <- tempfile(fileext = ".csv")
#' write_contacts(sim_ward, file, nodes = roster)
#'
#' # Read them again. `tz` converts the times from seconds to date-times.
#' read_contacts(file, nodes = roster, tz = "UTC")
write_contacts <- function(x, file, format = NULL, nodes = NULL, header = TRUE) {
  check_required()
  paths <- c(check_string(file), if (!is.null(nodes)) check_string(nodes))
  check_output_extensions(paths)
  has_hif_extension <- grepl("[.](json|hif)([.]gz)?$", file, ignore.case = TRUE)
  format <- check_choice(format %||% if (has_hif_extension) "hif" else "tij", c("tij", "hif"))
  targets <- vapply(paths, resolve_writable_path, "")
  if (anyDuplicated(targets)) {
    abort(
      "argument",
      "{.arg nodes} and {.arg file} must be different paths, but both resolve to
       {.file {targets[[1]]}}."
    )
  }
  check_flag(header)
  contacts <- prepare_output_contacts(x, format, header)
  roster <- expand_roster(node_attributes(contacts))
  if (format == "tij" || !is.null(nodes)) check_text_ids(roster$node)
  extra_columns <- select_extra_columns(contacts, has_column_names = format == "tij" && header)
  contact_writer <- if (format == "hif") {
    new_hif_writer(contacts, roster)
  } else {
    new_tij_writer(contacts, extra_columns, file, header)
  }
  roster_writer <- if (!is.null(nodes)) new_table_writer(roster, nodes, has_header = TRUE)
  replace_files(targets, c(contact_writer, roster_writer))
  invisible(x)
}

check_output_extensions <- function(paths) {
  is_unsupported <- grepl("[.](xlsx?|zip|xz|bz2|rds)$", paths, ignore.case = TRUE)
  if (!any(is_unsupported)) return(invisible())
  abort("file", c(
    "Unsupported file extension in {format_values(basename(paths[is_unsupported]))}.",
    i = "{.arg file} and {.arg nodes} must be text or JSON, uncompressed or {.file .gz}."
  ))
}

prepare_output_contacts <- function(x, format, has_header) {
  is_hypergraph <- inherits(x, "hetn_hypergraph")
  contacts <- if (is_hypergraph && format == "hif") {
    convert_to_contacts(check_hypergraph(x), is_grouped = TRUE)
  } else {
    as_valid_contacts(x)
  }
  if (is_hypergraph && format == "tij" && !has_header && !is.null(contacts[["end"]])) {
    inform("With {.code header = FALSE}, the file cannot store the links' contact time.")
    contacts$end <- NULL
  }
  if (isTRUE(get_contacts_metadata(contacts)$reading$unmeasured)) {
    inform(
      "The contact time is unknown, and the file cannot record that. When it is read, each row
       will count as contact for an entire snapshot, which may overestimate contact time."
    )
  }
  contacts
}

check_text_ids <- function(ids) {
  is_invalid <- grepl("^[ \t\u00a0]|[ \t\u00a0]$|[\r\n]", ids)
  if (!any(is_invalid)) return(invisible())
  abort(
    "id",
    "Ids in a text file must not have line breaks, or leading or trailing spaces:
     {format_values(ids[is_invalid])}."
  )
}

# Returns the names of the non-standard columns to write: those that were read with `keep`.
select_extra_columns <- function(contacts, has_column_names) {
  extra_columns <- setdiff(names(contacts), contact_columns)
  selected <- if (has_column_names) intersect(get_contacts_metadata(contacts)$kept, extra_columns)
  omitted <- setdiff(extra_columns, selected)
  if (length(omitted) > 0) {
    inform(c(
      "These columns are not written: {.field {omitted}}.",
      i = "An additional column is written only if it was read with {.arg keep}, and only to a
           text file with a header."
    ))
  }
  selected
}

new_tij_writer <- function(contacts, extra_columns, file, has_header) {
  columns <- get_columns(contacts)[intersect(contact_columns, names(contacts))]
  time_columns <- intersect(c("time", "end"), names(columns))
  columns[time_columns] <- lapply(columns[time_columns], format_tij_times)
  if (!is.null(columns$gathering)) columns$gathering <- as_ids(columns$gathering, "gathering")
  names(columns)[1:3] <- c("t", "i", "j")
  if (!has_header && length(columns) > 3) {
    abort(
      "argument",
      "With {.code header = FALSE}, the column {.field {names(columns)[-(1:3)]}} would be lost."
    )
  }
  columns <- c(columns, Filter(is.atomic, get_columns(contacts)[extra_columns]))
  new_table_writer(columns, file, has_header)
}

format_tij_times <- function(time) {
  index <- index_values(as.double(time))
  # Write 1.125 as 1.1250, so that the decimal point cannot be parsed as a thousands separator.
  sub("^([0-9]{1,3}[.][0-9]{3})$", "\\10", format_numbers(index$levels))[index$codes]
}

# Returns a writer for replace_files(): a function of a path that returns the number of lines.
new_table_writer <- function(columns, file, has_header) {
  separator <- if (grepl("[.]csv([.]gz)?$", file, ignore.case = TRUE)) "," else "\t"
  is_text <- vapply(columns, function(values) is.character(values) || is.factor(values), NA)
  columns <- get_columns(columns)
  columns[is_text] <- lapply(columns[is_text], function(text) {
    escape_formula(enc2utf8(as.character(text)))
  })
  names(columns) <- escape_formula(enc2utf8(names(columns)))
  strings <- cpp_find_distinct_text(c(columns[is_text], list(names(columns))))
  # With one column or no header, any delimiter inside a field could be detected as the separator.
  quote <- if (any(grepl("[ ,;|\t]", strings, useBytes = TRUE))) TRUE else "auto"
  multiline_strings <- grep("\n", strings, value = TRUE, fixed = TRUE, useBytes = TRUE)
  newline_counts <- lengths(gregexpr("\n", multiline_strings, fixed = TRUE))
  count_newlines <- function(text) {
    if (length(multiline_strings) == 0) return(0)
    sum(newline_counts[match(text, multiline_strings)], na.rm = TRUE)
  }
  function(path) {
    data.table::fwrite(
      columns, path,
      sep = separator, quote = quote, col.names = has_header, nThread = resolve_threads(NULL),
      showProgress = FALSE
    )
    header_line_count <- if (has_header) 1 + count_newlines(names(columns)) else 0
    header_line_count + length(columns[[1]]) + sum(vapply(columns[is_text], count_newlines, 0))
  }
}
