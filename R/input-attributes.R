# Type conversion and missing-value handling for node attributes, from files and data frames.

# A quoted or literal "NA" is text, such as Namibia's country code.
normalise_attribute <- function(values) {
  if (is.factor(values)) {
    levels(values) <- normalise_attribute(levels(values))
    return(values)
  }
  if (!is.character(values) || is.object(values) || !is.null(dim(values))) return(values)
  check_utf8(enc2utf8(values), "values of the node attributes")
  text <- utf8::utf8_normalize(trim_whitespace(values))
  is_missing <- (is_missing_text(text) & text != "NA") | is_blank(text) | is_error_text(text)
  replace(text, is_missing, NA)
}

# Converts the character vector `text` to logical, integer or double if every value parses as that
# type. Codes such as 007 or 3E1, and numbers of over 15 digits, remain text.
parse_attribute <- function(text, name, sep, decimal = NULL) {
  if (is.integer(text)) return(text)
  text <- normalise_attribute(text)
  values <- setdiff(text, c(NA, "NA"))
  if (length(values) == 0 && "NA" %in% text) return(text)
  if (all(to_ascii_lower(values) %in% c("true", "false"))) return(as.logical(to_ascii_lower(text)))
  is_decimal_stated <- !is.null(decimal)
  decimal <- decimal %||% if (any(grepl(",", values, fixed = TRUE))) "," else "."
  pattern <- sprintf("^-?(0|[1-9][0-9]{0,14})?([%s][0-9]+)?([eE][-+][0-9]+)?$", decimal)
  numbers <- as_numbers(chartr(",", ".", values))
  if (!all(grepl(pattern, values)) || anyNA(numbers)) return(text)
  is_ambiguous <- !is_decimal_stated && (decimal == ",") != identical(sep, ";") &&
    all(grepl("^-?([0-9]+|[1-9][0-9]{0,2}[.,][0-9]{3})$", values)) && any(grepl("[.,]", values))
  # Conversion would merge distinct codes such as 1.1 and 1.10.
  if (is_ambiguous || anyDuplicated(numbers[numbers != round(numbers)])) {
    inform(c(
      "The node attribute {.field {name}} remains text, since its numbers can be read in two ways:
       {format_values(values)}.",
      i = "If the separator is a decimal mark, specify it as {.arg decimal}. Codes such as 1.1 and
           1.10 always remain text."
    ))
    return(text)
  }
  if (!any(grepl("[.,eE]", values))) numbers <- as_integer_if_in_range(numbers)
  numbers[match(text, values)]
}

# `sep` is the field separator of the file that the attributes came from, and NULL or "" otherwise.
convert_attributes <- function(attributes, sep = NULL, decimal = NULL) {
  attributes <- if (isTRUE(nzchar(sep))) {
    Map(parse_attribute, attributes, names(attributes), list(sep), list(decimal))
  } else {
    lapply(attributes, normalise_attribute)
  }
  Map(report_similar_values, attributes, names(attributes))
  attributes
}
