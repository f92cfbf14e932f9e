clean <- make_contacts(c(0, 20, 40.5), c("a", "b", "a"), c("b", "c", "c"))

test_that("files as people save them give the same contacts", {
  skip_slow_test_on_cran()
  files <- list(
    spaces = c("0 a b", "20 b c", "40.5 a c"),
    aligned = c("   0  a\tb ", "  20 \t b  c", "40.5  a  c"),
    tabs_and_spaces = c("0\ta\tb", "20 b c", "40.5\ta\tc"),
    header = c("t,i,j", "0,a,b", "20,b,c", "40.5,a,c"),
    reordered = c("i,j,t", "a,b,0", "b,c,20", "a,c,40.5"),
    capitals = c("Source|Target|TimeStamp", "a|b|0", "b|c|20", "a|c|40.5"),
    semicolons = c("sep=;", "Time;ID 1;ID 2", "0;a;b", "20,0;b;c", "40,5;a;c", ";;"),
    titled = c(
      "Ward 3 contacts, 2024", "", "time,from,to", "", "0,a,b", "# lunch", "20,b,c", "40.5,a,c"
    ),
    titled_bare = c("Contacts on the ward", "0,a,b", "20,b,c", "40.5,a,c"),
    commented_header = c("# exported", "# t user_a user_b", "0 a b", "20 b c", "40.5 a c"),
    marked = c("\ufefft,i,j", "0,a,b", "20,b,c", "40.5,a,c"),
    padded = c("t , i , j", "0 , a , b", " 20,\" b \",c\u00a0", "40.5,\ta,c"),
    extra = c("note,t,i,j,", "\"x, \"\"y\"\"\",0,a,b,", ",20,b,c,,", "z,40.5,a,c"),
    indexed = c(",t,i,j", "0,0,a,b", "1,20,b,c", "2,40.5,a,c"),
    row_names = c(
      "\"t\" \"i\" \"j\"", "\"1\" 0 \"a\" \"b\"", "\"2\" 20 \"b\" \"c\"", "\"3\" 40.5 \"a\" \"c\""
    ),
    joined = c("t,i,j", "0,a,b", "t,i,j", "20,b,c", "40.5,a,c"),
    units = c("Time (ms),i,j", "0,a,b", "2e4,b,c", "40500,a,c")
  )
  for (name in names(files)) {
    for (ending in c("\n", "\r\n", "\r")) {
      contacts <- with_no_messages(read_contacts(write_temp_file(files[[name]], ending)))
      expect_identical(strip_attributes(contacts), clean, label = paste(name, encodeString(ending)))
    }
  }
})

test_that("compressed files are read completely, or not at all", {
  lines <- sprintf("%d %d %d", 20L * 1:60000, (1:60000 * 7919L) %% 1009L, 2000L + 1:60000 %% 997L)
  for (connect in list(gzfile, bzfile, xzfile)) {
    file <- withr::local_tempfile()
    for (half in split(lines, 1:60000 > 30000)) {
      connection <- connect(file, "a")
      writeLines(half, connection)
      close(connection)
    }
    expect_identical(read_contacts(file)$time, 20 * 1:60000)
    bytes <- readBin(file, "raw", file.size(file))
    for (size in c(length(bytes) - 3, length(bytes) %/% 3)) {
      writeBin(bytes[seq_len(size)], file)
      expect_error(read_contacts(file), "truncated", class = "hetn_error_file")
    }
  }
})

test_that("a damaged line is named, and no rows are lost", {
  skip_slow_test_on_cran()
  rows <- sprintf("%d,%d,%d", 20 * 1:400, 1000 + 1:400 %% 7, 1010 + 1:400 %% 5)
  damages <- c(
    "40,1001", "40,1001,1002,9", "40,\"1001,1002", "x,1001,1002", "#N/A,1001,1002", "40,,1002"
  )
  for (damage in damages) {
    for (line in c(1, 2, 300, 400)) {
      damaged <- replace(rows, line, damage)
      expect_error(
        read_text(damaged), paste0("[Ll]ine ", line, " "), class = "hetn_error", label = damage
      )
      expect_error(
        read_text(c("t,i,j", "", damaged)), paste0("[Ll]ine ", line + 2, " "), label = damage
      )
    }
  }
  read_unterminated <- write_temp_file(
    paste(c(rows, "9000,1001,10"), collapse = "\n"), line_ending = ""
  )
  expect_error(read_contacts(read_unterminated), "line 401", class = "hetn_error_file")
  expect_identical(
    nrow(read_contacts(write_temp_file(paste(rows, collapse = "\n"), line_ending = ""))), 400L
  )
})

