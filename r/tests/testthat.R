library(testthat)
library(setsift)

test_check("setsift")
