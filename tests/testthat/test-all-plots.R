ward <- temporal_hypergraph(sim_ward, 150)
motifs <- withr::with_seed(1, hetn_motifs(ward, shuffles = 100))

# Renders autoplot(...) and returns the data of its first layer.
get_first_layer <- function(...) get_layer_data(autoplot(...))[[1]]

test_that("abundance bars are ranked and coloured by order, with diagrams at x < 0", {
  skip_slow_test_on_cran()
  layers <- get_layer_data(autoplot(motifs, n = 10))
  top_motifs <- motifs[order(!motifs$coordinated, !motifs$motif)[1:10], ]
  expect_equal(layers[[1]]$xmax[order(-layers[[1]]$ymin)], top_motifs$count)
  expect_same_classes(layers[[1]]$fill, top_motifs$order)
  expect_lt(max(layers[[7]]$x), 0)
  expect_identical(nrow(get_first_layer(hetn_count(ward), n = 300)), 300L)
  expect_identical(nlevels(get_first_layer(hetn_count(ward, by = "node"), n = 2)$PANEL), 12L)
})

test_that("type = 'null' plots the count of every tested signature against its null mean", {
  points <- get_layer_data(autoplot(motifs, "null"))[[2]]
  expect_equal(10^points$y, motifs$count)
  expect_equal(10^points$x[motifs$null_mean > 0], motifs$null_mean[motifs$null_mean > 0])
  expect_true(all(is.finite(points$x)))
  motifs$motif <- FALSE
  expect_error(autoplot(motifs), "no motifs", class = "hetn_error_empty")
})

test_that("a sweep plot has one line type each for all, second-order and coordinated motifs", {
  skip_slow_test_on_cran()
  sweep <- withr::with_seed(1, hetn_sweep(sim_ward, c(60, 300), shuffles = 20))
  lines <- get_layer_data(autoplot(sweep))[[2]]
  expect_equal(lines$y[lines$linetype == "solid"], summary(sweep)$motifs)
  expect_equal(lines$y[lines$linetype == "dashed"], summary(sweep)$second_order)
  expect_equal(lines$y[lines$linetype == "dotted"], summary(sweep)$coordinated)
  expect_identical(nlevels(get_first_layer(sweep, "abundance")$PANEL), 2L)
  expect_identical(nrow(get_first_layer(hetn_sweep(sim_ward, 60, shuffles = 2))), 3L)
})

test_that("heat maps and MDS ordinations have one panel per order", {
  skip_slow_test_on_cran()
  distances <- hetn_dist(hetn_count(ward, by = "role"), c("all", 1, 2))
  expect_identical(as.vector(table(get_first_layer(distances)$PANEL)), rep(16L, 3))
  ordination <- with_no_messages(hetn_mds(ward, c("all", 1, 2)))
  region <- hetn_region(ordination, c(0, 1), c(0, 1))
  points <- get_first_layer(ordination, colour = "role", regions = region)
  point_indices <- match(paste(ordination$x, ordination$y), paste(points$x, points$y))
  expect_same_classes(points$colour[point_indices], ordination$role)
  expect_identical(rank(points$size[point_indices]), rank(ordination$signatures))
  expect_identical(nlevels(points$PANEL), 3L)
  expect_identical(nrow(get_first_layer(hetn_region(ordination))), 15L)
  expect_error(autoplot(ordination, colour = "age"), "age", class = "hetn_error_argument")
})

test_that("items at distance 0 are drawn, and their labels are not evaluated", {
  counts <- make_node_counts(rbind(c(1, 1, 0), c(2, 2, 0)))
  counts$node <- c("{stop()}", "a + b)")
  expect_identical(get_layer_data(autoplot(hetn_mds(counts)))[[2]]$label, "a + b)\n{stop()}\n")
  expect_identical(get_layer_data(autoplot(hetn_dist(counts)))[[2]]$label, c(".000", ".000"))
})

