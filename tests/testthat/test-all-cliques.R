# Cliques from one or two random partitions per snapshot, so that they may overlap, plus random
# pairs. Members of a cohort share all cliques, so windows have large twin classes and symmetries.
draw_clique_groups <- function(person_count = 90, snapshot_count = 5) {
  people <- seq_len(person_count)
  cohorts <- split(people, ceiling(people / sample(c(1, 3, 8), 1)))
  do.call(rbind, lapply(seq_len(snapshot_count), function(snapshot) {
    partitions <- lapply(seq_len(sample(2, 1, prob = c(2, 1))), function(index) {
      split(cohorts, sample(sample(2:4, 1), length(cohorts), TRUE))[-1]
    })
    groups <- c(
      lapply(unlist(partitions, recursive = FALSE), unlist, use.names = FALSE),
      replicate(sample(0:3, 1), sample(person_count, 2), simplify = FALSE)
    )
    data.frame(
      time = rep(10 * snapshot + sample(0:1, length(groups), TRUE), lengths(groups)),
      group = rep(seq_along(groups), lengths(groups)), member = unlist(groups, use.names = FALSE)
    )
  }))
}

build_clique_hypergraph <- function(groups, triads) {
  roles <- data.frame(id = 1:400, role = c("x", "y", "y", "y"))
  build_width_10(with_no_messages(as_contacts(groups, nodes = roles)), triads = triads, origin = 10)
}

# Gives each person except `ego` a unique pendant neighbour. That removes all twins and leaves the
# windows of `ego` unchanged.
remove_twins <- function(groups, ego) {
  alters <- unique(groups[groups$member != ego, c("time", "member")])
  pairs <- data.frame(time = alters$time, group = 1000 + alters$member)
  rbind(groups, cbind(pairs, member = alters$member), cbind(pairs, member = 200 + alters$member))
}

test_that("twin compression changes neither signatures nor ego subgraph counts", {
  withr::local_seed(1)
  for (trial in 1:15) {
    groups <- draw_clique_groups()
    triads <- c("given", "closed", "simultaneous")[trial %% 3 + 1]
    arguments <- list(k = sample(0:3, 1), labels = if (trial %% 2 == 0) "role")
    compressed <- build_clique_hypergraph(groups, triads)
    ego <- sample(unique(groups$member), 1)
    uncompressed <- build_clique_hypergraph(remove_twins(groups, ego), triads)
    get_ego_rows <- function(h, fun, ...) {
      table <- do.call(fun, c(list(h), arguments, ...))
      table[table$node == ego, ]
    }
    expect_identical(
      get_ego_rows(compressed, hetn_windows)$signature,
      get_ego_rows(uncompressed, hetn_windows)$signature
    )
    counts <- lapply(
      list(compressed, uncompressed), get_ego_rows, hetn_count, by = "node", parts = TRUE
    )
    expect_identical(get_named_counts(counts[[1]]), get_named_counts(counts[[2]]))
    expect_identical(compressed$triads, uncompressed$triads)
    get_member_triads <- function(h) subset(hetn_people(h), node %in% groups$member, triads)
    expect_identical(get_member_triads(compressed), get_member_triads(uncompressed))
  }
})

test_that("windows with cliques match the reference program's isomorphism classes", {
  skip_slow_test_on_cran()
  withr::local_seed(2)
  for (trial in 1:4) {
    contacts <- with_no_messages(as_contacts(draw_clique_groups(c(40, 90)[trial %% 2 + 1])))
    expected <- run_reference_program(contacts, width = 10)
    actual <- hetn_windows(build_width_10(contacts, triads = "closed"))
    rows <- match(paste(expected$node, expected$snapshot), paste(actual$node, actual$snapshot))
    expect_identical(sort(rows), seq_len(nrow(actual)))
    expect_same_classes(actual$signature[rows], expected$class)
  }
})

