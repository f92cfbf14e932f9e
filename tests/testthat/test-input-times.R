read_times_of <- function(text, ...) {
  read_text(c("t;i;j", paste0(text, ";a;b")), ...)$time
}

test_that("a date and time is read in any usual spelling", {
  spellings <- c(
    "2024-03-14 13:05:00", "2024-03-14T13:05:00Z", "2024/3/14 13:05", "14.03.2024 13:05:00,0",
    "3/14/2024 1:05 PM", "14-Mar-2024 13:05", "March 14, 2024 1:05:00 pm",
    "Thursday, 14 March 2024 13:05", "2024-03-14T14:05:00+01:00", "2024-03-14 08:05:00-0500"
  )
  for (text in spellings) expect_identical(as.double(read_times_of(text)), 1710421500, label = text)
  expect_identical(read_times_of(c("09:05", "25:00:30")), c(32700, 90030))
  split <- read_text(c("date,time,i,j", "2024-03-14,13:05:00,a,b"))
  expect_identical(as.double(split$time), 1710421500)
  expect_error(read_text(c("day,t,i,j", "1,50,a,b", "1,90,a,b", "2,60,a,b")), "times reset")
  expect_error(read_times_of(c("2024-02-28", "2024-02-30")), "line 3", class = "hetn_error_time")
})

test_that("day or month first is inferred from the data, or `date_order` is required", {
  read_dates <- function(...) format(read_times_of(...), "%Y-%m-%d")
  expect_identical(read_dates(c("01/02/2024", "13/02/2024")), c("2024-02-01", "2024-02-13"))
  expect_identical(read_dates(c("01/02/2024", "01/13/2024")), c("2024-01-02", "2024-01-13"))
  expect_error(read_dates(c("01/02/2024", "02/02/2024")), "date_order", class = "hetn_error_time")
  expect_error(read_dates("13/02/24"), "date_order", class = "hetn_error_time")
  expect_identical(read_dates("01/02/24", date_order = "mdy"), "2024-01-02")
  expect_error(
    read_dates(c("13/02/2024", "14/02/2024", "02/15/2024")), "line 4", class = "hetn_error_time"
  )
})

test_that("milliseconds need their unit before they give days", {
  contacts <- make_contacts(1700000000000 + 86400000 * 0:2, "a", "b")
  h <- temporal_hypergraph(as_contacts(contacts, unit = "ms"), "1 h")
  expect_setequal(hetn_count(h, k = 0, by = "day")$day, 19675:19677)
  unknown <- temporal_hypergraph(contacts, 3600000)
  expect_identical(strip_attributes(hetn_count(unknown)), strip_attributes(hetn_count(h)))
  expect_error(hetn_count(unknown, by = "day"), "unit", class = "hetn_error_time")
  expect_error(hetn_drift(unknown), "unit", class = "hetn_error_time")
  expect_error(temporal_hypergraph(contacts, "1 h"), "unit", class = "hetn_error_time")
  expect_error(as_contacts(contacts, tz = "UTC"), "unit", class = "hetn_error_time")
})

test_that("across daylight saving changes, snapshots follow elapsed time and days the calendar", {
  for (case in list(list("2024-03-31", 23L), list("2024-10-27", 25L))) {
    time <- as.POSIXct(case[[1]], "Europe/Paris") + 3600 * -24:47
    h <- temporal_hypergraph(make_contacts(time, "a", "b"), "1 h")
    expect_identical(hetn_count(h)$signature, "111")
    counts <- hetn_count(h, k = 0, by = "day")
    expect_identical(counts$count[counts$day == as.Date(case[[1]])], 2L * case[[2]])
    expect_identical(unique(hetn_drift(h, k = 0)$period), as.Date(case[[1]]) + -1:(case[[2]] == 23))
    expect_identical(nrow(hetn_drift(h, "hour", k = 0)), 2L * 71L)
  }
  read_paris_times <- function(text) read_times_of(text, tz = "Europe/Paris")
  expect_identical(diff(as.double(read_paris_times(c("2024-03-31 01:59", "2024-03-31 03:00")))), 60)
  expect_error(
    read_paris_times("2024-03-31 02:30"), "not exist.*line 2.*02:30", class = "hetn_error_time"
  )
  expect_error(
    read_paris_times("2024-10-27 02:30"), "twice.*line 2.*02:30", class = "hetn_error_time"
  )
  both <- c("2024-10-27 02:30+02:00", "2024-10-27 02:30+01:00")
  expect_identical(diff(as.double(read_paris_times(both))), 3600)
  expect_error(read_times_of(both), "tz = ", class = "hetn_error_time")
  expect_error(read_times_of("0", tz = "Paris"), "`tz`", class = "hetn_error_argument")
})

