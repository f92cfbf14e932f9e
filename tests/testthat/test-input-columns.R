as_utc_time <- function(...) as.POSIXct(c(...), "UTC")

test_that("a read reports how every column was used", {
  file <- write_temp_file(
    c("Date,Time,i,j,role_i,role_j,rssi,note", "2024-03-14,09:00,a,b,x,y,-70,hi")
  )
  expect_message(read_contacts(file, keep = "rssi"), paste(
    'Used time = "Time" and "Date", from = "i", to = "j", role = "role_i" and "role_j",',
    'keep = "rssi"; left out "note".'
  ) |> gsub(pattern = " ", replacement = "\\\\s+"))
  expect_message(read_contacts(write_temp_file("0 a b")), "time = 1, from = 2, to = 3")
  expect_message(
    as_contacts(cbind(make_contacts(0, "a", "b"), battery = 3)), "left out \"battery\""
  )
  expect_no_message(as_contacts(make_contacts(0, "a", "b")))
})

test_that("a column that may change when contacts happen is used or is an error", {
  suspect_columns <- list(
    length = c(30, 60), "Last seen" = c(30, 60), elapsed_ms = c(5, 6), mask = c("on", "off"),
    active = c(1, 0), study_day = 1:2, ms = c(250, 500), Datum = "2024-03-14"
  )
  for (name in names(suspect_columns)) {
    rows <- make_contacts(c(0, 20), "a", "b")
    rows[[name]] <- suspect_columns[[name]]
    expect_error(as_contacts(rows), "ignore = ", class = "hetn_error", label = name)
    expect_identical(
      strip_attributes(with_no_messages(as_contacts(rows, ignore = name))), rows[1:3]
    )
    expect_identical(with_no_messages(as_contacts(rows, keep = name))[[name]], rows[[name]])
  }
  start <- 100 * 1:20
  expect_error(
    as_contacts(cbind(make_contacts(start, "a", "b"), bis = start + 30)), "end = \"bis\""
  )
  expect_error(read_text(paste(start, "a b", start + 30), time = 1, from = 2, to = 3), "end = 4")
  harmless <- cbind(
    make_contacts(start, "a", "b"), X = 1:20, last_name = "Roe", rssi = -start, room = 1:2
  )
  expect_identical(with_no_messages(as_contacts(harmless))$time, start)
})

test_that("a column is suspected by its values too, and whether or not the time is named", {
  days <- data.frame(
    d = rep(c("Mo", "Di", "Mi"), each = 10), time_ms = 1e6 * 1:10, i = "a", j = "b"
  )
  expect_error(as_contacts(days), "times reset", class = "hetn_error_time")
  expect_error(as_contacts(days, time = "time_ms"), "times reset", class = "hetn_error_time")
  for (values in list(c(1, -1), c(TRUE, FALSE), c("LINK_UP", "LINK_DOWN"), c("auf", "zu"))) {
    rows <- cbind(make_contacts(1:4, "a", c("b", "b", "c", "c")), x = values)
    expect_error(as_contacts(rows), "state = \"x\"", class = "hetn_error_column")
  }
  spells <- cbind(make_contacts(c(0, 50), "a", "b"), duration = c(0, 50))
  expect_error(as_contacts(cbind(spells, state = c("up", "down"))), class = "hetn_error_column")
  expect_error(as_contacts(cbind(spells, unit = c("min", "h"))), "unit", class = "hetn_error_time")
  expect_error(
    as_contacts(cbind(spells, zone = c("EST", "CET"))), "zone", class = "hetn_error_time"
  )
  expect_message(numbered <- read_text(c("0,1,2", paste0(20 * 1:30, ",a,b"))), "column numbers")
  expect_identical(nrow(numbered), 30L)
})

test_that("a start and an end at the same time may come in either order", {
  rows <- cbind(
    make_contacts(c(10, 20, 20, 40, 60, 60), "a", "b"),
    state = c("up", "up", "down", "down", "down", "up")
  )
  for (order in list(1:6, 6:1)) {
    contacts <- as_contacts(rows[order, ])
    expect_setequal(paste(contacts$time, contacts$end), c("10 20", "20 40", "60 60"))
  }
})

