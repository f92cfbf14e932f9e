ward <- temporal_hypergraph(sim_ward, 150)
count_lazy_signatures <- function(...) hetn_count(ward, ...)$signature
plain <- paste0(count_lazy_signatures())

test_that("a signature's text is made once, when it is read", {
  expect_identical(count_strings_made(signatures <- count_lazy_signatures()), 0)
  expect_identical(count_strings_made(some <- signatures[c(3, 1, 3)]), 0)
  expect_identical(count_strings_made(expect_identical(some, plain[c(3, 1, 3)])), 2)
  expect_identical(count_strings_made(nchar(signatures)), length(plain) - 2)
  expect_identical(count_strings_made(sort(signatures)), 0)
})

test_that("lazy signatures behave as any character vector", {
  uses <- list(
    sort, rev, unique, order, factor, anyNA, as.list, vctrs::vec_group_id,
    function(x) x[c(2, NA, 1e6, 0)], function(x) x[c(2.9, 1)], function(x) x[-1],
    function(x) x[c(TRUE, FALSE)], function(x) x[integer()], function(x) c(x, "a"),
    function(x) match(rev(plain), x), function(x) stats::setNames(x, x)[plain[4:5]],
    function(x) `length<-`(x, 1000), function(x) merge(data.frame(x), data.frame(x = plain[2:9])),
    function(x) as.data.frame(data.table::setorder(data.table::data.table(x), x))
  )
  for (use in uses) expect_identical(use(count_lazy_signatures()), use(plain))
})

test_that("changing a copy changes nothing else", {
  signatures <- count_lazy_signatures()
  copy <- signatures
  some <- signatures[1:3]
  copy[2] <- NA
  some[[1]] <- ""
  expect_identical(copy, replace(plain, 2, NA))
  expect_false(is_complete_text(copy))
  expect_identical(some, c("", plain[2:3]))
  expect_identical(signatures, plain)
})

test_that("signatures are saved as plain strings", {
  expect_identical(serialize(count_lazy_signatures(), NULL), serialize(plain, NULL))
  written_out <- count_lazy_signatures()
  written_out[1] <- plain[1]
  expect_identical(serialize(written_out, NULL), serialize(plain, NULL))
})

test_that("lazy signatures survive garbage collections and forks", {
  skip_slow_test_on_cran()
  some <- count_lazy_signatures()[1:20]
  gc()
  withr::defer(gctorture(FALSE))
  gctorture(TRUE)
  first <- some[[2]]
  joined <- cpp_concatenate_signatures(list(some[3:4], some))
  levels <- cpp_index_signatures(joined)$levels
  levels[1] <- first
  gctorture(FALSE)
  expect_identical(levels, plain[c(2, 4, 1:2, 5:20)])
  skip_on_os("windows")
  signatures <- count_lazy_signatures()
  taken <- parallel::mclapply(1:2, function(at) signatures[at + 0:9], mc.cores = 2)
  expect_identical(taken, list(plain[1:10], plain[2:11]))
})

test_that("codes are joined and matched only where they mean the same", {
  school <- temporal_hypergraph(sim_school, 150)
  rules <- list(list(), list(k = 1), list(max_order = 1), list(labels = "role"), list(parts = TRUE))
  for (rule in rules) {
    count_own <- function() do.call(count_lazy_signatures, rule)
    count_other <- function() hetn_count(school)$signature
    joined <- join_text(list(count_own(), count_other()))
    expect_identical(index_values(joined), index_values(c(count_own(), count_other())))
    expect_identical(match_text(count_own(), count_other()), match(count_own(), count_other()))
  }
  expect_identical(
    match_text(count_lazy_signatures(), count_lazy_signatures()[c(2, 2, 1)]),
    match(plain, plain[c(2, 2, 1)])
  )
  expect_identical(join_text(list(count_lazy_signatures(), "1")), c(plain, "1"))
})

test_that("functions that need no text materialise none", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  both <- list(ward = ward, school = temporal_hypergraph(sim_school, 150))
  surrogates <- simulate(hetn_generator(ward), nsim = 1)
  days <- split(sim_ward, format(sim_ward$time, "%d"))
  calls <- expression(
    hetn_count(both, by = "day"), hetn_windows(both), hetn_mds(ward, order = 1:2), hetn_dist(both),
    hetn_motifs(both, shuffles = 9), hetn_fidelity(ward, surrogates),
    hetn_compare(ward, "role", motifs = hetn_motifs(ward, shuffles = 200)),
    hetn_count_spans(days, 150, identity), signature_words(hetn_count(ward)),
    signature_features(hetn_count(ward))
  )
  for (call in calls) {
    made <- count_strings_made(suppressMessages(eval(call)))
    # A comparison lists 50 signatures for each class.
    expect_lte(made, if (call[[1]] == "hetn_compare") 50 else 0, label = deparse1(call))
  }
})
