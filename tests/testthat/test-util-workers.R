local_cluster <- function(frame = parent.frame()) {
  skip_if_not_installed("future")
  skip_on_cran()
  saved <- future::plan(future::multisession, workers = 2)
  withr::defer(future::plan(saved), frame)
}

test_that("a cluster gives the results of a local run", {
  both <- list(ward = sim_ward, school = sim_school)
  run_analyses <- function() {
    width <- 300
    set.seed(1)
    h <- temporal_hypergraph(both, width)
    list(
      h, hetn_count(h, by = "role"), hetn_motifs(h, shuffles = 51), hetn_drift(h),
      hetn_motifs(h$ward, shuffles = 51, null = "timelines", labels = "role"),
      hetn_sweep(both, c(150, 600), shuffles = 9), simulate_outbreak(h, 1, 0.1, runs = 5),
      stats::runif(1)
    )
  }
  withr::local_preserve_seed()
  expected <- run_analyses()
  local_cluster()
  expect_identical(run_analyses(), expected)
  expect_length(setdiff(unlist(map_parallel(list(list(), list()), Sys.getpid)), Sys.getpid()), 2)
  expect_identical(map_parallel(list(list(NULL), list(NULL)), resolve_threads), list(1L, 1L))
  expect_error(
    hetn_count(list(a = expected[[1]]$ward, b = 1)), "dataset \"b\"", class = "hetn_error_argument"
  )
})

test_that("a worker that dies gives an error, not a partial result", {
  local_cluster()
  # The first task succeeds, and the second kills the worker that runs it.
  run_task <- function(dies) if (dies) tools::pskill(Sys.getpid(), tools::SIGKILL) else 1
  environment(run_task) <- baseenv()
  expect_error(map_parallel(list(list(FALSE), list(TRUE)), run_task), class = "hetn_error_worker")
})

test_that("forked children count as their parent does", {
  skip_on_os("windows")
  h <- temporal_hypergraph(sim_school, 60)
  run_analyses <- function(seed) {
    withr::with_seed(seed, list(hetn_count(h), hetn_motifs(h, shuffles = 20)))
  }
  expected <- lapply(1:2, run_analyses)
  expect_identical(parallel::mclapply(1:2, run_analyses, mc.cores = 2), expected)
})

test_that("counting span by span equals counting at once", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  for (trial in 1:40) {
    rows <- draw_random_contacts(6, 30, 80)
    rows$time <- sort(rows$time) / 7 + 86390 + 50 * (1:80 > 60)
    if (trial %% 2 == 0) rows$duration <- sample(c(0, 0, 2, 9), 80, replace = TRUE)
    contacts <- as_contacts(rows, nodes = data.frame(id = letters[1:6], role = c("x", "y")))
    rule <- list(
      k = sample(0:4, 1), windows = sample(c("any", "anchored"), 1),
      by = list(NULL, "node", c("day", "role"))[[trial %% 3 + 1]],
      labels = if (trial %% 5 == 0) "role"
    )
    triads <- sample(c("closed", "simultaneous"), 1)
    spans <- split(contacts, sort(sample(sample(2:25, 1), 80, replace = TRUE)))
    h <- temporal_hypergraph(contacts, 10 / 7, triads = triads, step = 0)
    expected <- with_no_messages(do.call(hetn_count, c(list(h), rule)))
    # The baseline for distances needs all of a person's windows at once.
    attr(expected, "hetn")["likeness"] <- list(NULL)
    arguments <- c(list(spans, 10 / 7, identity, triads = triads, step = 0), rule)
    expect_identical(with_no_messages(do.call(hetn_count_spans, arguments)), expected)
  }
  files <- c(
    write_temp_file(c("0 a b", "10 a b")), write_temp_file(c("10 b c", "10 a c", "20 a b"))
  )
  expect_identical(hetn_count_spans(files, 10), hetn_count(build_width_10(read_contacts(files))))
  expect_error(hetn_count_spans(files[c(1, 2, 1)], 10), "Span 3", class = "hetn_error_time")
})

test_that("a span without contacts is time that passes", {
  files <- c(
    write_temp_file(c("0 a b", "10 a b")), write_temp_file(c("40 b c", "50 a c", "60 a b"))
  )
  empty <- write_temp_file("time,from,to")
  said <- capture_messages(
    counts <- hetn_count_spans(c(empty, files[1], empty, files[2], empty), 10)
  )
  expect_identical(counts, hetn_count(build_width_10(read_contacts(files))))
  expect_match(said[-2], "Span [135] has no contacts")
  expect_match(said[2], "Used time = 1")
  expect_error(suppressMessages(hetn_count_spans(empty, 10)), class = "hetn_error_empty")
})

test_that("attaching hetn loads neither ggplot2 nor igraph", {
  loaded <- run_in_subprocess(function() {
    library(hetn)
    print(hetn_motifs(temporal_hypergraph(sim_ward, 300), shuffles = 5, threads = 1))
    loadedNamespaces()
  })
  expect_length(intersect(loaded, c("ggplot2", "igraph", "Matrix")), 0)
})
