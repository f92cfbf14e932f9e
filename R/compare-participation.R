# Unequal participation makes identical populations differ, so it is removed before a comparison.

# Reduces each class of each of `hypergraphs` to the lowest stated participation. The results have
# none stated, since they are compared as they are.
equalise_participation <- function(hypergraphs, by) {
  stated <- lapply(hypergraphs, function(h) h$study[["participation"]])
  if (all(lengths(stated) == 0)) {
    check_unstated_participation(hypergraphs, by)
    return(hypergraphs)
  }
  stated <- Map(function(h, value) value %||% assume_full_participation(h), hypergraphs, stated)
  proportions <- unlist(lapply(stated, function(value) value$sampled / value$total))
  min_proportion <- min(proportions, na.rm = TRUE)
  # All days and hours of one dataset have the same participants.
  compares_people <- by %in% c("dataset", unlist(lapply(hypergraphs, function(h) names(h$nodes))))
  if (compares_people && max(proportions, na.rm = TRUE) > min_proportion + 0.02) {
    inform(c(
      "Participation is unequal, which would bias the comparison, so people are subsampled at
       random to the lowest participation, {format_percent(min_proportion)}.",
      i = "Use {.fn set.seed} for a reproducible result."
    ))
    hypergraphs <- Map(reduce_participation, hypergraphs, stated, min_proportion)
  }
  lapply(hypergraphs, function(h) {
    h$study$participation <- NULL
    h
  })
}

check_unstated_participation <- function(hypergraphs, by) {
  nodes <- new_table(stack_tables(lapply(hypergraphs, function(h) {
    is_recorded <- is_recorded_person(h)
    new_table(c(get_columns(h$nodes)[intersect(by, names(h$nodes))], list(.recorded = is_recorded)))
  })))
  if (!by %in% names(nodes)) return(invisible())
  proportions <- tapply(!nodes$.recorded, as.character(nodes[[by]]), mean)
  # A class without any recorded person is not compared.
  proportions <- sort(proportions[proportions < 1])
  if (length(proportions) < 2 || diff(range(proportions)) <= 0.1 + 1e-9) return(invisible())
  extremes <- proportions[c(1, length(proportions))]
  abort("roster", c(
    "{format_percent(extremes[[2]])} of the roster of {format_values(names(extremes)[2])} has
     neither contacts nor stated presence, against {format_percent(extremes[[1]])} of
     {format_values(names(extremes)[1])}. If they wore no sensor, that alone makes the classes
     differ.",
    i = "State the {.arg participation} in {.fn temporal_hypergraph}, as in
         {.code participation = wore_sensor ~ 1}, or {.code participation = 1} if everyone wore
         one."
  ))
}
