# Parses and validates the `presence` argument.

# Returns the intervals as list(node, from, until), with NA for missing times. `contacts` needs the
# fields `nodes`, `clock`, `subset`, `person` and ascending `time` of encoded contacts.
read_presence <- function(presence, contacts) {
  if (is.null(evaluate_argument(presence))) return(NULL)
  table <- as_presence_table(presence, contacts$nodes)
  ids <- as_ids(table[[1]], names(table)[1])
  source <- new_source(
    list(time = table[[2]], end = table[[3]]),
    function(rows) paste("the presence interval of", format_values(ids[rows])),
    c(time = names(table)[2], end = names(table)[3])
  )
  times <- read_interval_times(source, contacts$clock)
  if (isTRUE(attr(table, "has_date_column"))) {
    times$end <- move_overnight_ends(times$time, times$end)
  }
  intervals <- lapply(list(from = times$time, until = times$end), function(seconds) {
    replace(seconds, is.infinite(seconds), NA)
  })
  check_presence_times(intervals, source, contacts)
  # As in contacts from an occupancy log, an open interval ends at the log's last time.
  is_open <- !is.na(intervals$from) & is.na(intervals$until)
  intervals$until[is_open] <- pmax(contacts$clock[["last_time"]] %||% NA, intervals$from[is_open])
  is_empty_row <- is_blank(ids) & is.na(intervals$from) & is.na(intervals$until)
  active_ids <- contacts$nodes$node[contacts$person + 1L]
  check_presence_ids(ids, is_empty_row, active_ids)
  intervals <- take_rows(c(list(node = ids), intervals), !is_empty_row)
  restrict_to_subset(intervals, contacts, active_ids)
}

# Returns the id, arrival and departure columns of `presence`, in that order.
as_presence_table <- function(presence, nodes) {
  if (is.character(presence) && length(presence) == 2) {
    presence <- expand_roster(nodes)[c("node", check_names(presence, names(nodes)[-1]))]
  }
  if (is_string(presence) && file.exists(presence)) {
    presence <- read_interval_file(presence, unlist(presence_column_names))
  }
  if (!is.data.frame(presence)) {
    abort_argument(
      "presence", "two node attributes, or a table or file of id, arrival and departure", presence
    )
  }
  column_names <- names(check_rectangular(presence))
  positions <- locate_presence_columns(column_names, c("member", "time", "end"))
  if (length(positions) == 3) {
    table <- list(columns = unname(get_columns(presence)), names = names(presence))
    times <- extract_time_fields(table, positions, list(columns = positions, seconds = NA))
    columns <- replace(get_columns(presence)[unlist(positions)], 2:3, times$fields)
    return(structure(columns, has_date_column = times$shares_date))
  }
  if (ncol(presence) != 3) {
    abort("argument", c(
      "{.arg presence} must have three columns (id, arrival and departure), not {ncol(presence)}.",
      i = "With more columns, name those three {.field id}, {.field start} and {.field end}."
    ))
  }
  words <- split_name_words(column_names[3])[[1]]
  if (any(words %in% c("dur", "duration", "length", "los")) || identical(words, "hours")) {
    abort("argument", c(
      "Column 3 of {.arg presence}, {.field {column_names[3]}}, must be a departure time, not a
       duration.",
      i = "Add the duration to the arrival time."
    ))
  }
  presence
}

check_presence_ids <- function(ids, is_empty_row, active_ids) {
  missing_rows <- which(is_blank(ids) & !is_empty_row)
  if (length(missing_rows) > 0) {
    abort("roster", "{.arg presence} has a missing id in {format_rows(missing_rows)}.")
  }
  unlisted_ids <- setdiff(active_ids, ids)
  if (length(unlisted_ids) > 0) {
    abort("roster", c(
      "{.arg presence} has no interval for {format_values(unlisted_ids)}.",
      i = "For a person who was always present, add a row with {.code NA} times."
    ))
  }
}

check_presence_times <- function(intervals, source, contacts) {
  reversed_rows <- which(intervals$until < intervals$from)
  if (length(reversed_rows) > 0) {
    abort_rows("time", source, "end", reversed_rows, "a departure before its arrival")
  }
  time_range <- get_contact_time_range(contacts)
  max_distance <- if (contacts$clock$timed) 50 * 365 * 86400 else Inf
  distances <- list(time = time_range[1] - intervals$from, end = intervals$until - time_range[2])
  for (field in names(distances)) {
    outlier_rows <- which(distances[[field]] > max_distance)
    if (length(outlier_rows) == 0) next
    abort_rows(
      "time", source, field, outlier_rows, "a time over 50 years from the contacts",
      "Encode an unknown time as a missing value, not as a sentinel date such as 9999-12-31."
    )
  }
}

