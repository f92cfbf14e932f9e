skip_if_not_installed("dplyr")
people <- node_attributes(sim_ward)

contains_text <- function(object, text) {
  any(
    vapply(text, function(one) length(grepRaw(one, serialize(object, NULL), fixed = TRUE)) > 0, NA)
  )
}

test_that("attributes follow new ids, and no old id remains", {
  key <- stats::setNames(sprintf("p%03d", 36:1), people$node)
  make_new_ids <- function(ids) key[ids]
  in_steps <- sim_ward
  in_steps$from <- make_new_ids(in_steps$from)
  in_steps[["to"]] <- make_new_ids(in_steps$to)
  at_once <- sim_ward
  at_once[c("from", "to")] <- lapply(at_once[c("from", "to")], make_new_ids)
  edited <- list(
    in_steps, at_once, transform(sim_ward, from = make_new_ids(from), to = make_new_ids(to)),
    within(sim_ward, {
      from <- make_new_ids(from)
      to <- make_new_ids(to)
    }),
    dplyr::mutate(sim_ward, dplyr::across(c(from, to), make_new_ids)),
    dplyr::mutate(
      dplyr::group_by(sim_ward, day = format(time, "%d")), from = make_new_ids(from),
      to = make_new_ids(to)
    )
  )
  for (contacts in edited) {
    expect_identical(node_attributes(contacts)$role, rev(people$role))
    expect_false(contains_text(contacts, people$node))
  }
})

test_that("ids may be permuted among the same people", {
  key <- stats::setNames(rev(people$node), people$node)
  contacts <- sim_ward
  contacts$from <- unname(key[contacts$from])
  expect_error(node_attributes(contacts), "two different nodes", class = "hetn_error_roster")
  contacts$to <- unname(key[contacts$to])
  expect_identical(node_attributes(contacts)$role, rev(people$role))
})

test_that("people without contacts get no new id, and are reported", {
  few <- sim_ward[1:20, ]
  expect_message(
    few <- dplyr::mutate(few, from = tolower(from), to = tolower(to)), "new ids are unknown"
  )
  expect_false(contains_text(few, people$node))
})

test_that("plain tables, and attributes that hold ids, keep no old id", {
  for (convert in c(as.data.frame, tibble::as_tibble, data.table::as.data.table)) {
    table <- convert(sim_ward)
    table$from <- tolower(table$from)
    table$to <- tolower(table$to)
    expect_false(contains_text(table, people$node))
    expect_message(expect_named(node_attributes(table), "node"), "contacts: role")
  }
  contacts <- as_contacts(sim_ward, nodes = cbind(people, label = people$node))
  expect_message(contacts <- transform(contacts, from = tolower(from), to = tolower(to)), "label")
  expect_false(contains_text(contacts, people$node))
})

test_that("corrections and swaps move no attribute", {
  corrected <- sim_ward
  corrected$to[5] <- "newcomer"
  corrected$from[corrected$from == "N01"] <- "D01"
  expect_identical(node_attributes(corrected)$role, c(people$role, NA))
  roster <- data.frame(id = letters[1:6], role = LETTERS[1:6])
  couples <- as_contacts(make_contacts(1:3, c("b", "d", "e"), c("a", "c", "f")), nodes = roster)
  higher <- pmax(couples$from, couples$to)
  couples$from <- pmin(couples$from, couples$to)
  couples$to <- higher
  expect_identical(node_attributes(couples)$role, roster$role)
})

test_that("edits and joins that bypass the metadata are errors with advice", {
  table <- data.table::setDT(data.table::copy(sim_ward))
  data.table::set(table, j = "from", value = tolower(table$from))
  other <- as_contacts(
    make_contacts(sim_ward$time[1], "x", "y"), nodes = data.frame(id = c("x", "y"), role = "guest")
  )
  longer <- tibble::add_row(sim_ward, time = other$time, from = "x", to = "y")
  for (contacts in list(table, longer)) {
    expect_error(write_contacts(contacts, tempfile()), "nodes = FALSE", class = "hetn_error_roster")
    expect_named(node_attributes(as_contacts(contacts, nodes = FALSE)), "node")
  }
  joins <- alist(
    rbind(sim_ward, other), dplyr::bind_rows(sim_ward, other), tibble::add_row(sim_ward, other),
    dplyr::bind_rows(dplyr::group_by(sim_ward, from), other),
    dplyr::full_join(sim_ward, other, names(other)),
    rbind(dplyr::group_by(sim_ward, from), other), dplyr::rows_append(sim_ward, other),
    dplyr::union(sim_ward, other)
  )
  for (join in joins) {
    roles <- tryCatch(node_attributes(eval(join))$role, hetn_error_roster = function(error) NULL)
    expect_true(
      is.null(roles) || identical(roles, c(people$role, "guest", "guest")), label = deparse1(join)
    )
  }
})

test_that("no way of joining tables makes one group of several", {
  make_pair <- function(...) as_contacts(data.frame(time = 1, group = 1, member = c(...)))
  parts <- list(make_pair("a", "b"), make_pair("b", "c"), make_pair("a", "c"))
  grouped <- lapply(parts, dplyr::group_by, time)
  joined <- list(
    do.call(rbind, grouped), dplyr::bind_rows(grouped), data.table::rbindlist(parts),
    Reduce(tibble::add_row, parts), Reduce(dplyr::rows_append, parts),
    do.call(rbind, lapply(parts, strip_attributes)),
    Reduce(function(x, y) dplyr::full_join(x, y, names(x)), parts)
  )
  for (contacts in joined) expect_identical(hetn_groups(build_width_10(contacts))$size, rep(2L, 6))
  saved <- lapply(parts, function(part) {
    attr(part, "hetn_contacts")$origin <- rlang::hash(part)
    part$gathering <- 1L
    part
  })
  expect_identical(build_width_10(do.call(rbind, saved))$triads, 0L)
})

test_that("a table that is no longer contacts loses the class", {
  others <- list(
    sim_ward["from"], dplyr::count(sim_ward, from), dplyr::select(sim_ward, -time),
    dplyr::rename(sim_ward, who = from), dplyr::summarise(sim_ward, rows = dplyr::n())
  )
  for (table in others) expect_false(inherits(table, c("hetn_contacts", "hetn_table")))
  expect_false(contains_text(sim_ward["time"], people$node))
})
