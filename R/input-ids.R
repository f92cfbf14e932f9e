# Converts `values` to UTF-8 ids. Equal numbers yield the same id regardless of storage type.
as_ids <- function(values, column) {
  if (inherits(values, "integer64")) {
    rlang::check_installed("bit64", "to read 64-bit ids.")
    return(bit64::as.character.integer64(values))
  }
  if (!is.atomic(values) || !is.null(dim(values)) || is.complex(values) || is.raw(values)) {
    abort("id", "Column {.field {column}} must contain text or numbers, not <{class(values)[1]}>.")
  }
  if (!is.numeric(values)) return(enc2utf8(as.character(values)))
  values <- as.vector(unclass(values))
  inexact <- values[is.finite(values) & abs(values) >= 2^53]
  if (length(inexact) > 0) {
    abort("id", c(
      "Column {.field {column}} has numeric ids of 2^53 or more, which are inexact:
       {format_values(inexact)}.",
      i = "Distinct ids may already have been merged. Read the ids as text."
    ))
  }
  format_numbers(values)
}

# pandas writes all integers of a column as 7.0 if any value is missing.
strip_float_suffix <- function(ids) {
  values <- stats::na.omit(cpp_find_distinct_text(list(ids)))
  if (length(values) == 0 || !all(grepl("^-?[0-9]+[.]0$", values, useBytes = TRUE))) return(ids)
  inform("Removed the suffix .0 from ids such as {format_values(values[1])}.")
  map_distinct(ids, sub, pattern = "[.]0$", replacement = "")
}

check_utf8 <- function(text, description) {
  invalid <- !validUTF8(text)
  if (!any(invalid)) return(invisible())
  abort("encoding", c(
    "Some {description} are not UTF-8 text: {format_values(text[invalid])}.",
    i = "Specify the file's encoding, as in {.code encoding = \"CP1252\"}.
         A second element applies to the roster."
  ))
}

# Reports probable typos in `ids`, which are otherwise used verbatim.
report_suspect_ids <- function(ids) {
  normalised <- normalise_for_comparison(ids)
  numbers <- parse_with_decimal(ids, ".")
  is_exact <- !is.na(numbers) & abs(numbers) < 1e15
  normalised[is_exact] <- format_numbers(numbers[is_exact])
  # Spreadsheets keep 15 digits, and write fewer in scientific notation.
  is_rounded <- grepl("^[0-9]([.,][0-9]+)?[eE][+][0-9]{2}$|^[0-9]{15}0+$", ids)
  if (any(is_rounded)) {
    examples <- format_values(ids[is_rounded])
    inform("A spreadsheet may have rounded these ids, and merged people: {examples}.")
  }
  is_similar <- vctrs::vec_duplicate_detect(normalised)
  if (any(is_similar)) {
    examples <- format_values(ids[is_similar][order(normalised[is_similar])])
    inform(c(
      "These ids look alike, but are treated as different people: {examples}.",
      i = "If they are one person, correct the ids."
    ))
  }
  is_marker <- is_missing_text(ids) | to_ascii_lower(ids) %in% c("none", "unknown", ".", "-", "?")
  if (!any(is_marker)) return(invisible())
  inform(c(
    "Kept {format_values(ids[is_marker])} as a person, so all rows with that id are one person's
     contacts.",
    i = "If it denotes a missing id, remove those rows."
  ))
}

report_similar_values <- function(values, name) {
  if (!is.character(values)) return(invisible())
  values <- enc2utf8(cpp_find_distinct_text(list(values)))
  values <- values[!is.na(values) & validUTF8(values)]
  similar <- values[vctrs::vec_duplicate_detect(normalise_for_comparison(values))]
  if (length(similar) == 0) return(invisible())
  inform(
    "These values of {.field {name}} look alike, but are treated as different categories:
     {format_values(similar)}."
  )
}