test_that("a clique is stored compressed, and hetn_groups() expands all its triads", {
  skip_slow_test_on_cran()
  withr::local_seed(3)
  groups <- draw_clique_groups(45, 4)
  h <- build_clique_hypergraph(groups, "given")
  members <- split(groups$member, groups[c("time", "group")], drop = TRUE)
  expected <- unique(unlist(Map(function(people, time) {
    if (length(people) > 2) paste(time %/% 10, utils::combn(sort(people), 3, toString))
  }, members, as.numeric(sub("[.].*", "", names(members))))))
  rows <- subset(hetn_groups(h), size == 3)
  actual <- tapply(as.numeric(rows$member), rows$group, function(people) toString(sort(people)))
  expect_setequal(paste(rows$snapshot[c(TRUE, FALSE, FALSE)], actual), expected)
  expect_identical(sum(h$triads), length(expected))

  two_cliques <- build_clique_hypergraph(
    data.frame(time = 10, group = rep(1:3, c(40, 30, 3)), member = c(1:71, 69:70)), "given"
  )
  exported <- with_no_messages(as_contacts(two_cliques))
  expect_identical(max(table(exported$gathering)), 780L)
  expect_identical(
    strip_attributes(hetn_groups(build_width_10(exported))),
    strip_attributes(hetn_groups(two_cliques))
  )

  large_clique <- build_width_10(
    data.frame(time = rep(10 * 0:2, each = 1000), group = 1, member = 1:1000)
  )
  expect_lt(length(large_clique$core$triad_links), 10000)
  expect_identical(get_named_counts(hetn_count(large_clique)), c("111*999--111*498501" = 1000L))
  expect_error(hetn_groups(large_clique), class = "hetn_error_limit")
})

test_that("null counts of windows with cliques equal a full census of the replicate", {
  withr::local_seed(4)
  groups <- do.call(rbind, lapply(0:3, function(index) {
    transform(draw_clique_groups(60, 2), time = time + 20 * index)
  }))
  groups <- rbind(groups, transform(groups, time = time + 80))
  for (null in c("local", "snapshots", "timelines", "roles")) {
    h <- build_clique_hypergraph(groups, if (null == "timelines") "closed" else "given")
    for (parts in c(FALSE, TRUE)) {
      expect_counts_of_replicate(h, list(null = null), list(k = 1, labels = "role", parts = parts))
    }
  }
  read_chunk <- function(chunk) with_no_messages(as_contacts(chunk))
  chunked <- hetn_count_spans(split(groups, groups$time %/% 60), 10, read_chunk, 10, step = 0)
  expected <- hetn_count(build_clique_hypergraph(groups, "given"))
  expect_identical(strip_attributes(chunked), strip_attributes(expected))
})

test_that("people who join a clique at different times are twins once all are present", {
  withr::local_seed(5)
  arrival <- sample(0:19, 40, TRUE)
  departure <- sample(40:59, 40, TRUE)
  pairs <- utils::combn(40, 2)
  spells <- make_contacts(pmax(arrival[pairs[1, ]], arrival[pairs[2, ]]), pairs[1, ], pairs[2, ])
  spells$end <- pmin(departure[pairs[1, ]], departure[pairs[2, ]])
  h <- build_width_10(spells, triads = "simultaneous", origin = 0)
  sizes <- vapply(10 * 0:5, function(start) sum(arrival < start + 10 & departure > start), 0)
  expect_equal(h$triads, choose(sizes, 3))
  expect_identical(diff(h$core$triad_offsets)[3:4], c(40L, 40L))
})

test_that("a room with departures and later arrivals has the signatures of its expanded windows", {
  withr::local_seed(6)
  for (trial in 1:6) {
    start <- c(rep(0, 16), sample(0:70, 16, TRUE))
    stays <- data.frame(
      time = 10 + start, end = 10 + c(rep(80, 16), pmin(start[-(1:16)] + sample(3:25, 16), 80)),
      group = 1, member = 1:32
    )
    pendants <- data.frame(time = 10, end = 90, group = 2:32, member = c(2:32, 202:232))
    arguments <- list(k = trial %% 3, labels = if (trial > 3) "role")
    hypergraphs <- lapply(list(stays, rbind(stays, pendants)), build_clique_hypergraph, "given")
    signatures <- lapply(hypergraphs, function(h) {
      subset(do.call(hetn_windows, c(list(h), arguments)), node == "1")$signature
    })
    expect_identical(signatures[[1]], signatures[[2]])
    expect_counts_of_replicate(hypergraphs[[1]], list(null = "snapshots"), arguments)
  }
})