test_that("what is not a table of contacts is refused with the cause", {
  expect_error(read_contacts("no such file; echo"), "does not exist", class = "hetn_error_file")
  expect_error(read_contacts(write_temp_file("", "")), "no rows", class = "hetn_error_empty")
  expect_error(read_text("t,i,j"), "no rows", class = "hetn_error_empty")
  expect_error(read_text(c("ann bo", "bo cy")), "three columns", class = "hetn_error_column")
})

test_that("an ambiguous layout is an error that suggests a call", {
  unknown <- c("wann,wer,wen", "0,a,b", "20,b,c", "40.5,a,c")
  expect_error(read_text(unknown), "time = \"wann\", from = \"wer\"", class = "hetn_error_column")
  expect_identical(strip_attributes(read_text(unknown, time = "wann", from = "WER", to = 3)), clean)
  expect_error(read_text(c("t,time,i,j", "0,1,a,b")), "Several", class = "hetn_error_column")
  expect_error(read_text(c("t,i,j,id1,id2", "0,a,b,1,2")), "Several", class = "hetn_error_column")
  withr::local_seed(1)
  pairs <- replicate(200, sample(20, 2))
  time <- 1000 + 20 * 1:200
  expect_error(read_text(paste(pairs[1, ], pairs[2, ], time)), "time = 3, from = 1, to = 2")
  expect_error(read_text(paste(pairs[1, ], time, pairs[2, ])), "time = 2, from = 1, to = 3")
  expect_error(read_text(paste(1:200, time, pairs[1, ], pairs[2, ])), "no supported format")
  expect_error(read_text(c("a b 0", "b c 20")), "time = 3, from = 1, to = 2")
  expect_error(read_text(c("1 2 100", "2 3 120", "3 1 140")), "time = 3, from = 1, to = 2")
  expect_error(read_text(paste(pairs[1, ], 50 + pairs[2, ], time)), "time = 3, from = 1, to = 2")
  expect_identical(read_text(paste(time, pairs[1, ], 50 + pairs[2, ]))$time, time)
  expect_identical(read_text(paste(1:200, pairs[1, ], pairs[2, ]))$time, as.double(1:200))
  expect_identical(read_text(paste(pairs[1, ], pairs[2, ], time), time = 3)$time, time)
  expect_error(read_text(c("t;i;j", "1,500;a;b")), "decimal", class = "hetn_error_time")
  expect_identical(read_text(c("t;i;j", "1,500;a;b"), decimal = ",")$time, 1.5)
  expect_identical(read_text(c("t;i;j", "1.500;a;b", "1.234.567;a;b"))$time, c(1500, 1234567))
})

test_that("repeats and self-contacts leave one link", {
  expect_identical(nrow(hetn_links(build_width_10(read_text(c("0,a,b", "0,b,a", "0,a,b"))))), 1L)
  expect_message(contacts <- read_text(c("0,a,a", "0,a,b")), "self-contact")
  expect_identical(nrow(hetn_links(build_width_10(contacts))), 1L)
})

test_that("ids are kept as written, and suspect ones are reported", {
  h <- build_width_10(read_text("0,5,400000000"))
  expect_identical(h$nodes$node, c("5", "400000000"))
  expect_lt(utils::object.size(h), 10000)
  expect_message(contacts <- read_text(c("t,i,j", "0,\"NA\",Jos\u00e9")), "Kept \"NA\"")
  expect_identical(c(contacts$from, contacts$to), c("NA", "Jos\u00e9"))
  expect_message(read_text(c("0,ann,bo", "20,Ann,bo")), "look alike")
  expect_message(read_text(c("0,7,8.0", "20,8,9")), "look alike")
})

test_that("other encodings are read when named, and refused otherwise", {
  for (encoding in c("latin1", "UTF-16")) {
    file <- withr::local_tempfile()
    writeBin(iconv("t,i,j\n0,Jos\u00e9,b\n", "UTF-8", encoding, toRaw = TRUE)[[1]], file)
    expect_error(read_contacts(file), "encoding", class = "hetn_error_encoding")
    expect_identical(read_contacts(file, encoding = encoding)$from, "Jos\u00e9")
  }
})

test_that("several files are joined, unless their times start again", {
  first <- write_temp_file(c("t,i,j", "0,a,b", "20,b,c"))
  expect_identical(
    strip_attributes(read_contacts(c(first, write_temp_file(c("j;i;t", "c;a;40,5"))))), clean
  )
  bad <- write_temp_file(c("50,a,b", "60,a,"))
  expect_error(read_contacts(c(first, bad)), paste("line 2 of", basename(bad)))
  expect_error(
    read_contacts(c(first, write_temp_file("10,a,c"))), "resets in each", class = "hetn_error_time"
  )
  days <- c(write_temp_file("01/02/2024 09:00,a,b"), write_temp_file("13/02/2024 09:00,a,b"))
  expect_identical(format(read_contacts(days)$time, "%m-%d"), c("02-01", "02-13"))
})