test_that("drift and activity plots include every row", {
  drift <- hetn_drift(ward, order = 1:2)
  expect_equal(sum(get_first_layer(drift)$count), nrow(drift))
  expect_equal(sum(get_first_layer(sim_ward)$ymax), nrow(sim_ward))
  contacts <- make_contacts(c(0, 0, 0, 20), c("a", "b", "c", "a"), c("b", "c", "a", "b"))
  expect_equal(get_first_layer(build_width_10(contacts))$ymax, c(3, 0, 1, 1, 0, 0))
})

test_that("activity plots omit outlier times and report their number", {
  times <- c(0, 1.7e9 + 20 * 1:50)
  expect_equal(sum(get_first_layer(as_contacts(make_contacts(times, "a", "b")))$ymax), 50)
  plot <- autoplot(as_contacts(make_contacts(rep(times, 2), "a", rep(2:3, each = 51))))
  expect_equal(sum(get_layer_data(plot)[[1]]$ymax), 100)
  expect_match(plot$labels$caption, "2 outlier times")
})

test_that("plot() returns a ggplot", {
  withr::local_pdf(NULL)
  expect_s3_class(plot(ward), "ggplot")
})

test_that("type = 'null' highlights all motifs and no other signatures", {
  layers <- get_layer_data(autoplot(motifs, "null"))
  expect_equal(10^layers[[3]]$y, motifs$count[motifs$motif])
  expect_identical(layers[[3]]$fill == triad_colour, motifs$order[motifs$motif] == 2)
  expect_same_classes(layers[[2]]$shape, motifs$motif + motifs$coordinated)
  expect_gt(min(layers[[3]]$size), 2 * max(layers[[2]]$size))
  expect_identical(layers[[4]]$label[1], motifs$signature[motifs$motif][1])
})

test_that("every bar of nonzero height has an outline", {
  bars <- get_first_layer(ward)
  expect_identical(bars$colour, ifelse(bars$ymax > 0, bars$fill, NA))
  bars <- get_first_layer(hetn_count(ward))
  expect_identical(bars$colour, bars$fill)
})

test_that("a list of hypergraphs plots the activity of each element, and behaves as a list", {
  hypergraphs <- temporal_hypergraph(list(a = sim_ward, b = sim_ward[1:500, ]), 150)
  bars <- get_first_layer(hypergraphs)
  totals <- tapply(bars$ymax * (bars$xmax - bars$xmin) * 3600 / 150, bars$PANEL, sum)
  expected_totals <- lapply(hypergraphs, function(h) c(length(h$core$from), sum(h$triads)))
  expect_equal(as.vector(totals), unlist(expected_totals, use.names = FALSE))
  expect_identical(c(a = hypergraphs$a, b = hypergraphs$b), hypergraphs)
  expect_identical(c(hypergraphs["a"], list(b = hypergraphs$b)), hypergraphs)
  expect_identical(c(hypergraphs["a"], b = 1), list(a = hypergraphs$a, b = 1))
  expect_identical(capture.output(hypergraphs), capture.output(unclass(hypergraphs)))
  expect_identical(hetn_count(hypergraphs), hetn_count(unclass(hypergraphs)))
  withr::local_pdf(NULL)
  expect_identical(nlevels(ggplot2::layer_data(plot(hetn_shuffle(hypergraphs)))$PANEL), 4L)
})

test_that("axis titles name the distance method, and drift histograms include distances > 1", {
  get_x_title <- function(plot) ggplot2::layer_scales(plot)$x$name
  drift <- hetn_drift(ward, resamples = 0, parts = TRUE, method = "hellinger")
  drift$distance[1] <- 2.2
  expect_equal(sum(get_first_layer(drift)$count), nrow(drift))
  expect_match(get_x_title(autoplot(drift)), "^Hellinger")
  comparison <- hetn_compare(ward, "role", permutations = 1, parts = TRUE, method = "hellinger")
  expect_identical(autoplot(comparison, "distances")$labels$x, "Hellinger distance")
  expect_match(get_x_title(autoplot(comparison)), "^Parts per 100 windows")
})
