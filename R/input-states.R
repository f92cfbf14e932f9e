# State-change logs, in which each row records the start or the end of a link.

state_words <- list(
  starts = c(
    "up", "on", "add", "added", "start", "started", "begin", "open", "connect", "connected",
    "enter", "join", "found", "+"
  ),
  ends = c(
    "down", "off", "remove", "removed", "delete", "deleted", "del", "end", "ended", "stop", "close",
    "closed", "disconnect", "disconnected", "exit", "leave", "lost", "finish", "-"
  )
)
state_names <- c("state", "status", "event", "action", "type", "op", "operation", "change")

# Parses `values` as TRUE for a start, FALSE for an end, and NA otherwise. Set `allows_numbers` only
# if the column is known to contain states.
parse_states <- function(values, allows_numbers = TRUE) {
  index <- index_values(as.character(values))
  # Strips the prefix of values such as LINK_UP and ContactStart.
  text <- sub("^(link|contact|edge)[ _.-]?", "", to_ascii_lower(truncate_text(index$levels, 20)))
  is_start <- text %in% c(state_words$starts, if (allows_numbers) c("1", "+1", "true"))
  is_end <- text %in% c(state_words$ends, if (allows_numbers) c("0", "-1", "false"))
  ifelse(is_start | is_end, is_start, NA)[index$codes]
}

locate_state <- function(table, names) {
  Find(function(position) {
    is.atomic(table$columns[[position]]) && setequal(
      parse_states(table$columns[[position]], FALSE), c(TRUE, FALSE)
    )
  }, which(names %in% state_names))
}

has_state_values <- function(values, words) {
  has_state_name <- any(words %in% c(state_names, "active", "connected", "up"))
  states <- parse_states(values, has_state_name || "+1" %in% values)
  all(c(TRUE, FALSE) %in% states) && mean(is.na(states)) < 0.5
}

# Whether the column at `position` has exactly two distinct values that alternate within each pair.
is_alternating <- function(table, position, used) {
  rows <- lapply(
    table$columns[c(position, used$from, used$to)],
    function(column) as.character(utils::head(column, 5000))
  )
  if (length(rows) < 3 || length(unique(rows[[1]])) != 2 || anyNA(unlist(rows))) return(FALSE)
  by_pair <- split(rows[[1]], paste(pmin(rows[[2]], rows[[3]]), pmax(rows[[2]], rows[[3]])))
  has_alternating_values <- function(values) {
    all(values == rep_len(unique(rows[[1]]), length(values)))
  }
  sum(lengths(by_pair) > 1) > 1 && mean(vapply(by_pair, has_alternating_values, NA)) >= 0.9
}

# Row indices sorted by `pair` and `time`. A simultaneous start and end are ordered so that each
# changes the state.
order_states <- function(pair, time, is_start) {
  instant <- get_row_group_ids(new_table(list(pair = pair, time = time)), c("pair", "time"))
  rows <- order(pair, time)
  is_tied <- is_mixed(instant, is_start)[rows]
  last_untied <- cummax(seq_along(rows) * !is_tied)
  was_up <- c(FALSE, is_start[rows])[last_untied + 1] &
    c(0, pair[rows])[last_untied + 1] == pair[rows]
  rows[order(pair[rows], time[rows], is_start[rows] == was_up)]
}

# Converts state changes to intervals. A start is closed by the pair's next end, or remains open. An
# end without a start is left-censored, and starts at the minimum time.
pair_states <- function(source) {
  if (!isTRUE(source$has_states)) return(source)
  is_start <- parse_states(source$fields$state)
  if (anyNA(is_start)) {
    abort_rows(
      "column", source, "state", which(is.na(is_start)),
      "a value that is neither a start nor an end",
      "Use up and down, add and remove, or 1 and 0.", source$fields$state[is.na(is_start)]
    )
  }
  fields <- source$fields
  people <- cpp_index_text(fields[c("from", "to")])$codes
  # A pair may have several links at once: one per network interface, or one per direction.
  keys <- list(lower = do.call(pmin, people), higher = do.call(pmax, people))
  keys$channel <- fields[[".channel"]]
  pair <- get_row_group_ids(new_table(keys), names(keys))
  rows <- order_states(pair, as.double(fields$time), is_start)
  equals_previous <- function(values) c(FALSE, values[-1] == values[-length(values)])
  is_repeated <- equals_previous(pair[rows]) & equals_previous(is_start[rows])
  source <- drop_rows(source, seq_along(rows) %in% rows[is_repeated], "repeated state")
  rows <- rows[!is_repeated]
  is_closed <- is_start[rows] & c(pair[rows][-1] == pair[rows][-length(rows)], FALSE)
  is_spell <- is_start[rows] | !duplicated(pair[rows])
  time <- as.double(fields$time)[rows]
  end <- ifelse(is_closed, c(time[-1], NA), ifelse(is_start[rows], Inf, time))
  left_censored_count <- sum(is_spell & !is_start[rows])
  if (left_censored_count > 0) {
    subject <- format_quantity(left_censored_count, "contact has", "contacts have")
    inform(
      "{subject} an end event but no start event (left-censored). The start is set to the earliest
       time in the data."
    )
  }
  time[!is_start[rows]] <- min(time)
  spell_rows <- which(is_spell)[order(rows[is_spell])]
  source$used <- length(rows)
  source$fields <- take_rows(fields[!names(fields) %in% c("state", ".channel")], rows[spell_rows])
  source$fields[c("time", "end")] <- lapply(list(time, end), function(seconds) {
    `attributes<-`(seconds[spell_rows], attributes(fields$time))
  })
  source
}
