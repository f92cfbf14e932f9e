test_that("each of `alpha`, `beta` and `gamma` can exclude a motif", {
  h <- temporal_hypergraph(sim_ward, 150)
  find_motifs <- function(...) {
    withr::with_seed(1, hetn_motifs(h, shuffles = 200, null = "snapshots", fdr = 1, ...))
  }
  motifs <- find_motifs()
  counts <- hetn_count(h)
  expect_identical(strip_attributes(motifs[1:4]), strip_attributes(counts[counts$count >= 5, ]))
  expect_true(motifs$motif[motifs$signature == "111"])
  expect_false(motifs$motif[motifs$signature == "010"])
  expect_identical(min(motifs$p_value), 1 / 201)
  expect_false(any(find_motifs(alpha = 0)$motif))
  expect_identical(
    find_motifs(beta = 20)$motif, motifs$motif & motifs$count >= 21 * motifs$null_mean
  )
  expect_identical(find_motifs(gamma = 50.5)$signature, motifs$signature[motifs$count > 50])
  expect_identical(nrow(find_motifs(gamma = 1e6)), 0L)
})

test_that("null counts that tie with the observed count affect `p_value` but not `alpha`", {
  withr::local_seed(3)
  # Four of the six permutations make the two a-b snapshots adjacent, and none gives a higher count.
  h <- build_width_10(rbind(make_contacts(c(0, 10), "a", "b"), make_contacts(20, "c", "d")))
  motifs <- hetn_motifs(h, k = 1, gamma = 1, shuffles = 3000, null = "snapshots", fdr = 1)
  row <- motifs[motifs$signature == "11", ]
  expect_true(row$motif)
  expect_equal(row$p_value, 2 / 3, tolerance = 0.05)
})

test_that("a motif requires `q_value <= fdr`, and `q_value` is 1 at or below the null mean", {
  h <- temporal_hypergraph(sim_school, 150)
  find_motifs <- function(...) withr::with_seed(1, hetn_motifs(h, shuffles = 300, decoys = 30, ...))
  motifs <- find_motifs()
  uncorrected <- find_motifs(fdr = 1)
  expect_identical(motifs$motif, uncorrected$motif & uncorrected$q_value <= 0.05)
  expect_lt(sum(find_motifs(fdr = 0.002)$motif), sum(uncorrected$motif))
  expect_true(all(motifs$q_value[motifs$count <= motifs$null_mean] == 1))
  expect_true(all(motifs$q_value >= motifs$p_value))
  expect_message(without_decoys <- hetn_motifs(h, shuffles = 5, decoys = 0), "false positives")
  expect_true(all(is.na(without_decoys$q_value)))
})

test_that("a q-value is the minimum false discovery rate over the thresholds that accept it", {
  withr::local_seed(8)
  for (trial in 1:20) {
    is_observed <- rep(c(TRUE, FALSE), c(25, 60))
    counts <- stats::rpois(85, 12 + 6 * is_observed)
    null_sds <- sample(1:3, 85, TRUE)
    p_values <- sample(1:6, 85, TRUE) / 50
    scores <- (counts - 12) / sqrt(1 + null_sds^2)
    accepted_sets <- lapply(which(scores > 0), function(index) {
      wins_tie <- p_values == p_values[index] & scores >= scores[index]
      scores > 0 & (p_values < p_values[index] | wins_tie)
    })
    estimate_fdr <- function(is_accepted) {
      (1 + sum(is_accepted & !is_observed)) / 5 / sum(is_accepted & is_observed)
    }
    expected <- vapply(which(is_observed), function(index) {
      containing_sets <- Filter(function(is_accepted) is_accepted[index], accepted_sets)
      max(min(vapply(containing_sets, estimate_fdr, 0), 1), p_values[index])
    }, 0)
    expect_equal(estimate_q_values(p_values, scores, is_observed, 5), expected)
  }
})

test_that("null data rarely have a discovery, and decoys predict the uncorrected motif count", {
  skip_slow_test_on_cran()
  withr::local_seed(6)
  school <- temporal_hypergraph(sim_school, 150)
  for (null in c("local", "snapshots")) {
    results <- replicate(40, {
      motifs <- hetn_motifs(
        hetn_shuffle(school, null), shuffles = 200, null = null, fdr = 1, decoys = 30
      )
      c(
        has_discovery = any(motifs$q_value <= 0.05),
        motif_count = sum(motifs$motif),
        expected_count = get_result_metadata(motifs)$totals$by_chance
      )
    })
    expect_lte(sum(results["has_discovery", ]), 4)
    expect_equal(
      mean(results["expected_count", ]), mean(results["motif_count", ]), tolerance = 0.35
    )
  }
})

test_that("the paper's test detects a planted motif, and q-values are monotone in p-values", {
  withr::local_seed(7)
  ward <- temporal_hypergraph(sim_ward, 300, origin = "2024-03-04 00:02")
  motifs <- hetn_motifs(
    add_planted_groups(hetn_shuffle(ward, "snapshots"), 4), null = "snapshots", fdr = 1
  )
  planted <- motifs[motifs$signature == "111-111--111", ]
  expect_lte(planted$q_value, 0.05)
  expect_equal(planted$effect, log2((planted$count + 1) / (planted$null_mean + 1)))
  enriched <- motifs[motifs$count > motifs$null_mean, ]
  expect_false(is.unsorted(enriched$q_value[order(enriched$p_value, enriched$q_value)]))
  expect_output(print(motifs), "about [0-9.]+ expected by chance alone", width = 200)
})

test_that("at least 80% of the hospital's motifs by the paper's test have `q_value <= 0.05`", {
  withr::local_seed(1)
  motifs <- hetn_motifs(build_hospital(), null = "snapshots", fdr = 1)
  expect_gte(mean(motifs$q_value[motifs$motif] <= 0.05), 0.8)
})
