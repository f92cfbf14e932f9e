# Time and peak memory on data with large cliques: Rscript bench/cliques.R [BASELINE_LIBRARY]
# BASELINE_LIBRARY contains another version of hetn to compare with.
source("bench/common.R")

# One clique that lasts for 24 snapshots.
make_clique_contacts <- function(node_count, as_pairs = FALSE) {
  contacts <- as_contacts(data.frame(
    time = rep(300 * 0:23, each = node_count), group = 1, member = seq_len(node_count)
  ))
  if (as_pairs) as_contacts(data.frame(contacts)[c("time", "from", "to")]) else contacts
}

generate_timetable <- function(...) {
  suppressMessages(read_contacts(run_data_generator("timetable.R", ...)))
}

# A year of 500 beds in wards of 25. Stays have a median of 4 days, and beds are empty for 4 hours.
write_occupancy_log <- function() {
  set.seed(1)
  stays <- do.call(rbind, lapply(0:499, function(bed) {
    days <- stats::rlnorm(200, log(4), 0.7)
    admitted <- cumsum(c(0, days[-200] + stats::rexp(199, 6)))
    data.frame(ward = bed %/% 25, admitted, discharged = pmin(admitted + days, 365))
  }))
  stays <- stays[stays$admitted < 365, ]
  stays[-1] <- lapply(stays[-1], function(days) format(.POSIXct(60 * round(1440 * days), "UTC")))
  path <- tempfile()
  data.table::fwrite(cbind(patient = sample(nrow(stays)), stays), path)
  path
}

new_occupancy_benchmark <- function(width) {
  call <- bquote(hetn_count(temporal_hypergraph(read_contacts(log_path), .(width))))
  new_benchmark(sim_ward, 300, call, FALSE)
}

count_call <- quote(hetn_count(temporal_hypergraph(contacts, width)))
build_test_call <- function(shuffles) {
  bquote(hetn_motifs(h, shuffles = .(shuffles), null = "snapshots", decoys = 10))
}
new_large_benchmark <- function(call) new_benchmark(generate_timetable(), 3600, call, FALSE)
benchmarks <- list(
  "clique of 300, groups" = new_benchmark(make_clique_contacts(300), 300, count_call),
  "clique of 300, pairs" = new_benchmark(make_clique_contacts(300, TRUE), 300, count_call),
  "clique of 600, groups" = new_benchmark(make_clique_contacts(600), 300, count_call, FALSE),
  "clique of 600, pairs" = new_benchmark(make_clique_contacts(600, TRUE), 300, count_call, FALSE),
  "clique of 1,000, groups" = new_benchmark(make_clique_contacts(1000), 300, count_call, FALSE),
  "1,500 students" = new_benchmark(generate_timetable(1500, 100), 3600, count_call),
  "... 20 shuffles" = new_benchmark(generate_timetable(1500, 100), 3600, build_test_call(20)),
  "... 1,000 shuffles" = new_benchmark(generate_timetable(1500, 100), 3600, build_test_call(1000)),
  "5,000 students" = new_large_benchmark(count_call),
  "... parts" = new_large_benchmark(quote(hetn_count(h, parts = TRUE))),
  "... default test" = new_large_benchmark(quote(hetn_motifs(h))),
  "... default test of parts" = new_large_benchmark(quote(hetn_motifs(h, parts = TRUE))),
  "occupancy log, daily" = new_occupancy_benchmark("1 day"),
  "occupancy log, hourly" = new_occupancy_benchmark("1 hour")
)

log_path <- write_occupancy_log()
globals <- mget(c("make_clique_contacts", "generate_timetable", "log_path"))
baseline_library <- commandArgs(trailingOnly = TRUE)[1]
for (name in filter_job_names(names(benchmarks))) {
  current <- measure_benchmark(benchmarks[[name]], globals = globals)
  cat(sprintf("%-28s %8.3f s %6.0f MB", name, current[["seconds"]], current[["peak_mb"]]))
  if (!is.na(baseline_library) && benchmarks[[name]]$has_baseline) {
    baseline <- measure_benchmark(benchmarks[[name]], baseline_library, globals)
    cat(sprintf(
      "   baseline: %8.2f s %6.0f MB, speedup %.0f",
      baseline[["seconds"]], baseline[["peak_mb"]], baseline[["seconds"]] / current[["seconds"]]
    ))
  }
  cat("\n")
}
