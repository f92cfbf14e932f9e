# Converts a source's time, end and duration to `time` and `end`, as numbers or POSIXct.

resolve_times <- function(source, options) {
  roles <- intersect(c("time", "end", "duration"), names(source$fields))
  options$date_order <- options$date_order %||% find_date_order(source, setdiff(roles, "duration"))
  has_ends <- length(roles) > 1
  if (has_ends) source <- handle_spreadsheet_errors(source, roles[2], options)
  parsed <- lapply(stats::setNames(nm = roles), parse_times, source = source, options = options)
  if (!is.null(options$anchor) && !is.null(parsed$time$tz)) {
    abort("argument", c(
      "{.arg anchor} requires numeric times, but column {.field {source$column_labels[['time']]}}
       contains dates."
    ))
  }
  is_zoneless <- isTRUE(parsed$time$is_time_of_day) || isTRUE(parsed$time$is_date_only) && !has_ends
  if (is_zoneless && !is.null(options$tz) && is.null(options$anchor)) {
    # Neither times of day nor dates are instants, and a time zone would only shift them.
    return(resolve_times(source, replace(options, "tz", list(NULL))))
  }
  check_time_types(parsed, source)
  if (!is.null(parsed$end) && !is.null(source$fields[["member"]])) {
    parsed$end$seconds <- include_end_dates(parsed$end, source$fields$end, parsed$time$seconds)
  }
  source$fields[roles] <- lapply(parsed, `[[`, "seconds")
  if (anyNA(source$fields$time)) {
    source <- handle_missing_values(source, is.na(source$fields$time), "time", "time", options)
  }
  if (length(source$fields$time) == 0) return(source)
  check_finite_times(source, "time", source$fields$time)
  if (isTRUE(parsed$time$is_time_of_day)) check_midnight(source)
  report_unit(source$seconds["time"])
  if (has_ends) source$fields$end <- resolve_ends(source, roles[2], parsed$end$unit)
  source$fields$duration <- NULL
  if (has_serial_dates(parsed$time, options)) return(convert_serial_dates(source, options$tz))
  convert_to_date_times(source, options$anchor, options$tz, parsed$time$tz)
}

# Makes date-only ends inclusive of that date. `parsed` is parse_times() of `values`.
include_end_dates <- function(parsed, values, starts) {
  if (is.null(parsed$is_date_only)) return(parsed$seconds)
  is_date <- !is.na(parsed$seconds) & !grepl(":", as.character(values), fixed = TRUE)
  next_days <- to_local_seconds(parsed$seconds[is_date], parsed$tz) + 86400
  ends <- replace(parsed$seconds, is_date, to_utc_seconds(next_days, parsed$tz))
  # An end date before the start date is left unchanged, so that resolve_ends() rejects it.
  ifelse(ends > starts | is.na(starts), ends, parsed$seconds)
}

# Converts seconds to POSIXct if `anchor`, `stated_tz` or `parsed_tz` is set.
convert_to_date_times <- function(source, anchor, stated_tz, parsed_tz) {
  tz <- if (is.null(anchor)) stated_tz %||% parsed_tz else get_time_zone(anchor)
  time <- source$fields$time
  if (!is.null(anchor) && min(time) > 10 * 365 * 86400) {
    abort("time", c(
      "The times appear to be Unix timestamps: their minimum is {format_count(min(time))}.",
      i = "Specify {.arg tz} instead of {.arg anchor}."
    ))
  }
  if (!is.null(tz) && is.null(parsed_tz)) {
    require_seconds(new_time_axis(time, stats::median(time)), "dates in a time zone")
  }
  for (role in intersect(c("time", "end"), names(source$fields))) {
    seconds <- source$fields[[role]]
    if (!is.null(anchor)) seconds <- seconds + as.double(anchor)
    source$fields[[role]] <- as_time(seconds, list(tz = tz))
  }
  source
}

# Spreadsheet serial dates are days since 1899-12-30. As days since 1970 they would be after 2040.
has_serial_dates <- function(parsed, options) {
  !is.null(options$tz) && is.null(options$anchor) && identical(parsed$unit, 86400) &&
    isTRUE(min(parsed$seconds, na.rm = TRUE) > 25569 * 86400)
}

