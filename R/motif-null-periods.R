# Null-model periods: time intervals between which no contact is moved.
#
# A list of periods has the `offsets` of each period's occupied snapshots, its time-bin range
# [`first`, `end`), the `numbers` that seed its random stream, and a `name` for printing.

# `partition` is a result of partition_time(). With `uses_empty_bins` a range covers its entire
# period; otherwise it runs from the period's first occupied snapshot to its last.
build_null_periods <- function(h, partition, uses_empty_bins) {
  occupied_bins <- h$core$slots
  first_snapshots <- which(!duplicated(partition$snapshot_periods))
  period_ids <- as.double(partition$snapshot_periods[first_snapshots])
  offsets <- c(first_snapshots - 1L, length(occupied_bins))
  first <- occupied_bins[first_snapshots]
  end <- occupied_bins[offsets[-1]] + 1
  if (uses_empty_bins && !is.null(partition$get_first_bin)) {
    end <- pmax(end, pmin(partition$get_first_bin(period_ids + 1), c(first[-1], h$core$length)))
    first <- pmin(first, pmax(partition$get_first_bin(period_ids), c(0, utils::head(end, -1))))
  }
  list(offsets = offsets, first = first, end = end, numbers = period_ids, name = partition$name)
}

# Wide snapshots need long periods, within which daytime contacts could move into the night. Periods
# are therefore split at the hours of the day in which no occupied snapshot ever starts.
drop_inactive_hours <- function(periods, h) {
  bin_counts <- periods$end - periods$first
  bin_periods <- rep(seq_along(bin_counts), bin_counts)
  bins <- periods$first[bin_periods] + sequence(bin_counts) - 1
  get_bin_hours <- function(indices) get_hour(get_bin_starts(h, indices), h$rules$clock)
  is_active <- get_bin_hours(bins) %in% get_bin_hours(h$core$slots)
  bin_intervals <- cumsum(c(TRUE, diff(bin_periods) != 0 | diff(is_active) != 0))
  snapshot_intervals <- bin_intervals[match(h$core$slots, bins)]
  first_snapshots <- which(!duplicated(snapshot_intervals))
  occupied_intervals <- snapshot_intervals[first_snapshots]
  first <- bins[match(occupied_intervals, bin_intervals)]
  list(
    offsets = c(first_snapshots - 1L, length(snapshot_intervals)),
    first = first,
    end = first + tabulate(bin_intervals)[occupied_intervals],
    numbers = first
  )
}

# The default periods: hours, split at the change points of the link count per snapshot.
find_activity_periods <- function(h, threads) {
  # An hour with fewer than four snapshots has too few permutations.
  has_short_snapshots <- h$rules$slots == "grid" && is_time_in_seconds(h$rules, h$core$length) &&
    h$rules$width <= 900
  partition <- resolve_time_partition(h, if (has_short_snapshots) as_seconds(3600))
  fixed_periods <- build_null_periods(h, partition, uses_empty_bins = TRUE)
  if (isTRUE(partition$length > 3600)) fixed_periods <- drop_inactive_hours(fixed_periods, h)
  # A lower `penalty` isolates persistent groups, which loses motifs. `overdispersion` prevents
  # change points in dense data at differences of a few percent.
  job <- new_job(threads, "Finding periods")
  starts <- cpp_find_change_points(h$core, fixed_periods, penalty = 18, overdispersion = 0.003, job)
  parents <- findInterval(starts, fixed_periods$first)
  ends <- pmin(c(starts[-1], Inf), fixed_periods$end[parents])
  # The ids seed the periods' random streams, so they must not depend on the data of other hours.
  period_ids <- fixed_periods$numbers[parents] %% 2^40 * 256 + sequence(tabulate(parents))
  snapshot_counts <- tabulate(findInterval(h$core$slots, starts), length(starts))
  is_occupied <- snapshot_counts > 0
  list(
    offsets = c(0L, cumsum(snapshot_counts[is_occupied])),
    first = starts[is_occupied],
    end = ends[is_occupied],
    numbers = period_ids[is_occupied],
    name = paste("activity periods of up to", partition$name)
  )
}

report_short_periods <- function(periods, h) {
  link_counts <- diff(h$core$link_offsets[periods$offsets + 1L])
  proportion <- sum(link_counts[periods$end - periods$first < 4]) / sum(link_counts)
  if (proportion <= 0.5) return(invisible())
  width <- format_duration(h$rules$width, h$rules$clock)
  inform(class = "hetn_message_short_periods", c(
    "The null model shuffles within periods. At a {.arg width} of {width},
     {format_percent(proportion)} of links are in periods of fewer than 4 snapshots. These have
     few permutations, so the test has low power.",
    i = "Use a smaller {.arg width}. Avoid a longer {.arg period}, since changes in activity
         within it would give false positives."
  ))
}
