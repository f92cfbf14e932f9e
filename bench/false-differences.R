# Type I error, coverage and power of hetn_compare(), and the noise baselines, by simulation:
#   Rscript bench/false-differences.R [RUNS_PER_DESIGN] [VARIANT_COUNT: 1 for the default, up to 4]
source("bench/common.R")
source("tests/testthat/helper-simulate.R")
set.seed(1)
arguments <- commandArgs(trailingOnly = TRUE)
run_count <- as.integer(c(arguments, 400)[1])
variant_count <- as.integer(c(arguments[-1], 1)[1])
empirical <- temporal_hypergraph(
  sapply(c("hospital", "primaryschool"), hetn_data, paper_data_directory, simplify = FALSE), 150
)

# `get_units(h)` gives each node's randomisation unit.
add_sham_arms <- function(h, get_units) with_attribute(h, "arm", assign_sham_arms(get_units(h)))
get_node_ids <- function(h) h$nodes$node
build_household_study <- function(household_count = 20) {
  temporal_hypergraph(simulate_households(household_count), 150)
}
build_household_trial <- function(get_units, household_count = 20) {
  add_sham_arms(build_household_study(household_count), get_units)
}
build_school_trial <- function() add_sham_arms(empirical$primaryschool, function(h) h$nodes$class)

# A design is an expression for the arguments of hetn_compare().
null_designs <- alist(
  "hospital, random roles" = list(hetn_shuffle(empirical$hospital, "roles"), "role"),
  "... second order only" = list(hetn_shuffle(empirical$hospital, "roles"), "role", order = 2),
  "two wards, by day" = list(list(
    a = simulate_stationary_ward(), b = simulate_stationary_ward()
  )),
  "... of four days each" = list(
    list(a = simulate_stationary_ward(4), b = simulate_stationary_ward(4))
  ),
  "... one observed an hour a day" = list(list(
    a = simulate_stationary_ward(), b = simulate_stationary_ward(hours_per_day = 1)
  )),
  "days, by hour" = list(simulate_stationary_ward(), "day"),
  "days of lectures, by hour" = list(simulate_lectures(), "day"),
  "hours, by day" = list(simulate_stationary_ward(8, hours_per_day = 24), "hour"),
  "lunch and lessons, two days" = list(simulate_stationary_ward(2), periods = school_timetable),
  "... ten days" = list(simulate_stationary_ward(10), periods = school_timetable),
  "one class present a day in six" = list(simulate_part_time_arms(), "arm"),
  "... second order only" = list(simulate_part_time_arms(), "arm", order = 2),
  "households, labelled at random" = list(build_household_trial(get_households), "arm"),
  "... only 8 of them" = list(build_household_trial(get_households, 8), "arm"),
  "people in households, at random" = list(build_household_trial(get_node_ids), "arm"),
  "... only 6 households" = list(build_household_trial(get_node_ids, 6), "arm"),
  "two studies of households" = list(
    list(a = build_household_study(10), b = build_household_study(10))
  ),
  "two wards in one file" = list(simulate_two_wards(), "ward"),
  "... unit = \"day\"" = list(simulate_two_wards(), "ward", unit = "day"),
  "sham arms for school classes" = list(build_school_trial(), "arm"),
  "... unit = \"class\"" = list(build_school_trial(), "arm", unit = "class")
)

daytime_profile <- rep(c(0, 25, 0), c(8, 10, 6))
serial_designs <- alist(
  "three shifts" = list(simulate_serial_ward(autocorrelation), periods = three_shifts),
  "lunch" = list(
    simulate_serial_ward(autocorrelation, 2, daytime_profile), periods = school_timetable
  ),
  "days" = list(simulate_serial_ward(autocorrelation, 3), "day")
)
for (name in names(serial_designs)) {
  for (autocorrelation in c(0, 0.5, 0.8)) {
    design <- do.call(
      substitute, list(serial_designs[[name]], list(autocorrelation = autocorrelation))
    )
    null_designs[[paste0(name, ", AR(1) of ", autocorrelation)]] <- design
  }
}

variants <- list(
  cosine = list(method = "cosine"), hellinger = list(method = "hellinger"),
  "cosine, parts" = list(method = "cosine", parts = TRUE),
  "hellinger, parts" = list(method = "hellinger", parts = TRUE)
)[seq_len(variant_count)]

outcome_template <- c(
  refused = 0, no_p_value = 0, rejects = 0, distance_covered = 0, all_signatures_covered = 0
)

# Returns the elements of `outcome_template` for one dataset. A comparison is refused if it needs a
# `unit`, or if the classes share too few signatures for the Hellinger distance.
run_comparison <- function(variant, arguments) {
  result <- tryCatch(
    suppressMessages(do.call(hetn_compare, c(arguments, variant, permutations = 199))),
    hetn_error_unit = function(error) NULL, hetn_error_sparse = function(error) NULL
  )
  if (is.null(result)) return(c(1, 0, 0, NA, NA))
  p_value <- result$test$p_value
  is_covered <- all(result$signatures$lower <= 0 & result$signatures$upper >= 0)
  c(0, is.na(p_value), isTRUE(p_value <= 0.05), mean(result$distances$lower == 0), is_covered)
}

