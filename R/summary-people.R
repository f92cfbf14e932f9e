#' Summarise each person's contacts
#'
#' Returns the descriptive statistics of a contact study, with one row for each person. They include
#' the time present, the number of distinct partners (the degree), the contact time, the proportion
#' of contact in groups, and the stability of contacts. They can be computed for the whole study or
#' by period.
#'
#' @details
#' A link is one pair of people in contact during one snapshot. A spell is a run of consecutive
#' snapshots in which a pair is linked. With `slots = "event"`, two snapshots are consecutive unless
#' a whole snapshot would fit between them. A triad is a group of three people, as defined by
#' `triads` in [temporal_hypergraph()]. Each link is counted for both of its people, so the columns
#' `links` and `seconds` sum to twice the totals for the study.
#'
#' All statistics except `partners` and `seconds` depend on the snapshot `width`, so report the
#' width with them. To obtain spells as the sensors recorded them, set the width to their sampling
#' interval. The contact time of a link cannot exceed the width. If the width is not a multiple of
#' the sampling interval, `seconds` can therefore be slightly less than the total of the readings.
#'
#' `turnover` compares each day with the most recent earlier day on which the person had contacts.
#' It is the number of partners who were not met on that earlier day divided by the number of
#' partners, each summed over all of the person's days except the first. It is `NA` for a person who
#' had contacts on one day only. Days are defined as in [hetn_count()].
#'
#' @section Time present:
#' Presence intervals that you gave as `presence` in [temporal_hypergraph()] are used as given.
#' Otherwise, they are inferred from the contacts. An inferred interval begins at the start of a
#' snapshot in which the person has a contact. It ends with their last such snapshot before four or
#' more clock hours without contacts, so a night at home is not counted. If snapshots are longer
#' than an hour, this rule counts snapshots instead of hours. If times have no unit, it counts runs
#' of 12 snapshots.
#'
#' Inferred intervals are biased in both directions. They omit the time before the first contact and
#' after the last, and a night in which a patient has no contacts, which overestimates contact per
#' hour. They include absences of up to three clock hours, such as lunch at home, which
#' underestimates it. Specify `presence` before you compare rates per hour. The time present is
#' unknown for a person who has neither contacts nor a specified presence interval.
#'
#' @section Incomplete participation:
#' If the hypergraph has a `participation`, all statistics are `NA` for non-participants. For
#' participants, `partners`, `seconds`, `links`, `spells` and `triads` are Horvitz-Thompson
#' estimates that include contacts with non-participants. They are unbiased if participation is
#' random within classes. `spell_seconds`, `spell_snapshots`, `spells_per_partner` and
#' `triads_per_link` are ratios of these estimates.
#'
#' The other columns are not corrected, and describe contacts among participants only. `snapshots`,
#' `concurrency`, `group_share` and `group_link_share` are therefore underestimates.
#'
#' @section Results by period:
#' If you group by time, each person has a row for each period in which they were present or had a
#' link. Presence intervals are split at the boundaries between periods, and a link belongs to the
#' period in which its snapshot starts. `hours`, `seconds`, `links`, `snapshots` and `triads`
#' therefore sum to their values for the whole study. A spell that crosses a boundary is counted in
#' both periods.
#'
#' `turnover` then compares periods instead of days. For a period that recurs, such as an hour of
#' the day, it pools all occurrences of that period.
#'
#' @inheritParams hetn_count
#' @param by A character vector of time groupings: `"day"`, `"hour"`, `"period"` or the names of
#'   label columns in `periods`, as in [hetn_count()]. The default, `NULL`, summarises the whole
#'   study, or each period if you give `periods`.
#'
#' @return A tibble with one row for each person, or for each person in each period. It starts with
#'   the id in `node`, the node attributes and the time groupings in `by`. An attribute that has the
#'   same name as another column gets the prefix `node_`. The remaining columns are:
#'
#' | Column | Meaning |
#' |---|---|
#' | `hours` | The time present in hours, or `NA` if it is unknown. See "Time present". |
#' | `stays` | Whether the presence intervals were `"stated"` by you or `"inferred"`. |
#' | `partners` | The number of distinct people met. |
#' | `seconds` | The contact time in seconds. One minute with two people counts as two minutes. |
#' | `links` | The number of links, summed over snapshots. |
#' | `snapshots` | The number of snapshots in which the person has at least one link. |
#' | `concurrency` | `links / snapshots`, the mean number of neighbours in those snapshots. |
#' | `spells` | The number of spells, summed over partners. |
#' | `spell_seconds` | `seconds / spells`, the mean contact time of a spell. |
#' | `spell_snapshots` | `links / spells`, the mean length of a spell in snapshots. |
#' | `spells_per_partner` | `spells / partners`, the mean number of spells with each partner. |
#' | `triads` | The number of triads that include the person, summed over snapshots. |
#' | `triads_per_link` | `triads / links`. |
#' | `group_share` | The proportion of `seconds` that comes from links in a triad. |
#' | `group_link_share` | The proportion of `links` that are in a triad. |
#' | `persistence` | The proportion of `links` that also existed in the previous snapshot. |
#' | `turnover` | The proportion of a day's partners who were not met on the previous active day. |
#'
#' A ratio is `NA` if its denominator is zero. If contact time is unknown, `seconds`,
#' `spell_seconds` and `group_share` are `NA`; use `links`, `spell_snapshots` and `group_link_share`
#' instead.
#' @seealso [hetn_mixing()] for contact between classes of people, and [summarise_pairs()] for
#'   contact between pairs.
#' @export
#' @examples
#' h <- temporal_hypergraph(sim_ward, width = 150)
#' people <- hetn_people(h)
#' people[c("node", "role", "partners", "seconds", "spell_seconds", "concurrency", "group_share")]
#'
#' # The median degree and contact time in each role.
#' aggregate(cbind(partners, seconds) ~ role, people, median)
#'
#' # One row for each person on each day.
#' hetn_people(h, by = "day")
hetn_people <- function(x, by = NULL, periods = NULL, threads = NULL) {
  check_required()
  if (is_bare_list(x)) return(new_table(stack_tables(map_datasets(hetn_people, environment()))))
  x <- check_hypergraph(x)
  plan <- plan_groupings(x, by, periods)
  attribute_names <- setdiff(plan$people, "node")
  if (length(attribute_names) > 0) {
    abort("argument", c(
      "{.arg by} must name time groupings, not the attribute {format_values(attribute_names)}.",
      i = "The result has a row for each person, with their attributes. Summarise it with
           {.fn aggregate}, or use {.fn hetn_mixing} for contact between classes."
    ))
  }
  period_summary <- summarise_periods(x, plan)
  person_time <- period_summary$person_time
  totals <- cpp_compute_node_totals(
    x$core, get_link_seconds(x), count_triads_per_link(x, threads),
    build_time_partition(x, plan, period_summary$snapshot_period), new_job(1, "Summing contacts")
  )
  keys <- list_node_periods(x, plan, person_time, totals)
  statistics <- c(
    lookup_columns_or_zero(keys, person_time),
    list(stays = rep(period_summary$presence_source, length(keys$person))),
    compute_node_statistics(lookup_columns_or_zero(keys, totals), x)
  )
  statistics$hours[!keys$person %in% person_time$person | !x$rules$clock$timed] <- NA
  if (!is.null(get_incomplete_participation(x))) {
    statistics <- correct_node_statistics(statistics, keys, x, plan, period_summary, threads)
  }
  check_period_name_conflicts(plan$time, names(statistics))
  columns <- c(take_rows(period_summary$keys, keys$period), statistics)
  nodes <- take_rows(get_columns(x$nodes), keys$person)
  has_conflict <- names(nodes) %in% names(columns)
  names(nodes)[has_conflict] <- paste0("node_", names(nodes)[has_conflict])
  report_unknown_hours(plan$time, x$rules$clock)
  new_table(c(stats::setNames(nodes, make.unique(names(nodes), "_")), columns))
}

