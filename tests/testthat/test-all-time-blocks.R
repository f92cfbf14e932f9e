# Time blocks count replicates and ungrouped parts. Ego snapshots are the independent reference
# here, and are themselves compared with brute force elsewhere.

# Groups of varying size in which a proportion of pairs is missed, with idle gaps between snapshots.
# Over 1,024 people, pairs are indexed by a hash table instead of a matrix.
draw_group_hypergraph <- function(person_count, snapshot_count = 150, max_size = 24) {
  times <- 10 * cumsum(sample(c(1, 1, 1, 1, 2, 3, 20), snapshot_count, replace = TRUE))
  draw_group <- function(time, first) {
    size <- sample(c(2, 2, 3, 3, 4, 5, 7, max_size), 1)
    pairs <- utils::combn((first + seq_len(size)) %% person_count, 2)
    pairs <- pairs[, stats::runif(ncol(pairs)) < 0.85, drop = FALSE]
    make_contacts(rep(time, ncol(pairs)), pairs[1, ], pairs[2, ])
  }
  groups <- expand.grid(time = times, first = seq(0, 60, 10))
  contacts <- vctrs::vec_rbind(!!!Map(draw_group, groups$time, groups$first))
  roster <- data.frame(id = seq_len(person_count) - 1, role = rep_len(c("a", "b"), person_count))
  build_width_10(with_no_messages(as_contacts(contacts, nodes = roster)))
}

count_frequent <- function(h, min_count, k = 2, max_order = 2, windows = "any") {
  settings <- new_count_settings(h, k, max_order, windows, NULL, FALSE)
  cpp_count_signatures(h$core, settings, min_count, new_job(2, "Counting"))
}

hypergraphs <- withr::with_seed(1, lapply(c(70, 1100), draw_group_hypergraph))
window_rules <- list(
  list(k = 2), list(k = 2, windows = "anchored"), list(k = 2, max_order = 1), list(k = 1),
  list(k = 0)
)

test_that("frequent signatures are those of a full census, with the same counts", {
  for (h in hypergraphs) {
    for (rule in window_rules) {
      counts <- do.call(hetn_count, c(list(h), rule))
      for (min_count in c(2L, 300L)) {
        frequent <- do.call(count_frequent, c(list(h, min_count), rule))
        expected <- get_named_counts(counts[counts$count >= min_count, ])
        expect_identical(get_named_counts(frequent$table), expected)
        expect_equal(frequent$windows, sum(counts$count))
      }
    }
  }
})

test_that("rebuilt replicates of dense data have the counts of a full census", {
  for (h in hypergraphs) {
    for (rule in c(window_rules, list(list(parts = TRUE)))) {
      expect_counts_of_replicate(h, list(null = "timelines", period = 200), rule)
    }
  }
})

test_that("no two windows with three neighbours share an invariant", {
  keys <- expand.grid(a = 1:7, b = 1:7, c = 1:7, ab = 0:7, ac = 0:7, bc = 0:7)
  is_subset <- function(pair, first, second) bitwAnd(pair, bitwAnd(first, second)) == pair
  keys <- keys[with(keys, is_subset(ab, a, b) & is_subset(ac, a, c) & is_subset(bc, b, c)), ]
  keys <- keys[c(seq_len(nrow(keys)), seq_len(nrow(keys))), ]
  endpoints <- list(a = 0:1, b = c(0, 2), c = c(0, 3), ab = 1:2, ac = c(1, 3), bc = 2:3)
  links <- expand.grid(name = names(endpoints), bit = 0:2, stringsAsFactors = FALSE)
  list_contacts <- function(name, bit) {
    egos <- 4 * which(bitwAnd(keys[[name]], 2^bit) != 0)
    make_contacts(10 * bit, egos + endpoints[[name]][1], egos + endpoints[[name]][2])
  }
  h <- build_width_10(vctrs::vec_rbind(!!!unname(Map(list_contacts, links$name, links$bit))))
  expected <- hetn_count(h)
  expect_gt(sum(expected$neighbours == 3), 1000)
  expect_identical(get_named_counts(count_frequent(h, 2L)$table), get_named_counts(expected))
})

