#' Compute a contact matrix between classes of people
#'
#' Computes who mixes with whom. People are divided into classes by a node attribute, such as their
#' role. For each ordered pair of classes, the result gives the contact time that a member of the
#' first class has with members of the second, per hour present. This rate is also divided into
#' contact in pairs and contact in groups.
#'
#' @details
#' A link is one pair of people in contact during one snapshot, and it is counted once for each of
#' the two people. `links` and `seconds` are therefore the same from class A to class B as from B to
#' A, whereas `rate` differs if the two classes have different `hours`.
#'
#' A link within a class is counted twice, so that `rate` is the time that one member spends with
#' the other members. Halve `seconds` in those rows to obtain the total over pairs. The sum of
#' `seconds` over `other` equals the total `seconds` of the class's members in [hetn_people()].
#' Simultaneous contacts with several people are added together, so `rate` can exceed 3,600 seconds
#' per hour.
#'
#' If a link belongs to a triad (a group of three), all of its contact time in that snapshot counts
#' as contact in groups, regardless of the third person's class. The number of closed triads depends
#' on the snapshot width, because a longer snapshot can join separate contacts into a triad; see
#' `triads` in [temporal_hypergraph()].
#'
#' Two classes that never met have a row of zeros. People whose attribute is missing form the class
#' `NA`. People without contacts are counted in `people`, and contribute to `hours` if you specified
#' their presence. A class with no time present has a rate of `NA`. If contact time is unknown,
#' seconds and rates are `NA`, but links are still counted.
#'
#' @inheritSection hetn_people Time present
#'
#' @section Incomplete participation:
#' If the hypergraph has a `participation`, the rates include an estimate of the contact with
#' non-participants. Links, seconds and hours remain as observed. The estimate is unbiased if
#' participation is random within its classes and you specified `presence`. Inferred presence
#' intervals are shorter in a sample, which inflates the rates where contacts are sparse.
#'
#' A triad is not observed if its third person wore no sensor, so some contact that belongs in
#' `group_rate` is counted in `pair_rate`.
#'
#' @section Results by period:
#' If you group by time, every pair of classes has a row for each period in which anyone was present
#' or had a link. Presence intervals are split at the boundaries between periods, and a link belongs
#' to the period in which its snapshot starts.
#'
#' @inheritParams hetn_count
#' @param by A character vector that names exactly one node attribute, such as `"role"`, which
#'   defines the classes. It may also name time groupings, such as `"day"`, as in [hetn_people()].
#'   There is no default.
#'
#' @return A tibble with one row for each ordered pair of classes in each period, which [autoplot()]
#'   plots as a heat map. It has a column for each time grouping in `by`, followed by these columns:
#'
#' | Column | Meaning |
#' |---|---|
#' | `class` | The class whose contacts the row describes. |
#' | `other` | The class of the people whom they met. |
#' | `people` | The number of people in `class`, with or without contacts. |
#' | `present` | The number of them who have a presence interval in the period. |
#' | `hours` | Their total time present, in person-hours. |
#' | `stays` | Whether the presence intervals were `"stated"` by you or `"inferred"`. |
#' | `links` | The number of links between `class` and `other`. |
#' | `pair_links`, `group_links` | The numbers of those links outside and within triads. |
#' | `seconds`, `pair_seconds`, `group_seconds` | The contact times of those three sets of links. |
#' | `rate`, `pair_rate`, `group_rate` | Those contact times in seconds per person-hour. |
#' @export
#' @examples
#' h <- temporal_hypergraph(sim_ward, width = 150)
#' mixing <- hetn_mixing(h, "role")
#' mixing
#'
#' # The contact matrix in seconds per person-hour, as a table and as a heat map.
#' xtabs(rate ~ class + other, mixing, addNA = TRUE)
#' autoplot(mixing)
#'
#' # A separate matrix for each day.
#' hetn_mixing(h, c("role", "day"))
hetn_mixing <- function(x, by, periods = NULL, threads = NULL) {
  check_required()
  if (is_bare_list(x)) return(stack_results(map_datasets(hetn_mixing, environment())))
  x <- check_hypergraph(x)
  plan <- plan_groupings(x, by, periods)
  classes <- group_nodes_by_attribute(x, plan$people)
  period_summary <- summarise_periods(x, plan)
  grid <- build_mixing_grid(classes$count, period_summary$count)
  presence_rows <- (grid$period - 1L) * classes$count + grid$class
  presence <- take_rows(summarise_class_presence(classes, period_summary), presence_rows)
  if (!x$rules$clock$timed) presence$hours[] <- NA
  columns <- c(
    lapply(grid[c("class", "other")], vctrs::vec_slice, x = classes$keys[[1]]),
    presence,
    list(stays = rep(period_summary$presence_source, length(grid$class))),
    compute_mixing_statistics(
      x, classes, period_summary$snapshot_period, grid, presence$hours, threads
    )
  )
  check_period_name_conflicts(plan$time, names(columns))
  report_unknown_hours(plan$time, x$rules$clock)
  new_table(
    c(take_rows(period_summary$keys, grid$period), columns), c("hetn_mixing", "hetn_table"),
    hetn = list(format = result_format, by = plan$time, attribute = plan$people)
  )
}