get_contact_time_range <- function(contacts) {
  time <- unclass(contacts$time)
  c(time[1], max(time[length(time)], unclass(contacts$end)))
}

# Restricts `intervals` to the time range of `contacts`, if those are a subset of a study. If the
# subset excludes people, adds `is_member`: whether each interval makes its person a member.
restrict_to_subset <- function(intervals, contacts, active_ids) {
  subset <- contacts$subset
  time_range <- get_contact_time_range(contacts)
  if (isTRUE(subset$is_filter)) {
    inform(c(
      "{.arg contacts} were filtered, but rates are still divided by all {.arg presence} in their
       time range. If the filter was on the time of day, rates are too low.",
      i = "In that case, use the unfiltered contacts, with {.arg periods} in {.fn hetn_count}."
    ))
  }
  is_truncated <- (subset$cuts %||% 0) > 0
  if (any(is_truncated)) {
    time_range <- ifelse(subset$cuts == 2, time_range, extend_to_midnights(time_range, contacts))
    limits <- ifelse(is_truncated, time_range, c(-Inf, Inf))
    is_outside <- (intervals$until <= limits[1] | intervals$from >= limits[2]) %in% TRUE
    intervals$from <- pmax(intervals$from, limits[1])
    intervals$until <- pmin(intervals$until, limits[2])
    intervals <- take_rows(intervals, !is_outside)
  }
  if (!isTRUE(subset$excludes_people)) return(intervals)
  has_time <- !is.na(intervals$from) | !is.na(intervals$until)
  is_outside <- (intervals$until <= time_range[1] | intervals$from > time_range[2]) %in% TRUE
  has_concurrent_groups <- any(subset$concurrent_ids %in% intervals$node)
  is_in_subset <- has_time & !is_outside & !has_concurrent_groups
  intervals$is_member <- intervals$node %in% active_ids | is_in_subset
  intervals
}

extend_to_midnights <- function(time_range, contacts) {
  tz <- contacts$clock$tz
  # A non-empty range that ends at midnight excludes the following day.
  tolerance <- c(0, 1e-9 * (diff(time_range) > 0))
  days <- floor(to_local_seconds(time_range, tz) / 86400 - tolerance)
  to_utc_seconds(86400 * (days + 0:1), tz %||% "UTC")
}

# Returns list(time, end): the fields of `source` in seconds on `time_axis`.
read_interval_times <- function(source, time_axis) {
  report_spreadsheet_times(source, time_axis)
  starts <- read_interval_bound(source, "time", time_axis)$seconds
  ends <- read_interval_bound(source, "end", time_axis)
  list(time = starts, end = include_end_dates(ends, source$fields$end, starts))
}

read_interval_bound <- function(source, field, time_axis) {
  values <- source$fields[[field]]
  error_rows <- if (is.character(values) || is.factor(values)) which(is_error_text(values))
  if (length(error_rows) > 0) {
    abort_rows("time", source, field, error_rows, "a spreadsheet error value")
  }
  parsed <- read_user_times(field, source, time_axis)
  if (is.null(parsed$tz) != is.null(time_axis$tz) && !all(is.na(parsed$seconds))) {
    abort("time", c(
      "{.field {source$column_labels[field]}} and the contacts must both be dates, or both be
       numbers.",
      i = "The column contains {format_values(values)}.",
      i = if (is.null(time_axis$tz)) "Read the contacts with {.arg tz} or {.arg anchor}.",
      i = if (isTRUE(parsed$is_time_of_day)) "Add a date to each time of day."
    ))
  }
  parsed
}

# fread(), readr and readxl label local times as UTC, and readxl converts dates to midnights.
report_spreadsheet_times <- function(source, time_axis) {
  end <- source$fields$end
  is_utc <- inherits(end, "POSIXct") && get_time_zone(end) == "UTC"
  if (!is_utc || is.null(time_axis$tz)) return(invisible())
  seconds <- stats::na.omit(as.double(end))
  if (any(to_local_seconds(seconds, time_axis$tz) != seconds)) {
    inform(c(
      "{.field {source$column_labels}} are interpreted as UTC, but the contacts are in
       {time_axis$tz}.",
      i = "If they are local times, pass them as strings."
    ))
  }
  if (length(seconds) > 1 && all(seconds %% 86400 == 0)) {
    inform(c(
      "All times in {.field {source$column_labels['end']}} are 00:00, so each interval excludes
       its end date.",
      i = "To include the end date, convert the column with {.fn as.Date}."
    ))
  }
}