estimate_outcome_rates <- function(design) {
  results <- parallel::mclapply(seq_len(run_count), mc.cores = 2, function(seed) {
    set.seed(seed)
    vapply(variants, run_comparison, outcome_template, eval(design, new.env()))
  })
  for (result in Filter(is.character, results)) stop(deparse1(design), ": ", result)
  rowMeans(simplify2array(results, except = NULL), na.rm = TRUE, dims = 2)
}

rates <- simplify2array(lapply(null_designs, estimate_outcome_rates), except = NULL)
for (variant in names(variants)) {
  cat("\nUnder the null hypothesis, in % of", run_count, "runs, with", variant, "\n")
  print(round(100 * t(rates[, variant, ]), 1))
}

# Sets `attribute` to NA for all but `node_count` random nodes.
subsample_attribute <- function(h, attribute, node_count) {
  h$nodes[[attribute]][-sample(nrow(h$nodes), node_count)] <- NA
  h
}

alternative_designs <- alist(
  "meetings of 5 minutes, not 4" = list(list(
    a = simulate_stationary_ward(), b = simulate_stationary_ward(mean_minutes = 5)
  )),
  "groups are 47% of meetings, not 40%" = list(list(
    a = simulate_stationary_ward(), b = simulate_stationary_ward(size_weights = c(53, 37, 10))
  )),
  "groups are 6% of meetings, not 3%" = list(list(
    a = simulate_stationary_ward(size_weights = c(97, 3, 0)),
    b = simulate_stationary_ward(size_weights = c(94, 6, 0))
  )),
  "one shift of three has 62% groups, not 38%; AR(1) of 0.5" = list(
    simulate_serial_ward(0.5, group_logits = rep(c(-0.5, 0.5, -0.5), c(6, 8, 10))),
    periods = three_shifts
  ),
  "one day of four has the same" = list(
    simulate_serial_ward(0.5, group_logits = rep(c(0.5, -0.5), c(24, 72))), "day"
  ),
  "hospital roles, 20 people" = list(subsample_attribute(empirical$hospital, "role", 20), "role")
)
cat("\nPower, in % of runs:\n")
print(round(100 * do.call(rbind, lapply(alternative_designs, function(design) {
  estimate_outcome_rates(design)["rejects", ]
})), 1))

# The distance between two very long simulations serves as the true value.
long_wards <- list(
  a = simulate_stationary_ward(day_count = 2000),
  b = simulate_stationary_ward(day_count = 2000, mean_minutes = 8)
)
coverage <- vapply(variants, function(variant) {
  true_distance <- c(do.call(hetn_dist, c(list(long_wards), variant)))
  is_covered <- replicate(run_count, {
    wards <- list(a = simulate_stationary_ward(), b = simulate_stationary_ward(mean_minutes = 8))
    interval <- do.call(hetn_compare, c(list(wards, permutations = 1), variant))$distances
    interval$lower <= true_distance && true_distance <= interval$upper
  })
  c(distance = true_distance, covered = mean(is_covered))
}, numeric(2))
cat("\nWards with meetings of 4 and 8 minutes: true distance, and coverage of its interval\n")
print(round(coverage, 3))
role_p_value <- hetn_compare(empirical$hospital, "role")$test$p_value
lunch_p_value <- hetn_compare(empirical$primaryschool, periods = school_timetable)$test$p_value
cat("Hospital roles: p =", role_p_value, "; primary school lunch: p =", lunch_p_value, "\n")

cat("\nMean pairwise distance between exchangeable nodes, and its baseline:\n")
for (method in c("cosine", "hellinger")) {
  mean_distance_table <- do.call(rbind, lapply(1:50, function(run_index) {
    attr(hetn_mds(simulate_stationary_ward(), 1:2, method = method), "spread")
  }))
  means <- stats::aggregate(cbind(mean, baseline) ~ order, mean_distance_table, mean)
  print(cbind(method, means), digits = 3)
}

summarise_drift <- function(x) {
  stats::aggregate(cbind(distance, baseline) ~ order, hetn_drift(x, order = 1:2), mean)
}
cat("\nDrift in stationary data:\n")
print(summarise_drift(simulate_stationary_ward(day_count = 200)), digits = 3)
cat("\nDrift in the nine datasets:\n")
print(summarise_drift(temporal_hypergraph(load_paper_datasets(), 150)), digits = 3)

null_coverage <- rates[c("distance_covered", "all_signatures_covered"), , ]
stopifnot(
  rates["rejects", , ] <= 0.08, null_coverage >= 0.9 | is.na(null_coverage),
  coverage["covered", ] >= 0.9, role_p_value <= 0.01, lunch_p_value <= 0.01
)