test_that("the components of a time are joined", {
  rows <- c("date,time,half,i,j", "2024-03-14,12:30:00,AM,a,b", "2024-03-14,01:00:00,pm,a,b")
  expect_identical(read_text(rows)$time, as_utc_time("2024-03-14 00:30", "2024-03-14 13:00"))
  expect_identical(read_text(c("t,i,j,Duration in minutes", "0,a,b,2"))$end, 120)
  expect_identical(as_contacts(make_contacts(1:2, "a", "b"), unit = "5 min")$time, c(300, 600))
  expect_identical(as_contacts(make_contacts(1:2, "a", "b"), unit = "0.4 s")$time, c(0.4, 0.8))
  expect_identical(
    as_contacts(tibble::tibble(time = data.table::as.ITime("09:00"), i = "a", j = "b"))$time, 32400
  )
  for (times in list(c("0959", "1000"), c("05:00", "20:00", "22:00"), c("17:00", "09:00"))) {
    expect_error(read_text(c("time,i,j", paste0(times, ",a,b"))), class = "hetn_error_time")
  }
})

test_that("rows of states are paired into spells", {
  rows <- data.frame(
    time = c(5, 10, 12, 20, 30, 40, 50), from = c("c", "a", "b", "x", "b", "a", "x"),
    to = c("d", "b", "a", "y", "a", "b", "y"),
    event = c("Down", "up", "up", "up", "down", "up", "down")
  )
  messages <- capture_messages(contacts <- as_contacts(rows))
  expect_identical(
    paste(contacts$from, contacts$time, contacts$end), c("c 5 5", "a 10 30", "x 20 50", "a 40 Inf")
  )
  for (fact in c(
    "no start event", "repeated state \\(1\\)", "no end"
  )) expect_match(messages, fact, all = FALSE)
  expect_equal(summary(contacts)$read, 7)
  rows$event <- as.integer(rows$event == "up")
  expect_identical(
    strip_attributes(with_no_messages(as_contacts(rows, state = "event"))),
    strip_attributes(contacts)
  )
  rows$event[3] <- 7
  expect_error(as_contacts(rows, state = "event"), "row 3", class = "hetn_error_column")
})

test_that("columns are taken by position only in known layouts", {
  one <- read_text(c("0.1 CONN p1 p2 up", "7.5 CONN p2 p1 down"))
  expect_identical(strip_attributes(one), cbind(make_contacts(0.1, "p1", "p2"), end = 7.5))
  haggle <- read_text(c("1 2 50 70 1 0", "1 2 100 130 2 30", "1 3 60 60 1 0"))
  expect_identical(
    strip_attributes(haggle),
    cbind(make_contacts(c(50, 100, 60), "1", c("2", "2", "3")), end = c(70, 130, 60))
  )
  unknown <- list(
    c("0 a b 3", "20 a c 9"), c("10 CONN 1", "20 CONN 2"), c("1 2 50 70 5", "1 3 60 90 4"),
    c("time,from,room", "0,a,hall", "20,b,hall")
  )
  for (lines in unknown) {
    error <- expect_error(read_text(lines), class = "hetn_error_column")
    expect_no_match(conditionMessage(error), "read_contacts\\(file")
  }
  expect_identical(read_text(unknown[[1]], keep = 4)$column4, c(3, 9))
})

test_that("a roster's ids are located, or `node_id` is required", {
  rows <- make_contacts(c(0, 20), 1:2, 2:3)
  roster <- data.frame(X = 1:3, part = c(3, 1, 2), role = c("nurse", "doctor", "patient"))
  expect_error(as_contacts(rows, nodes = roster), "node_id", class = "hetn_error_roster")
  get_roles <- function(...) node_attributes(as_contacts(rows, ...))$role
  expect_identical(get_roles(nodes = roster, node_id = "part"), c("doctor", "patient", "nurse"))
  expect_identical(get_roles(nodes = stats::setNames(roster, c("X", "ID", "role")))[1], "doctor")
  badges <- data.frame(id = 1:3, rfid = c(3, 1, 2))
  expect_error(as_contacts(rows, nodes = badges), "node_id", class = "hetn_error_roster")
  totalled <- write_temp_file(c("id,role,age", "1,a,30", "2,a,40", "3,b,50", "Total,,120"))
  expect_message(expect_identical(get_roles(nodes = totalled), c("a", "a", "b")), "totals")
  latin <- withr::local_tempfile()
  writeBin(
    iconv("id,role\n1,m\u00e9decin\n2,a\n3,a\n", "UTF-8", "latin1", toRaw = TRUE)[[1]], latin
  )
  expect_error(get_roles(nodes = latin), "encoding", class = "hetn_error_encoding")
  expect_identical(get_roles(nodes = latin, encoding = "latin1")[1], "m\u00e9decin")
  both <- with_no_messages(
    read_text("0,1,Zo\u00eb", nodes = latin, encoding = c("UTF-8", "latin1"))
  )
  expect_identical(c(both$to, node_attributes(both)$role[1]), c("Zo\u00eb", "m\u00e9decin"))
})

