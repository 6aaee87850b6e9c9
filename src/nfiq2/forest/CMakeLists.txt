find_library(MD_LIBRARY md REQUIRED)
ridgeq_module(forest USES ridgeq_io ridgeq_measures ${MD_LIBRARY})
