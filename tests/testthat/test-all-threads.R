test_that("results are identical for one and two threads, on both backends", {
  skip_slow_test_on_cran()
  run_analyses <- function(threads) {
    options(hetn.threads = threads)
    h <- hetn::temporal_hypergraph(hetn::sim_school, 60)
    set.seed(1)
    list(
      h, hetn::hetn_count(h), hetn::hetn_count(h, k = 4, by = c("class", "day")),
      hetn::hetn_windows(h), hetn::hetn_motifs(h, shuffles = 100),
      hetn::hetn_motifs(h, shuffles = 20, null = "timelines", labels = "class"),
      hetn::hetn_motifs(h, shuffles = 20, null = "degrees"), hetn::hetn_drift(h),
      hetn::hetn_mds(hetn::hetn_count(h, by = c("node", "hour"))), hetn::hetn_compare(h, "role"),
      hetn::hetn_dist(h), hetn::hetn_shuffle(h),
      stats::simulate(hetn::hetn_generator(h), 3), hetn::simulate_outbreak(h, 2, 0.05, runs = 50)
    )
  }
  expected <- run_in_subprocess(run_analyses, 1)
  for (backend in c("tbb", "tinythread")) {
    actual <- run_in_subprocess(run_analyses, 2, env = c(RCPP_PARALLEL_BACKEND = backend))
    expect_identical(actual, expected)
  }
})

test_that("an error in a worker propagates to R on both backends", {
  skip_slow_test_on_cran()
  get_error_classes <- function() {
    hubs <- data.frame(t = rep(0:1, each = 66000), i = "hub", j = seq_len(66000))
    h <- hetn::temporal_hypergraph(hubs, 1)
    tryCatch(hetn::hetn_count(h, k = 0, threads = 2), error = class)
  }
  for (backend in c("tbb", "tinythread")) {
    classes <- run_in_subprocess(get_error_classes, env = c(RCPP_PARALLEL_BACKEND = backend))
    expect_true("hetn_error_limit" %in% classes)
  }
})

test_that("a slow job shows progress, stops on an interrupt and leaves R usable", {
  skip_if_not_installed("callr")
  skip_on_cran()
  for (backend in c("tbb", "tinythread")) {
    process <- callr::r_bg(function() {
      options(cli.progress_show_after = 0, cli.dynamic = TRUE)
      h <- hetn::temporal_hypergraph(hetn::sim_school, 20)
      outcome <- tryCatch(hetn::hetn_motifs(h, shuffles = 1e7, threads = 2), interrupt = class)
      list(outcome, sum(hetn::hetn_count(h, k = 0, threads = 2)$count))
    }, env = c(callr::rcmd_safe_env(), RCPP_PARALLEL_BACKEND = backend))
    withr::defer(process$kill())
    stderr_text <- ""
    for (attempt in 1:300) {
      process$poll_io(200)
      stderr_text <- paste0(stderr_text, process$read_error())
      if (grepl("Shuffling", stderr_text)) break
    }
    expect_match(stderr_text, "Shuffling")
    process$interrupt()
    process$wait(30000)
    endpoints <- make_contacts(sim_school$time, c(sim_school$from, sim_school$to), "")
    window_count <- nrow(unique(endpoints))
    expect_identical(process$get_result(), list(c("interrupt", "condition"), window_count))
  }
})

test_that("over 20 MB of signature text is identical across thread counts and chunked counting", {
  withr::local_seed(1)
  pairs <- utils::combn(40, 2)
  rows <- data.frame(time = rep(10 * 1:300, each = ncol(pairs)), from = pairs[1, ], to = pairs[2, ])
  contacts <- as_contacts(rows[stats::runif(nrow(rows)) < 0.6, ])
  counts <- hetn_count(build_width_10(contacts), threads = 2)
  expect_gt(sum(nchar(counts$signature)), 2e7)
  expect_identical(sum(counts$count), 40L * 298L)
  expect_identical(counts, hetn_count(build_width_10(contacts), threads = 1))
  expect_identical(counts, hetn_count_spans(split(contacts, contacts$time %/% 500), 10, identity))
})

test_that("`threads` overrides RCPP_PARALLEL_NUM_THREADS", {
  skip_on_cran()
  skip_if_not(dir.exists("/proc/self/task") && isTRUE(parallel::detectCores() > 1))
  new_thread_count <- run_in_subprocess(function() {
    h <- hetn::temporal_hypergraph(hetn::sim_school, 60)
    initial_count <- length(dir("/proc/self/task"))
    hetn::hetn_motifs(h, shuffles = 200, threads = 2)
    length(dir("/proc/self/task")) - initial_count
  }, env = c(RCPP_PARALLEL_NUM_THREADS = "1", RCPP_PARALLEL_BACKEND = "tbb"))
  expect_gt(new_thread_count, 0)
})
