ward <- temporal_hypergraph(sim_ward, 150)

test_that("counts by class or dataset plot the proportions of the five window types", {
  skip_slow_test_on_cran()
  counts <- signature_features(hetn_count(ward, by = "role"))
  expected <- 100 * proportions(stats::xtabs(count ~ role + type, counts), "role")
  layers <- get_layer_data(autoplot(hetn_count(ward, by = "role")))
  expect_equal(layers[[1]]$xmax[order(-layers[[1]]$ymin)], as.vector(expected))
  expect_identical(unique(layers[[1]]$fill), get_class_colours(4))
  expect_identical(nrow(layers[[3]]), 5L * 3L)
  hypergraphs <- list(ward = ward, school = temporal_hypergraph(sim_school, 150))
  dataset_counts <- hetn_count(hypergraphs, max_order = 1)
  expect_equal(sum(get_layer_data(autoplot(dataset_counts))[[1]]$xmax), 200)
  bars <- get_layer_data(autoplot(dataset_counts, type = "abundance"))[[1]]
  expect_identical(nlevels(bars$PANEL), 2L)
})

test_that("more than 12 groups are drawn as box plots", {
  counts <- signature_features(hetn_count(ward, by = "node"))
  percentages <- 100 * proportions(stats::xtabs(count ~ node + type, counts), "node")
  boxes <- get_layer_data(autoplot(hetn_count(ward, by = "node")))[[1]]
  expect_equal(boxes$xmiddle[order(-boxes$y)], unname(apply(percentages, 2, stats::median)))
})