test_that("parts of all people together equal the sum of each person's parts", {
  skip_slow_test_on_cran()
  withr::local_seed(2)
  large <- draw_group_hypergraph(70, 1200)
  # This size selects the longest blocks.
  expect_gt(length(large$core$from), 2^18)
  for (h in c(hypergraphs, list(large))) {
    for (rule in list(list(k = 0), list(k = 2), list(k = 4), list(max_order = 1))) {
      for (labels in list(NULL, "role")) {
        count_parts <- function(...) {
          do.call(hetn_count, c(list(h, parts = TRUE, labels = labels, ...), rule))
        }
        total <- count_parts()
        by_node <- count_parts(by = "node")
        expected <- tapply(by_node$count, by_node$signature, sum)
        expect_equal(total$count, as.vector(expected[total$signature]))
        expect_length(expected, nrow(total))
        expect_equal(total$windows[1], sum(by_node$windows[!duplicated(by_node$node)]))
      }
    }
  }
})

test_that("families counted from features equal those counted from signatures", {
  skip_slow_test_on_cran()
  # The multipliers make the family depend on every feature.
  members <- quote(
    (neighbours + 3 * triads + 5 * at_once + 7 * snapshots + 11 * lasting + 13 * lasting_triads +
       17 * arriving + 19 * leaving + as.integer(type) + order) %% 4 == 1
  )
  labelled_members <- bquote(xor(.(members), ego == "a" & (with_a + 2 * with_b) %% 3 == 0))
  rules <- c(window_rules, list(list(k = 5), list(k = 7), list(labels = "role")))
  for (h in hypergraphs) {
    for (rule in rules) {
      filter <- if (is.null(rule$labels)) members else labelled_members
      run_test <- function(filter) {
        families <- list(family = stats::as.formula(call("~", filter)))
        arguments <- list(
          h, shuffles = 3, decoys = 0, fdr = 1, null = "snapshots", families = families
        )
        result <- withr::with_seed(1, do.call(hetn_motifs, c(arguments, rule)))
        c(result$count, result$null_mean, result$null_sd)
      }
      expect_identical(run_test(filter), run_test(bquote(.(filter) & nzchar(signature))))
    }
  }
})

draw_hall_contacts <- function(person_count, snapshot_count, miss_rate) {
  pairs <- utils::combn(person_count, 2)
  times <- rep(10 * seq_len(snapshot_count), each = ncol(pairs))
  contacts <- make_contacts(times, pairs[1, ], pairs[2, ])
  contacts[stats::runif(nrow(contacts)) >= miss_rate, ]
}

test_that("a hall with missed pairs has the signatures of format 1", {
  compute_checksum <- function(miss_rate) {
    h <- withr::with_seed(1, build_width_10(draw_hall_contacts(80, 4, miss_rate)))
    path <- withr::local_tempfile()
    writeBin(charToRaw(paste(names(get_named_counts(hetn_count(h))), collapse = " ")), path)
    unname(tools::md5sum(path))
  }
  # From version 0.2.0. The lowest rate leaves twins, and the highest no dense ego snapshot.
  expect_identical(vapply(c(0.002, 0.05, 0.7), compute_checksum, ""), c(
    "a88e3876d7ed9524a38bc98c95be32a2", "4ba81d4d355dc5653fc3aa01aa50a625",
    "3a6f1b0da467f9ffce3994fc1f8d6f37"
  ))
})

test_that("a hall with too many triads is refused whole, and counted as parts", {
  skip_on_cran()
  h <- withr::with_seed(1, build_width_10(draw_hall_contacts(700, 1, 0.01)))
  expect_error(hetn_count(h, k = 0), "parts = TRUE", class = "hetn_error_limit")
  parts <- hetn_count(h, k = 0, parts = TRUE)
  expect_equal(parts$count[parts$signature == "1-1--1"], 3 * sum(h$triads))
})
