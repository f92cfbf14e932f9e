library(testthat)
library(hetn)

test_check("hetn")
