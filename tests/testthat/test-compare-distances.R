ward <- temporal_hypergraph(sim_ward, 150)

# The reference bias-corrected cosine distance, from all pairs of different units. `first` and
# `second` have a row per unit.
compute_corrected_cosine <- function(first, second) {
  compute_mean_product <- function(x, y) {
    off_diagonal <- 1 - diag(nrow(x))
    sum(off_diagonal * tcrossprod(x, y)) / sum(off_diagonal * outer(rowSums(x), rowSums(y)))
  }
  squared_norms <- c(compute_mean_product(first, first), compute_mean_product(second, second))
  1 - compute_mean_product(first, second) / sqrt(prod(squared_norms))
}

# The reference estimate and stratified jackknife standard error for the two `compared_classes`.
# `classes` has the class of each row of `profiles`.
estimate_cosine_by_jackknife <- function(profiles, classes, compared_classes) {
  estimate_without_row <- function(row) {
    select_class <- function(class) profiles * (seq_along(classes) != row & classes == class)
    compute_corrected_cosine(select_class(compared_classes[1]), select_class(compared_classes[2]))
  }
  variances <- vapply(compared_classes, function(class) {
    values <- vapply(which(classes == class), estimate_without_row, 0)
    (length(values) - 1)^2 / length(values) * stats::var(values)
  }, 0)
  list(estimate = estimate_without_row(0), standard_error = sqrt(sum(variances)))
}

test_that("the interval for two of four classes matches a reference jackknife", {
  distances <- hetn_compare(ward, "role", permutations = 1)$distances
  row <- distances[distances$class == "nurse" & distances$other == "patient", ]
  profiles <- as.matrix(hetn_embed(ward))
  reference <- estimate_cosine_by_jackknife(profiles, ward$nodes$role, c("nurse", "patient"))
  expect_equal(row$upper - row$corrected, stats::qt(0.975, 11) * reference$standard_error)
  expect_lt(row$corrected, row$distance)
})

test_that("the distance, its correction and both bounds match a reference jackknife", {
  withr::local_seed(9)
  h <- simulate_stationary_ward(person_count = 12)
  h <- with_attribute(h, "arm", rep(c("a", "b"), c(5, 7)))
  counts <- hetn_count(h, by = "node")
  profiles <- unclass(stats::xtabs(count ~ node + signature, counts))[h$nodes$node, ]
  totals <- rowsum(profiles, h$nodes$arm)
  uncorrected <- 1 - sum(totals[1, ] * totals[2, ]) / sqrt(prod(rowSums(totals^2)))
  reference <- estimate_cosine_by_jackknife(profiles, h$nodes$arm, c("a", "b"))
  margin <- stats::qt(0.975, 4) * reference$standard_error
  expected <- c(uncorrected, pmax(max(reference$estimate, 0) + c(0, -margin, margin), 0))
  actual <- hetn_compare(h, "arm", unit = "node", permutations = 9)$distances
  expect_equal(unname(unlist(actual[c("distance", "corrected", "lower", "upper")])), expected)
})

test_that("the correction excludes within-unit products for units that occur in both classes", {
  counts <- hetn_count(ward, by = c("day", "role"))
  table <- stats::xtabs(count ~ day + signature + role, counts)
  row <- hetn_compare(ward, "role", unit = "day", permutations = 1)$distances[1, ]
  expect_equal(row$corrected, compute_corrected_cosine(table[, , row$class], table[, , row$other]))
})

test_that("intervals cover 0 for identically distributed days whose cliques never repeat", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  lower_bounds <- replicate(30, {
    distances <- hetn_compare(simulate_lectures(), "day", permutations = 1)$distances
    expect_gt(mean(distances$distance), 0.2)
    expect_true(all(distances$upper > 0))
    distances$lower
  })
  expect_gte(mean(lower_bounds == 0), 0.9)
})