test_that("a roster adds attributes, keeps inactive people and reports unlisted ids", {
  expected <- data.frame(node = c("a", "b", "c", "z"), role = c("nurse", NA, NA, "admin"))
  rosters <- list(
    c("id,role", "a,nurse", "b,", "z,admin"),
    c("Staff list", "role;Name", "nurse;a", "NA;b", "admin;z"),
    c("a\tnurse", "b\tNA", "z\tadmin", "a\tnurse"), c(",who,role", "0,z,admin", "1,a,nurse", "2,b,")
  )
  for (roster in rosters) {
    with_no_messages(
      expect_message(
        contacts <- as_contacts(clean, nodes = write_temp_file(roster)), "lacks 1 id: \"c\""
      )
    )
    expect_identical(strip_attributes(node_attributes(contacts)), expected)
  }
  numbered <- as_contacts(
    make_contacts(0, 1e5, 2), nodes = data.frame(id = c(100000L, 2L), age = c(30, 40))
  )
  expect_identical(node_attributes(numbered)$age, c(40, 30))
  twice <- data.frame(id = c("a", "b", "a"), role = c("nurse", "nurse", "doctor"))
  expect_error(as_contacts(clean, nodes = twice), "role.*\"a\"", class = "hetn_error_roster")
  expect_error(
    as_contacts(clean, nodes = data.frame(id = 1:3)), "none", class = "hetn_error_roster"
  )
})

test_that("roles beside the contacts become attributes where the rows agree", {
  rows <- c("0 a b NUR PAT", "20 b c PAT MED", "40 c d ADM NUR")
  expect_message(contacts <- read_text(rows), "missing for \"c\"")
  expect_identical(node_attributes(contacts)$role, c("NUR", "PAT", NA, "NUR"))
  named <- read_text(
    c("t,i,j,class_i,class_j", "0,a,b,1A,2B"), nodes = write_temp_file(c("a F", "b M"))
  )
  expect_identical(
    strip_attributes(node_attributes(named)),
    data.frame(node = c("a", "b"), role = c("F", "M"), class = c("1A", "2B"))
  )
})

test_that("the summary counts every line and reports problems", {
  rows <- sprintf("%.0f,a,b", c(0, 1.7e9 + 20 * c(1:100, 1001:1100)))
  lines <- c("Ward", "t,i,j", rows, "", "# end", "1700000020,b,a", "5,c,c", "6,,c")
  contacts <- with_no_messages(read_text(lines, missing = "drop"))
  report <- summary(contacts, width = "12 h")
  expect_identical(report$read + sum(report$skipped) + 1, as.double(length(lines)))
  expect_identical(report$dropped, c("missing id" = 1, "self-contact" = 1))
  expect_equal(
    unlist(report[c("used", "repeats", "people", "step")]),
    c(used = 202, repeats = 1, people = 2, step = 20)
  )
  expect_identical(report$gaps$length, c(1.7e9 + 20, 18020))
  expect_match(report$notes, "1 contact has an outlying time", all = FALSE)
  expect_match(report$notes, "hides their order", all = FALSE)
  expect_output(
    print(summary(contacts[1:9, ])), "204 read, 202 used, 2 dropped.*9 now, 202 when read"
  )
  expect_length(summary(sim_ward, width = 150)$notes, 0)
})

test_that("times are not taken for people where the two sides share no id", {
  withr::local_seed(1)
  spells <- c("2024-03-01 10:00,2024-03-01 10:30,a,b", "2024-03-01 11:00,2024-03-01 11:30,c,d")
  expect_error(read_text(spells), "no supported format", class = "hetn_error_column")
  start <- 100 * 1:50
  expect_error(
    read_text(paste(start, start + 30, sample(5, 50, TRUE), sample(11:15, 50, TRUE))), "no header"
  )
  expect_error(
    read_text(
      paste(sort(sample(10, 60, TRUE)), sample(101:120, 60, TRUE), 1.7e9 + sample(1e5, 60))
    ),
    "no header"
  )
})

test_that("a truncated last field is detected in a column of any type", {
  read_unterminated <- function(...) {
    read_contacts(write_temp_file(paste(..., sep = "\n"), line_ending = ""))
  }
  expect_error(
    read_unterminated("i,j,t", "a,b,2024-03-14 10:00:00", "a,c,2024-03-2"), "line 3",
    class = "hetn_error_file"
  )
  expect_error(
    read_unterminated("i,j,t", "a,b,1700000000", "a,c,17000001"), "line 3",
    class = "hetn_error_file"
  )
  expect_error(
    read_unterminated("t,i,j,duration", "0,a,b,200", "20,a,c,"), "line 3", class = "hetn_error_file"
  )
  expect_identical(read_unterminated("t,i,j,duration", "0,a,b,200", "20,a,c,20")$end, c(200, 40))
  expect_error(
    as_contacts(clean, nodes = write_temp_file("id,role\na,patient\nb,pat", "")), "truncated"
  )
})

