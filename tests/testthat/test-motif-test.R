run_paper_test <- function(...) hetn_motifs(..., null = "snapshots", fdr = 1)

test_that("null counts follow the exact distribution over all snapshot permutations", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  for (windows in c("any", "anchored")) {
    contacts <- draw_random_contacts(5, 5, 26)
    contacts$time[1:2] <- c(0, 49)
    contacts <- contacts[!contacts$time %in% 20:29, ]
    snapshots <- build_oracle_snapshots(contacts)
    h <- build_width_10(contacts)
    motifs <- run_paper_test(h, windows = windows, shuffles = 40000, gamma = 1)
    forms <- compute_minimal_forms(motifs$signature)
    null_counts <- vapply(list_permutations(1:5), function(permutation) {
      window_forms <- list_oracle_windows(snapshots[permutation], windows = windows)$form
      tabulate(match(window_forms, forms), length(forms))
    }, numeric(length(forms)))
    null_means <- rowMeans(null_counts)
    expect_lt(max(abs(motifs$null_mean - null_means)), 0.03)
    expect_lt(max(abs(motifs$null_sd - sqrt(rowMeans(null_counts^2) - null_means^2))), 0.03)
    expect_lt(max(abs(motifs$p_value - rowMeans(null_counts >= motifs$count))), 0.012)
  }
})

test_that("counts with `k = 0` are invariant under snapshot shuffles", {
  motifs <- run_paper_test(temporal_hypergraph(sim_school, 900), k = 0, shuffles = 20, gamma = 1)
  expect_equal(motifs$null_mean, motifs$count)
  expect_true(all(motifs$null_sd == 0 & motifs$p_value == 1 & !motifs$motif))
})

test_that("snapshots are shuffled uniformly over long runs of empty time bins", {
  withr::local_seed(2)
  # Two of 200 snapshots are adjacent with probability 2 / 200, which gives each node one window.
  contacts <- rbind(make_contacts(c(0, 10), "a", "b"), make_contacts(1990, "c", "d"))
  motifs <- run_paper_test(build_width_10(contacts), k = 1, shuffles = 2e5, gamma = 1)
  expect_equal(motifs$null_mean[motifs$signature == "11"], 2 * 2 / 200, tolerance = 0.06)
})

test_that("the error for an invalid argument names it", {
  h <- temporal_hypergraph(sim_ward, 150)
  invalid_arguments <- list(
    shuffles = 0, alpha = 2, beta = NA, gamma = -1, null = "x", fdr = 0, mixing = 0
  )
  for (name in names(invalid_arguments)) {
    expect_error(
      do.call(hetn_motifs, c(list(h), invalid_arguments[name])), name, class = "hetn_error_argument"
    )
  }
})

test_that("a single planted motif is the only discovery", {
  skip_slow_test_on_cran()
  withr::local_seed(4)
  h <- add_planted_groups(
    temporal_hypergraph(simulate_diurnal_profile(), 150), 4, snapshot_count = 2
  )
  motifs <- hetn_motifs(h, k = 1, windows = "anchored")
  expect_identical(motifs$signature[motifs$motif], "11-11--11")
  expected_label <- sprintf("effect %.1f, q 0.033", motifs$effect[motifs$motif])
  expect_match(get_layer_data(autoplot(motifs))[[2]]$label, expected_label)
  zero_mean_row <- list(effect = 3, q_value = NA, null_mean = 0)
  expect_identical(format_motif_evidence(zero_mean_row), "effect > 3.0")
})

test_that("independent spells give uncoordinated motifs, and planted groups coordinated ones", {
  withr::local_seed(1)
  spells <- simulate_independent_spells(function(count) stats::rexp(count, 1 / 600))
  h <- temporal_hypergraph(spells, 150)
  motifs <- hetn_motifs(h, shuffles = 300)
  expect_gt(sum(motifs$motif), 20)
  expect_false(any(motifs$coordinated))
  motifs <- hetn_motifs(add_planted_groups(h, 16), shuffles = 300)
  expect_true(motifs$coordinated[motifs$signature == "111-111--111"])
  expect_false(motifs$coordinated[motifs$signature == "111"])
  expect_identical(is.na(motifs$coordination_effect), !motifs$motif)
  expect_true(all(motifs$coordination_q_value[motifs$coordinated] <= 0.05))
})

test_that("`coordinated` equals the \"timelines\" result, for signatures, parts and families", {
  h <- temporal_hypergraph(sim_ward, 150)
  families <- list(group = ~ type == "lasting group", pair = ~ type == "one lasting partner")
  for (arguments in list(list(), list(parts = TRUE), list(families = families))) {
    find_motifs <- function(...) {
      do.call(hetn_motifs, c(list(h, shuffles = 100), arguments, list(...)))
    }
    withr::with_seed(1, {
      local_only <- find_motifs(coordination = FALSE)
      shifted <- find_motifs(null = "timelines")
    })
    motifs <- withr::with_seed(1, find_motifs())
    expect_identical(strip_attributes(motifs[names(local_only)]), strip_attributes(local_only))
    rows <- match(motifs[[1]], shifted[[1]])
    expect_identical(motifs$coordinated, local_only$motif & shifted$motif[rows])
    expect_identical(motifs$coordination_effect[motifs$motif], shifted$effect[rows][motifs$motif])
  }
  expect_identical(motifs$coordinated, c(TRUE, FALSE))
  simultaneous <- hetn_motifs(
    temporal_hypergraph(sim_ward, 150, triads = "simultaneous"), shuffles = 50
  )
  expect_identical(unique(simultaneous$coordinated), NA)
  expect_match(tibble::tbl_sum(simultaneous)[["Coordinated"]], "not tested")
  expect_null(run_paper_test(h, shuffles = 5)[["coordinated"]])
})

test_that("too few shuffles for `fdr` are reported", {
  h <- temporal_hypergraph(sim_ward, 300)
  expect_message(motifs <- hetn_motifs(h, shuffles = 18), "at least 19")
  expect_false(any(motifs$motif))
  with_no_messages(hetn_motifs(h, shuffles = 19, coordination = FALSE))
})

test_that("a coordinated motif's panel gives the effect of the coordination test", {
  motifs <- data.frame(coordinated = c(TRUE, FALSE), coordination_effect = c(1.27, 0.1))
  expect_identical(format_coordination(motifs), c("coordinated (1.3)", "not coordinated"))
})