group_nodes_by_attribute <- function(h, attribute) {
  if (length(attribute) != 1) {
    attribute_names <- names(h$nodes)[-1]
    abort("argument", c(
      "{.arg by} must name one node attribute, not {length(attribute)}.",
      i = if (length(attribute_names) > 0) {
        "Choose from {.val {attribute_names}}."
      } else {
        "Pass node attributes as {.arg nodes} to {.fn as_contacts}."
      }
    ))
  }
  classes <- group_rows(get_columns(h$nodes)[attribute])
  c(classes, count = max(classes$index))
}

# The indices `other`, `class` and `period`, with a row per ordered pair of classes and period.
build_mixing_grid <- function(class_count, period_count) {
  if (class_count^2 * period_count > 1e7) {
    abort("limit", c(
      "{format_quantity(class_count, 'class', 'classes')} in
       {format_quantity(period_count, 'period')} exceed the limit of 10 million rows.",
      i = "Use fewer classes in {.arg by}, or longer {.arg periods}."
    ))
  }
  get_columns(expand.grid(
    other = seq_len(class_count), class = seq_len(class_count), period = seq_len(period_count)
  ))
}

get_mixing_row_index <- function(period, class, other, class_count) {
  ((period - 1L) * class_count + class - 1L) * class_count + other
}

# Returns a row per period and class; the class varies fastest.
summarise_class_presence <- function(classes, period_summary) {
  person_time <- period_summary$person_time
  row_count <- classes$count * period_summary$count
  row_index <- (person_time$period - 1L) * classes$count + classes$index[person_time$person]
  list(
    people = rep(tabulate(classes$index), period_summary$count),
    present = tabulate(row_index, row_count),
    hours = sum_by(person_time$hours, row_index, row_count)
  )
}

compute_mixing_statistics <- function(h, classes, snapshot_period, grid, hours, threads) {
  core <- h$core
  row_count <- length(grid$class)
  get_class <- function(nodes) classes$index[nodes + 1L]
  # Bins 1 to `row_count` accumulate the links in no triad, and the next `row_count` the others.
  bin_count <- 2L * row_count
  link_bin <- row_count * is_link_in_triad(h, threads) + get_mixing_row_index(
    rep.int(snapshot_period, diff(core$link_offsets)), get_class(core$from), get_class(core$to),
    classes$count
  )
  # Links are undirected, so each mixing matrix is added to its transpose.
  transposed_rows <- get_mixing_row_index(grid$period, grid$other, grid$class, classes$count)
  build_columns <- function(bin_totals, statistic, reverse_totals = bin_totals) {
    totals <- matrix(bin_totals, row_count) +
      matrix(reverse_totals, row_count)[transposed_rows, , drop = FALSE]
    columns <- list(totals[, 1] + totals[, 2], totals[, 1], totals[, 2])
    stats::setNames(columns, get_mixing_column_names(statistic))
  }
  bin_seconds <- if (is.null(h$study$seconds)) {
    rep(NA_real_, bin_count)
  } else {
    sum_by(get_link_seconds(h), link_bin, bin_count)
  }
  links <- build_columns(as.double(tabulate(link_bin, bin_count)), "links")
  seconds <- build_columns(bin_seconds, "seconds")
  rate_seconds <- seconds
  participation <- get_incomplete_participation(h)
  if (!is.null(participation) && !is.null(h$study$seconds)) {
    sum_weighted_seconds <- function(person, partner) {
      weights <- get_partner_weights(participation, person + 1L, partner + 1L)
      sum_by(weights * get_link_seconds(h), link_bin, bin_count)
    }
    rate_seconds <- build_columns(
      sum_weighted_seconds(core$from, core$to), "seconds", sum_weighted_seconds(core$to, core$from)
    )
    participant_counts <- tabulate(classes$index[participation$is_observed], classes$count)
    partner_counts <- participant_counts[grid$other] - (grid$class == grid$other)
    has_missing_people <- (participant_counts < tabulate(classes$index))[grid$other]
    rate_seconds <- lapply(rate_seconds, replace, partner_counts < 1 & has_missing_people, NA)
    if (is.null(h$study$stays)) {
      inform(c(
        "Presence is inferred from the recorded contacts, which omit those with people who wore no
         sensor. If contacts are sparse, as in households, the time present is underestimated and
         the corrected rates are too high.",
        i = "Pass arrival and departure times as {.arg presence} to {.fn temporal_hypergraph}."
      ))
    }
  }
  rates <- lapply(rate_seconds, compute_ratio, hours)
  names(rates) <- get_mixing_column_names("rate")
  c(lapply(links, as_integer_if_in_range), seconds, rates)
}

get_mixing_column_names <- function(statistic) {
  paste0(c("", "pair_", "group_"), statistic)
}
