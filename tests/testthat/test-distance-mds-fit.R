test_that("both eigensolvers reproduce the coordinates and goodness of fit of cmdscale()", {
  skip_slow_test_on_cran()
  school <- temporal_hypergraph(sim_school, 150)
  for (by in list("node", c("node", "hour"), c("node", "day", "hour"))) {
    distances <- hetn_dist(hetn_count(school, by = by))
    expect_identical(attr(distances, "Size") > 200, length(by) > 1)
    expected <- stats::cmdscale(distances, eig = TRUE)
    expected_points <- sweep(unname(expected$points), 2, sign(colSums(expected$points^3)), "*")
    ordination <- hetn_mds(distances)
    goodness_of_fit <- attr(ordination, "GOF")
    expect_equal(cbind(ordination$x, ordination$y), expected_points, tolerance = 1e-8)
    expect_equal(unname(attr(ordination, "eigenvalues")), expected$eig[1:2])
    expect_equal(
      unname(attr(ordination, "share")), goodness_of_fit[1] * prop.table(expected$eig[1:2])
    )
    tolerance <- if (nrow(ordination) > 500) 0.03 else 1e-8
    expect_equal(goodness_of_fit, expected$GOF, tolerance = tolerance)
  }
})

test_that("two items, and identical items, have exact coordinates", {
  pair <- hetn_mds(make_node_counts(rbind(c(1, 0, 0), c(0, 1, 0))))
  expect_equal(c(pair$x, pair$y), c(0.5, -0.5, 0, 0))
  for (item_count in c(3, 300)) {
    items <- seq_len(item_count)
    counts <- data.frame(node = items, signature = "1", order = 1, count = items)
    expect_identical(max(hetn_dist(counts)), 0)
    expect_identical(unique(unlist(hetn_mds(counts)[c("x", "y")])), 0)
    counts$signature[1] <- "1-1--0"
    ordination <- hetn_mds(counts)
    expect_equal(ordination$x, c(item_count - 1, rep(-1, item_count - 1)) / item_count)
    expect_identical(unique(ordination$y), 0)
  }
})

test_that("the Lanczos solver handles a repeated eigenvalue and collinear points", {
  angles <- 2 * pi * (1:300) / 300
  circle <- stats::dist(cbind(cos(angles), sin(angles)))
  expect_equal(c(stats::dist(strip_attributes(hetn_mds(circle))[c("x", "y")])), c(circle))
  line <- hetn_mds(stats::dist(angles^2))
  expect_equal(line$x, angles^2 - mean(angles^2))
  expect_identical(line$y, numeric(300))
})