convert_serial_dates <- function(source, tz) {
  inform("Read the times as a spreadsheet's days since 30 December 1899.")
  for (role in intersect(c("time", "end"), names(source$fields))) {
    reject_values <- function(is_invalid, ...) {
      if (any(is_invalid)) abort_rows("time", source, role, which(is_invalid), ...)
    }
    local_seconds <- source$fields[[role]] - 25569 * 86400
    source$fields[[role]] <- .POSIXct(to_utc_seconds(local_seconds, tz, reject_values), tz)
  }
  source
}

# An empty end denotes an open interval, but a spreadsheet error value is invalid.
handle_spreadsheet_errors <- function(source, role, options) {
  values <- source$fields[[role]]
  is_error <- logical(NROW(values))
  if (is.character(values) || is.factor(values)) is_error <- is_error_text(values)
  if (isTRUE(source$hides_errors)) is_error <- is_error | is.na(values)
  if (!any(is_error)) return(source)
  if (options$missing == "drop") return(drop_rows(source, is_error, paste("error as", role)))
  abort_rows(
    "time", source, role, which(is_error), "a possible spreadsheet error value",
    "Fix it, use Inf for an open end, or drop such rows with `missing = \"drop\"`."
  )
}

# Reports the conversion to seconds, since it also changes the unit of a numeric `width`.
report_unit <- function(seconds) {
  if (!isTRUE(seconds != 1)) return(invisible())
  unit_name <- rev(names(which(seconds_per_unit == seconds)))[1]
  inform(
    "Converted the times from {unit_name}s to seconds, so a numeric {.arg width} is in seconds."
  )
}

check_finite_times <- function(source, role, values) {
  if (max(values, -min(values)) <= 2^53) return(invisible())
  rows <- which(abs(values) > 2^53)
  if (all(is.infinite(values[rows]))) abort_rows("time", source, role, rows, "an infinite time")
  advice <- "If these are nanoseconds, use `unit = \"ns\"`."
  abort_rows("time", source, role, rows, "a time too large to be exact (over 2^53)", advice)
}

check_time_types <- function(parsed, source) {
  labels <- source$column_labels
  if (!is.null(parsed$duration$tz)) {
    abort("time", "Column {.field {labels[['duration']]}} contains dates, not durations.")
  }
  is_mixed <- !is.null(parsed$end) && is.null(parsed$time$tz) != is.null(parsed$end$tz)
  if (is_mixed && !all(is.na(parsed$end$seconds)) && !all(is.na(parsed$time$seconds))) {
    abort(
      "time", "Columns {.field {labels[c('time', 'end')]}} must both contain dates, or neither."
    )
  }
  if (isTRUE(parsed$time$is_date_only) && isTRUE(parsed$duration$is_unitless)) {
    abort("time", c(
      "The times are dates, so column {.field {labels[['duration']]}} requires a {.arg unit}.",
      i = "Specify it, as in {.code unit = \"day\"} or {.code unit = \"min\"}."
    ))
  }
}

# Rejects times of day that may wrap around midnight: every decrease exceeds 4 hours, or their
# longest gap exceeds the gap across midnight.
check_midnight <- function(source) {
  time <- source$fields$time
  steps <- diff(time)
  wraps_around <- any(steps < 0) && all(steps[steps < 0] < -4 * 3600)
  midnight_gap <- 86400 - diff(range(time))
  has_longer_gap <- max(time) <= 86400 && max(diff(sort(time)), 0) > midnight_gap
  if (!wraps_around && !has_longer_gap) return(invisible())
  abort_rows(
    "time", source, "time", if (wraps_around) which(steps < 0) + 1 else which.min(time),
    "a time of day that may be after midnight",
    "Add a column of dates, even if all rows are from one day."
  )
}

resolve_ends <- function(source, role, unit) {
  time <- source$fields$time
  end <- source$fields[[role]] + if (role == "duration") time else 0
  if (isTRUE(source$has_inclusive_ends) && !is.null(unit)) end <- end + unit
  if (isTRUE(source$shares_date)) end <- move_overnight_ends(time, end)
  invalid_rows <- which(end < time)
  if (length(invalid_rows) > 0) {
    problem <- if (role == "end") "an end before its start" else "a negative duration"
    abort_rows("time", source, role, invalid_rows, problem)
  }
  is_open <- !is.finite(end)
  check_finite_times(source, role, replace(end, is_open, 0))
  replace(end, is_open, Inf)
}

# For `starts` and `ends` that share a date, an end over 12 hours before its start is on the next
# day.
move_overnight_ends <- function(starts, ends) {
  ends + 86400 * ((ends < starts - 12 * 3600) %in% TRUE)
}