test_that("the session's time zone and locale change nothing", {
  skip_slow_test_on_cran()
  file <- write_temp_file(c(
    "TIME,I,J", "14 Mar 2024 23:30,Jos\u00e9,ann", "15 Mar 2024 00:30,Zo\u00eb,ann",
    "15 May 2024 01:00,Bo,ann"
  ))
  count_file <- function(file) {
    h <- hetn::temporal_hypergraph(hetn::read_contacts(file), "30 min")
    list(h, hetn::hetn_count(h, by = c("node", "day")))
  }
  expected <- count_file(file)
  environments <- list(
    c(TZ = "Asia/Tokyo", LC_ALL = "C"), c(TZ = "America/Lima", LC_ALL = "tr_TR.UTF-8")
  )
  for (environment in environments) {
    expect_identical(run_in_subprocess(count_file, file, env = environment), expected)
  }
})

test_that("dates, durations and open ends become spells", {
  open <- as_contacts(cbind(make_contacts(1:2, "a", "b"), end = c(3, NA)))
  expect_identical(hetn_links(temporal_hypergraph(open, 1))$time, c(1, 2))
  expect_identical(read_text(c("start,stop,i,j", "1,9,a,b", "2,NA,a,c"))$end, c(9, Inf))
  expect_error(
    as_contacts(cbind(make_contacts(1:2, "a", "b"), end = 1)), "before its start in row 2"
  )
  minutes <- read_text(c("t,i,j,duration_min", "2024-03-14 13:05,a,b,2.5"))
  expect_identical(as.double(minutes$end) - as.double(minutes$time), 150)
  daily <- make_contacts(as.Date("2024-03-30") + 0:2, "a", "b")
  expect_identical(hetn_count(temporal_hypergraph(daily, "1 day"))$signature, "111")
  expect_error(as_contacts(cbind(daily, duration = 2)), "unit", class = "hetn_error_time")
})

test_that("a date and a time of day in two columns are one time, however they are named", {
  expected <- as.POSIXct(c("2024-03-01 14:00:00", "2024-03-02 10:00:00"), "UTC")
  files <- list(
    c("start_date,start_time,i,j", "2024-03-01,14:00:00,a,b", "2024-03-02,10:00:00,a,c"),
    c("day,Datum,Time,i,j", "Fri,2024-03-01,14:00,a,b", "Sat,2024-03-02,10:00,a,c"),
    c("date,time,i,j", "20240301,14:00,a,b", "20240302,10:00,a,c"),
    c("date,Uhrzeit,i,j", "2024-03-01,14:00,a,b", "2024-03-02,10:00,a,c"),
    c("2024-03-01 14:00:00 a b", "2024-03-02 10:00:00 a c")
  )
  for (lines in files) {
    expect_identical(strip_attributes(read_text(lines)), make_contacts(expected, "a", c("b", "c")))
  }
  sheet <- cbind(
    make_contacts(as.POSIXct("1899-12-31", "UTC") + 3600 * c(14, 10), "a", "b"),
    date = trunc(expected, "days") + 0
  )
  expect_identical(as_contacts(sheet)$time, expected)
  get_duration <- function(...) with(read_text(c(...)), as.double(end) - as.double(time))
  expect_identical(get_duration("date,start,end,i,j", "2024-03-01,23:50,00:10,a,b"), 1200)
  expect_identical(
    get_duration(
      "start_date,start_time,end_date,end_time,i,j", "2024-03-01,10:00,2024-03-02,10:00,a,b"
    ),
    86400
  )
  expect_identical(get_duration("start,finish,i,j", "0,7,a,b"), 7)
  expect_identical(get_duration("t,durationMin,i,j", "0,7,a,b"), 420)
  expect_identical(
    diff(as.double(read_text(c("date,i,j", "20240131,a,b", "20240201,a,b"))$time)), 86400
  )
})

test_that("a time that may be incomplete is an error", {
  unclear <- list(
    c("day,time,i,j", "1,1430,a,b", "2,1530,a,b"),
    c("date,hour,i,j", "2024-03-01,9,a,b", "2024-03-01,10,a,b"),
    c("day,i,j", "1,a,b", "2,a,b"), c("time,i,j", "23:59:40,a,b", "00:00:00,a,b")
  )
  for (lines in unclear) expect_error(read_text(lines), class = "hetn_error_time", label = lines[1])
  expect_identical(read_text(unclear[[1]], ignore = "day")$time, c(1430, 1530))
  expect_error(
    read_text(c("time_ms,i,j", "0,a,b"), unit = "s"), "contradicts", class = "hetn_error_argument"
  )
})

