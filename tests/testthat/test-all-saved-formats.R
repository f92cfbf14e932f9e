# Backward-compatibility tests: users persist signatures and objects. Never regenerate the fixtures.

test_that("hard graphs have their signatures of format 1", {
  withr::local_seed(1)
  pinned <- utils::read.delim(test_path("fixtures", "format-1-graphs.tsv"))
  signatures <- get_ego_signatures(make_hard_graphs()[pinned$graph])
  expect_identical(unname(signatures), pinned$signature)
})

test_that("each pinned signature round-trips through contacts with random ids", {
  skip_slow_test_on_cran()
  withr::local_seed(2)
  pinned <- readLines(test_path("fixtures", "format-1-signatures.txt"))
  expect_identical(vapply(pinned, reconstruct_signature, "", USE.NAMES = FALSE), pinned)
})

test_that("objects saved in format 2 reproduce their saved results", {
  saved <- readRDS(test_path("fixtures", "format-2-objects.rds"))
  for (h in saved[c("ward", "rooms")]) expect_identical(h$format, 2L)
  expect_identical(get_named_counts(hetn_count(saved$rooms)), get_named_counts(saved$room_counts))
  expect_identical(strip_attributes(hetn_links(saved$ward)), strip_attributes(saved$links))
  subgraph_counts <- hetn_count(saved$ward, by = "role", parts = TRUE)
  expect_equal(
    c(hetn_dist(subgraph_counts, method = "hellinger")),
    c(hetn_dist(saved$parts, method = "hellinger"))
  )
  expect_equal(sort(subgraph_counts$rate), sort(saved$parts$rate))
  expect_identical(
    nrow(simulate(saved$generator, seed = 1, duration = "3 days", same_people = TRUE)[[1]]),
    saved$surrogate_rows
  )
  expect_equal(
    sum(summary(saved$outbreak, "role")$between$per_run), sum(saved$outbreak$scenarios$cases - 1)
  )
})