test_that("missing values, errors and totals are neither ids nor ends", {
  for (marker in c("NA", "#N/A", "NULL", "#REF!", "nan", "\\N")) {
    lines <- c("t,i,j", "0,a,b", paste0("20,a,", marker))
    expect_error(read_text(lines), "line 3", class = "hetn_error_id", label = marker)
    expect_identical(with_no_messages(read_text(lines, missing = "drop"))$to, "b")
  }
  spells <- c("t,i,j,end", "0,a,b,5", "2,a,c,#VALUE!", "4,b,c,")
  expect_error(read_text(spells), "line 3", class = "hetn_error_time")
  expect_identical(with_no_messages(read_text(spells, missing = "drop"))$end, c(5, Inf))
  expect_message(totalled <- read_text(c("i,j,t", "a,b,0", "a,c,20", "Total,2,20")), "totals row")
  expect_identical(nrow(totalled), 2L)
  expect_message(read_text(c("0,007,1", "20,7,1")), "look alike")
  expect_message(read_text(c("0,1e5,1", "20,100000,1")), "look alike")
  expect_message(read_text("0,1.23457E+11,b"), "rounded")
  expect_message(read_text("0,1234567890123450000,b"), "rounded")
})

test_that("an open end is reported, and lasts across tables, spans and files", {
  expect_message(
    early <- as_contacts(cbind(make_contacts(0, "a", "b"), end = NA)), "1 contact has no end"
  )
  late <- as_contacts(cbind(make_contacts(50, "b", "c"), end = 80))
  joined <- build_width_10(rbind(early, late))
  expect_identical(sum(hetn_links(joined)$from == "a"), 8L)
  expect_identical(hetn_count_spans(list(early, late), 10, identity), hetn_count(joined))
  for (ending in c(".csv", if (requireNamespace("jsonlite", quietly = TRUE)) ".json")) {
    write_contacts(rbind(early, late), file <- withr::local_tempfile(fileext = ending))
    expect_identical(with_no_messages(read_contacts(file))$end, c(Inf, 80))
  }
})

test_that("rounding moves no contact across a boundary", {
  seconds <- as.double(sim_ward$time)
  serial <- 25569 + seconds / 86400
  times <- list(signif(serial, 15), round(serial, 8), round(serial, 6))
  for (time in times) {
    contacts <- with_no_messages(
      as_contacts(make_contacts(time, "a", "b"), unit = "day", tz = "UTC")
    )
    expect_identical(as.double(contacts$time), seconds)
  }
  expect_error(
    as_contacts(make_contacts(serial, "a", "b")), "spreadsheet", class = "hetn_error_time"
  )
  noisy <- .POSIXct((signif(serial, 15) - 25569) * 86400, "UTC")
  expect_identical(as.double(as_contacts(make_contacts(noisy, "a", "b"))$time), seconds)
  fine <- c(0, 0.0004, 7.25, 9.000031)
  expect_identical(as_contacts(make_contacts(fine, "a", "b"))$time, fine)
  for (first in 1:30 / 10) {
    spells <- cbind(
      make_contacts(c(first, first, round(first + 0.2, 1)), c("a", "a", "b"), c("b", "c", "c")),
      duration = 0.2
    )
    expect_identical(build_width_10(spells, triads = "simultaneous")$triads, 0L)
  }
})