# The partition of snapshots that src/core/hypergraph/node_totals.h takes. Turnover compares
# successive intervals: days by default, or else the contiguous occurrences of periods.
build_time_partition <- function(h, plan, period) {
  width <- get_snapshot_length(h)
  interval_index <- 0 * h$starts
  if (length(plan$time) > 0) {
    intervals <- plan$cut_intervals(
      list(person = 1L, from = h$starts[1], until = max(h$starts) + width)
    )
    interval_index <- findInterval(h$starts, sort(intervals$from))
  } else if (h$rules$clock$timed) {
    interval_index <- as.double(get_day(h$starts, h$rules$clock))
  }
  list(
    period = period,
    interval = cumsum(c(TRUE, diff(interval_index) != 0 | diff(period) != 0)),
    is_consecutive = as.integer(is_consecutive_snapshot(h))
  )
}

# The `person` and `period` of each row of the result.
list_node_periods <- function(h, plan, person_time, totals) {
  node_count <- h$core$people
  if (length(plan$time) == 0) {
    return(list(person = seq_len(node_count), period = rep(1L, node_count)))
  }
  key_names <- c("person", "period")
  group_rows(Map(c, person_time[key_names], totals[key_names]))$keys
}

compute_node_statistics <- function(totals, h) {
  if (is.null(h$study$seconds)) totals$seconds[] <- NA
  link_count <- totals$links
  totals$triads <- as_integer_if_in_range(totals$triad_links / 2)
  c(totals[c("partners", "seconds", "links", "snapshots")], list(
    concurrency = compute_ratio(link_count, totals$snapshots)
  ), compute_spell_statistics(totals), list(
    group_share = compute_ratio(totals$group_seconds, totals$seconds),
    group_link_share = compute_ratio(totals$group_links, link_count),
    persistence = compute_ratio(totals$kept_links, link_count),
    turnover = compute_ratio(totals$new_partners, totals$compared)
  ))
}