test_that("a zone shifts neither times of day nor dates", {
  expect_identical(read_times_of("23:30:00", tz = "Europe/Paris"), 84600)
  daily <- as_contacts(make_contacts(as.Date("2024-03-29") + 0:5, "a", "b"), tz = "Europe/Paris")
  expect_identical(hetn_links(temporal_hypergraph(daily, "1 day"))$snapshot, 1:6)
})

test_that("presence is read in the unit and the order of dates of the contacts", {
  roster <- data.frame(id = c("a", "b"), came = 0, left = 10)
  h <- temporal_hypergraph(
    as_contacts(make_contacts(c(0, 5, 9), "a", "b"), unit = "day", nodes = roster), "1 day"
  )
  expect_identical(unique(hetn_count(h, presence = c("came", "left"))$hours), 480)
  dated <- as_contacts(make_contacts(c("01/03/2024", "04/03/2024"), "a", "b"), date_order = "dmy")
  stays <- data.frame(id = c("a", "b"), came = "01/03/2024", left = "04/03/2024")
  expect_identical(
    unique(hetn_count(temporal_hypergraph(dated, "1 day"), presence = stays)$hours), 192
  )
})

test_that("long columns of distinct times are read exactly", {
  skip_slow_test_on_cran()
  withr::local_seed(1)
  size <- 10050
  seconds <- 9.4e8 + cumsum(stats::runif(size, 1, 6e4))
  iso <- format(.POSIXct(seconds, "UTC"), "%Y-%m-%dT%H:%M:%OS3")
  rows <- data.frame(i = "a,1", time = "", j = "b")[rep(1, size), ]
  file <- withr::local_tempfile()
  read_column <- function(times, ...) {
    data.table::fwrite(replace(rows, "time", list(times)), file, ...)
    suppressMessages(read_contacts(file, tz = "Asia/Tokyo"))$time
  }
  columns <- list(
    sprintf("%.0f", seconds), sprintf("%.7f", seconds), iso, sub("T", " ", substr(iso, 1, 19)),
    sprintf("%.*f", rep_len(1:12, size), seconds),
    paste0(iso, c("Z", "+02:00", "-0330", "+01", ""))
  )
  for (times in columns) {
    expected <- as_contacts(replace(rows, "time", list(times)), tz = "Asia/Tokyo")$time
    expect_identical(read_column(times), expected)
    expect_identical(read_column(times, sep = ";", quote = TRUE, eol = "\r\n"), expected)
  }
  expect_identical(as.double(read_column(columns[[2]])), as.numeric(columns[[2]]))
  from_strptime <- as.POSIXct(iso, "Asia/Tokyo", format = "%Y-%m-%dT%H:%M:%OS")
  expect_lt(max(abs(as.double(read_column(iso)) - as.double(from_strptime))), 1e-6)
  expect_error(
    read_column(replace(iso, 10020, "2023-02-29T00:00:00")), "line 10,021",
    class = "hetn_error_time"
  )
  expect_error(read_column(sprintf("%.3f", 1 + seq_len(size) / 100), sep = ";"), "decimal mark")
})

test_that("the interpretation of a column of numbers does not depend on its first rows", {
  scans <- rep(0:29, each = 1001)
  rows <- data.frame(time = round(scans / 3, 3), from = 1:1001, to = 0)
  seconds <- data.frame(time = 39600 + 7.5 * 0:3840, from = "a", to = "b")
  serial <- data.frame(time = c(0, 43000 + 1:300 * 7.25), from = "a", to = "b")
  for (arrange in c(identity, rev)) {
    reorder_rows <- function(table) table[arrange(seq_len(nrow(table))), ]
    expect_identical(
      with_no_messages(as_contacts(reorder_rows(rows), unit = "min"))$time, 20 * arrange(scans)
    )
    expect_identical(as_contacts(reorder_rows(seconds))$time, arrange(seconds$time))
    expect_error(as_contacts(reorder_rows(serial)), "spreadsheet", class = "hetn_error_time")
  }
})

test_that("a later time without an offset is local, and one with an offset is not", {
  times <- format(.POSIXct(1.7e9 + 1:500, "UTC"), "%Y-%m-%dT%H:%M:%S")
  for (suffixes in list(c("Z", ""), c("", "Z"))) {
    suffix <- rep(suffixes, c(499, 1))
    expected <- 1.7e9 + 1:500 - 9 * 3600 * (suffix == "")
    expect_identical(as.double(read_times_of(paste0(times, suffix), tz = "Asia/Tokyo")), expected)
  }
})
