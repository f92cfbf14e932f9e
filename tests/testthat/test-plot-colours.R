ward <- temporal_hypergraph(sim_ward, 150)
roles <- sort(unique(ward$nodes$role))
role_colours <- stats::setNames(get_class_colours(4), roles)

test_that("class colours differ from order colours, and 12 classes differ in colour and shape", {
  expect_length(intersect(c(get_class_colours(12), get_class_colours(30)), order_colours), 0)
  rgb_values <- t(grDevices::col2rgb(c(get_class_colours(12), order_colours))) / 255
  lab_values <- grDevices::convertColor(rgb_values, "sRGB", "Lab")
  expect_gt(min(stats::dist(lab_values)), 20)
  expect_length(unique(class_shapes), 12)
})

test_that("a class has the same colour in every plot, even if it is the only class plotted", {
  skip_slow_test_on_cran()
  role <- roles[3]
  expected_colour <- role_colours[[role]]
  labelled_counts <- hetn_count(ward, labels = "role")
  pair <- labelled_counts[labelled_counts$signature == sprintf("[%s]111[%s]", role, role), ]
  expect_setequal(get_layer_data(plot_signatures(pair))[[5]]$colour, expected_colour)
  expect_setequal(get_layer_data(autoplot(pair))[[8]]$colour, expected_colour)
  hourly_counts <- with_no_messages(hetn_count(ward, by = c("role", "hour")))
  hourly_counts <- hourly_counts[hourly_counts$role == role, ]
  expect_setequal(get_layer_data(autoplot(hourly_counts))[[1]]$colour, expected_colour)
  drift <- hetn_drift(ward, resamples = 0)
  drift <- drift[drift$node %in% ward$nodes$node[ward$nodes$role == role], ]
  expect_identical(get_layer_data(autoplot(drift, colour = "role"))[[1]]$fill, expected_colour)
  comparison <- hetn_compare(ward, "role", permutations = 1)
  expect_identical(get_layer_data(autoplot(comparison, n = 1))[[3]]$fill, unname(role_colours))
  ordination <- hetn_mds(ward)
  points <- get_layer_data(autoplot(ordination, colour = "role", size = NULL))[[1]]
  expect_identical(points$colour, unname(role_colours[ordination$role]))
})

test_that("classes that are empty strings or NA are drawn", {
  ordination <- hetn_mds(ward)
  ordination$team <- rep_len(c("", "a", NA), nrow(ordination))
  points <- get_layer_data(autoplot(ordination, colour = "team", size = NULL))[[1]]
  expect_identical(points$colour[1:3], c(get_class_colours(2), "grey65"))
})

test_that("numeric labels match a node attribute in preference to the node ids", {
  nodes <- data.frame(node = as.character(1:6), grade = c(2, 2, 4, 4, 6, 6))
  expect_identical(as.integer(infer_label_classes(c("4", "6"), nodes)), 2:3)
})

test_that("MDS ordinations, regions and comparisons keep the full node table in their metadata", {
  ordination <- hetn_mds(ward)
  plot <- autoplot(ordination[ordination$role == roles[3], ], colour = "role")
  expect_setequal(get_layer_data(plot)[[1]]$colour, role_colours[[3]])
  region <- hetn_region(hetn_mds(hetn_count(ward, by = "node", labels = "role", parts = TRUE)))
  expect_identical(get_result_metadata(region)$nodes, ward$nodes)
  expect_match(ggplot2::layer_scales(autoplot(region))$x$name, "parts")
  expect_identical(get_result_metadata(hetn_compare(ward, "role"))$nodes$role, ward$nodes$role)
})