compute_spell_statistics <- function(totals) {
  list(
    spells = totals$spells,
    spell_seconds = compute_ratio(totals$seconds, totals$spells),
    spell_snapshots = compute_ratio(totals$links, totals$spells),
    spells_per_partner = compute_ratio(totals$spells, totals$partners),
    triads = totals$triads,
    triads_per_link = compute_ratio(totals$triads, totals$links)
  )
}

# Sums over partners and triads get their Horvitz-Thompson estimates.
correct_node_statistics <- function(statistics, keys, h, plan, period_summary, threads) {
  participation <- h$study$participation
  pairs <- sum_links_by_pair(h, period_summary$snapshot_period, threads)
  pairs$partners <- rep(1, length(pairs$from))
  people <- c(pairs$from, pairs$to)
  weights <- get_partner_weights(participation, people, c(pairs$to, pairs$from))
  find_rows <- function(person, period) {
    vctrs::vec_match(new_table(list(person = person, period = period)), new_table(keys))
  }
  rows <- find_rows(people, rep(pairs$period, 2))
  totals <- lapply(pairs[c("partners", "seconds", "links", "spells")], function(values) {
    sum_by(weights * values, rows, length(keys$person))
  })
  if (is.null(h$study$seconds)) totals$seconds[] <- NA
  # With k = 0, a person's parts of order 2 are their triads.
  plan[c("by", "people")] <- list(c("node", plan$time), "node")
  settings <- new_count_settings(h, 0, 2, "any", NULL, parts = TRUE)
  parts <- count_hypergraph(h, settings, plan, threads)
  parts <- add_part_estimates(parts, h, settings, plan, threads)
  periods <- rep(1L, nrow(parts))
  if (length(plan$time) > 0) {
    periods <- vctrs::vec_match(new_table(parts[plan$time]), new_table(period_summary$keys))
  }
  rows <- find_rows(match(parts$node, h$nodes$node), periods)
  totals$triads <- sum_by(parts$estimate * (parts$order == 2), rows, length(keys$person))
  statistics <- utils::modifyList(statistics, c(totals[1:3], compute_spell_statistics(totals)))
  lapply(statistics, replace, !participation$is_observed[keys$person], NA)
}