test_that("nothing in a roster or among the rows is skipped without a message", {
  roster <- write_temp_file(c("D9 MED", "N1 NUR", "P1 PAT"))
  expect_identical(
    node_attributes(read_text("0 N1 P1", nodes = roster))$role, c("MED", "NUR", "PAT")
  )
  expect_message(
    as_contacts(clean, nodes = write_temp_file(c("who what", "a x", "b y", "c y"))), "header"
  )
  expect_named(
    node_attributes(as_contacts(clean, nodes = write_temp_file(c("id,2024", "a,x", "b,y", "c,y")))),
    c("node", "2024")
  )
  expect_message(read_text(c("i,j,t", "a,b,0", "#A1,b,20")), "1 line starting with #")
  expect_message(
    joined <- read_contacts(c(write_temp_file("t,i,j"), write_temp_file("0,a,b"))), "has no rows"
  )
  expect_identical(nrow(joined), 1L)
  expect_identical(nrow(with_no_messages(read_text(c("2024-03-01,,", "t,i,j", "0,a,b")))), 1L)
  units <- c(
    write_temp_file(c("t,i,j,duration_s", "0,a,b,5")),
    write_temp_file(c("t,i,j,duration_min", "999999,a,b,5"))
  )
  expect_error(read_contacts(units), "same unit", class = "hetn_error_column")
})

test_that("a line of one quote is named", {
  expect_error(read_text(c("t,i,j", "0,a,b", "\"", "20,a,c")), "Line 3", class = "hetn_error_file")
})

test_that("a field's text does not depend on the rows above it", {
  rows <- sprintf("%d,%d,%d", 20 * 1:3000, 1:3000 %% 7, 10 + 1:3000 %% 5)
  for (id in c("007", "8.0", "1e3", "TRUE", "12345678901", "2024-03-01", "-", "Inf")) {
    contacts <- with_no_messages(read_text(replace(rows, 1777, paste0("35540,", id, ",10"))))
    expect_identical(contacts$from, replace(as.character(1:3000 %% 7), 1777, id))
  }
})

test_that("damage that fread() accepts is an error that names the line", {
  rows <- c("t,i,j,end", sprintf("%d,a,b,%d", 20 * 1:300, 20 * 1:300 + 10))
  damaged_files <- list(
    "Line 2 .*fewer" = append(rows, "x", 1),
    "Line 200 .*fewer" = replace(rows, 200, "4000,a,b"),
    "Line 302 .*quote" = c(rows, "9000,a,b,\"90"),
    "Line 302 .*400,001 fields, not 4" = c(rows, strrep("1,", 4e5))
  )
  for (expected in names(damaged_files)) {
    expect_error(read_text(damaged_files[[expected]]), expected, class = "hetn_error_file")
  }
  file <- withr::local_tempfile()
  writeBin(c(charToRaw(strrep("20,a,b\n", 5e4)), raw(100)), file)
  expect_error(read_contacts(file), "Line 50,001 .*NUL", class = "hetn_error_file")
})

test_that("an fread() that was interrupted does not affect the next read", {
  ragged <- write_temp_file(c(rep("1,2", 200), "1,2,3", "1,2"))
  expect_s3_class(tryCatch(data.table::fread(file = ragged), warning = identity), "warning")
  expect_identical(strip_attributes(read_text(c("0 a b", "20 b c", "40.5 a c"))), clean)
})

test_that("plain text is read whatever its extension, and only unquoted lines are comments", {
  lines <- c("i,j,t", "# first", "a,b,0", "\"#b\",c,20")
  for (extension in c(".gz", ".zip", ".xlsx")) {
    contacts <- with_no_messages(read_contacts(write_temp_file(lines, ext = extension)))
    expect_identical(contacts$from, c("a", "#b"))
  }
  expect_identical(summary(contacts)$skipped, c("comment among the rows" = 1))
})

test_that("a column of ids that pandas wrote as floats names the same people", {
  roster <- write_temp_file(c("id,role", "1.0,x", "2.0,y", "3.0,z"))
  contacts <- with_no_messages(read_text(c("t,i,j", "0,1,2.0", "20,2,3.0"), nodes = roster))
  expect_identical(contacts$to, c("2", "3"))
  expect_identical(node_attributes(contacts)$role, c("x", "y", "z"))
})
