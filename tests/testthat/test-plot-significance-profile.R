# The signatures are in plotting order, and each has a unique `effect` that identifies its row.
signatures <- c("001", "111", "001-100--000", "011-111--000", "001-001--001", "111-111--111")
parts <- new_table(
  list(
    signature = signatures, order = rep(1:2, c(4, 2)), count = c(0, 5:9), null_mean = rep(6, 6),
    effect = -2:3, motif = -2:3 >= 2, avoided = -2:3 == -2
  ),
  c("hetn_motifs", "hetn_table"), hetn = list(format = result_format, parts = TRUE)
)

sort_top_to_bottom <- function(layer) layer[order(layer$PANEL, -layer$y), ]

stack_part_tables <- function(dataset_count) {
  stack_results(stats::setNames(rep(list(parts), dataset_count), letters[seq_len(dataset_count)]))
}

test_that("signatures have a fixed order within families, and significant points are filled", {
  skip_slow_test_on_cran()
  layers <- get_layer_data(autoplot(parts[c(4, 6, 1, 3, 5, 2), ]))
  points <- sort_top_to_bottom(layers[[3]])
  expect_equal(points$x, -2:3)
  expect_identical(points$fill != "white", parts$motif | parts$avoided)
  headings <- sort_top_to_bottom(layers[[5]])
  expect_identical(trimws(headings$label), part_family_titles)
  expect_equal(as.vector(unclass(headings$y - points$y[c(1, 3, 4, 5)])), rep(1, 4))
})

test_that("2 datasets are drawn as points on common axes, and 4 as a heat map", {
  skip_slow_test_on_cran()
  points <- get_layer_data(autoplot(stack_part_tables(2)))[[3]]
  expect_identical(points$colour, rep(get_class_colours(2), each = 6))
  expect_same_classes(points$shape, points$colour)
  four_datasets <- stack_part_tables(4)
  layers <- get_layer_data(autoplot(four_datasets))
  expect_same_classes(layers[[1]]$fill, four_datasets$effect)
  expect_equal(layers[[2]]$x, rep(1:4, each = 3))
})

test_that("above 80 signatures, the 36 significant ones with the largest effects are drawn", {
  labelled_parts <- parts[rep(2, 100), ]
  labelled_parts$signature <- sprintf("[a]111[b%d]", 1:100)
  labelled_parts$effect <- 1:100
  labelled_parts$motif <- 1:100 <= 50
  expect_setequal(get_layer_data(autoplot(labelled_parts))[[3]]$x, 15:50)
})

test_that("the abundance and null plots accept parts, and type = 'fingerprint' rejects windows", {
  expect_identical(ggplot2::layer_scales(autoplot(parts, n = 2))$x$name, "Parts")
  expect_equal(get_layer_data(autoplot(parts, "null"))[[3]]$shape, c(25, 21, 21))
  attr(parts, "hetn")$parts <- FALSE
  expect_error(autoplot(parts, "fingerprint"), "parts = TRUE", class = "hetn_error_argument")
})

test_that("a significance profile has all 75 signatures, in families of 7, 6, 22 and 40", {
  skip_slow_test_on_cran()
  motifs <- hetn_motifs(temporal_hypergraph(sim_ward, 150), shuffles = 5, parts = TRUE)
  layers <- get_layer_data(autoplot(motifs))
  expect_equal(layers[[3]]$x, motifs$effect)
  headings <- sort_top_to_bottom(layers[[5]])
  expect_equal(as.vector(unclass(headings$y)), c(7 + 6 + 22 + 3, 6 + 22 + 2, 23, 41))
})

test_that("signatures with observed and null counts of 0 are omitted", {
  h <- build_width_10(make_contacts(10 * 0:20, "a", "b"))
  points <- autoplot(hetn_motifs(h, parts = TRUE, shuffles = 200))$data
  expect_identical(points$signature, "111")
})
