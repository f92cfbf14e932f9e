test_that("signature_words() returns the expected descriptions", {
  expected <- c(
    "111" = "one contact throughout",
    "101" = "one contact before and after a break",
    "111-111--111" = "two contacts throughout, together as a group",
    "111-111--000" = "two contacts throughout, never as a group",
    "111-111" = "two contacts throughout",
    "111-111--100" = "two contacts throughout, together as a group in the first snapshot",
    "011-100--000" = "one contact in the first snapshot and one contact in the last two snapshots",
    "11-11-11--01-01-00" = "three contacts throughout, with two triads in the last snapshot",
    "01010" = "one contact in snapshots 2 and 4",
    "1*40--1*780" = "40 contacts, together as a group"
  )
  expect_identical(signature_words(names(expected)), unname(expected))
})

test_that("signature_table() and signature_graph() match the oracle's parser", {
  skip_slow_test_on_cran()
  for (signature in utils::tail(hetn_count(temporal_hypergraph(sim_school, 300))$signature, 40)) {
    window <- parse_window_structure(signature)
    table <- signature_table(signature)
    table$bit <- 2^(3 - table$snapshot)
    links <- table[table$order == 1, ]
    expect_equal(as.vector(tapply(links$bit, links$neighbour, sum)), strtoi(window$keys, 2))
    triads <- table[table$order == 2, ]
    expect_equal(sum(triads$bit), sum(window$pairs) / 2)
    expect_true(all(bitwAnd(window$pairs[cbind(triads$neighbour, triads$other)], triads$bit) > 0))
    graph <- signature_graph(signature)
    igraph::E(graph)$value <- strtoi(igraph::E(graph)$key, 2)
    keys <- unname(as.matrix(graph[, , attr = "value"]))
    expect_equal(keys[-1, -1, drop = FALSE], window$pairs)
    expect_equal(keys[1, -1], strtoi(window$keys, 2))
  }
})

test_that("descriptions of random signatures parse back to their keys", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  parse_number <- function(word) {
    match(word, c("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"))
  }
  keys <- c(
    throughout = "111", "in the first snapshot" = "100", "in the first two snapshots" = "110",
    "in the last snapshot" = "001", "in the last two snapshots" = "011",
    "in the middle snapshot" = "010", "before and after a break" = "101"
  )
  # The keys that `description` lists for `noun`, which is "contact" or "triad".
  parse_keys <- function(description, noun) {
    pattern <- paste0("(\\w+) ", noun, "s? (", paste(names(keys), collapse = "|"), ")")
    matches <- regmatches(description, gregexec(pattern, description))[[1]]
    if (length(matches) == 0) return(character())
    sort(unname(rep(keys[matches[3, ]], parse_number(matches[2, ]))))
  }
  signatures <- hetn_count(build_width_10(draw_random_contacts(5, 400, 2500)))$signature
  expect_gt(length(signatures), 300)
  for (signature in c(signatures, "001-110-111--000-001-110")) {
    window <- parse_window_structure(signature)
    description <- signature_words(signature)
    pairs <- window$pairs[lower.tri(window$pairs)]
    triad_keys <- parse_keys(description, "triad")
    if (grepl("together as a group", description)) {
      suffix <- trimws(sub(".*as a group", "", description))
      triad_keys <- rep(if (nzchar(suffix)) keys[[suffix]] else unique(window$keys), length(pairs))
    }
    actual <- list(parse_keys(description, "contact"), strtoi(triad_keys, 2))
    expect_identical(actual, list(sort(window$keys), sort(pairs[pairs > 0])), label = description)
  }
})

test_that("a numeric `signature` column is an error that mentions leading zeros", {
  table <- data.frame(node = 1:2, signature = c(1, 11), order = 1, count = 1)
  expect_error(signature_words(table), "leading zeros", class = "hetn_error_argument")
  expect_error(hetn_dist(table), "leading zeros", class = "hetn_error_column")
  expect_error(hetn_dist(table[-3]), "lacks the column order", class = "hetn_error_column")
})
