ward <- temporal_hypergraph(sim_ward, 150)

test_that("a difference between roles is detected", {
  result <- withr::with_seed(1, hetn_compare(ward, "role"))
  expect_lte(result$test$p_value, 0.002)
  expect_equal(result$distances$distance, as.vector(hetn_dist(hetn_count(ward, by = "role"))))
  expect_output(print(result), "4 classes by role, on 36 units \\(node\\)")
  expect_output(print(result), "simultaneous")
  expect_lte(hetn_compare(build_hospital(), "role")$test$p_value, 0.01)
})

test_that("the default units control the type I error rate and the interval coverage", {
  skip_slow_test_on_cran()
  withr::local_seed(2)
  compare_classes <- function(...) hetn_compare(..., permutations = 99)
  scenarios <- list(
    function() compare_classes(hetn_shuffle(ward, "roles"), "role"),
    function() {
      compare_classes(list(a = simulate_stationary_ward(), b = simulate_stationary_ward()))
    },
    function() compare_classes(simulate_part_time_arms(), "arm"),
    function() {
      h <- temporal_hypergraph(simulate_households(12), 150)
      compare_classes(with_attribute(h, "arm", assign_sham_arms(get_households(h))), "arm")
    }
  )
  covers_zero <- function(result) all(result$signatures$lower <= 0 & result$signatures$upper >= 0)
  for (run_scenario in scenarios) {
    results <- replicate(40, run_scenario(), simplify = FALSE)
    p_values <- vapply(results, function(result) result$test$p_value, 0)
    expect_lte(sum(p_values <= 0.05), 5)
    expect_equal(mean(p_values), 0.5, tolerance = 0.3)
    expect_gte(mean(vapply(results, covers_zero, NA)), 0.9)
  }
})

test_that("a difference between datasets is detected, and `motifs` restricts the signatures", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  wards <- list(
    brief = simulate_stationary_ward(),
    long = simulate_stationary_ward(mean_minutes = 12)
  )
  result <- hetn_compare(wards)
  expect_lt(result$test$p_value, 0.01)
  expect_gt(result$distances$lower, 0)
  expect_identical(result$signatures$signature[result$signatures$class == "long"][1], "111")
  motifs <- hetn_motifs(wards, shuffles = 100)
  expect_equal(
    hetn_compare(wards, motifs = motifs)$distances$distance, as.vector(hetn_dist(motifs))
  )
  expect_identical(nrow(get_layer_data(autoplot(result, n = 3))[[3]]), 6L)
  expect_equal(get_layer_data(autoplot(result, "distances"))[[1]]$xmax, result$distances$upper)
  expect_error(
    hetn_compare(ward, "role", labels = "role"), "`labels`", class = "hetn_error_argument"
  )
  expect_error(hetn_compare(ward), "`by`", class = "hetn_error_argument")
  expect_error(hetn_compare(wards["long"]), "2 to 50", class = "hetn_error_argument")
})
