# The scoring core takes pixels in memory to assessments. These match the sources and objects outside it.
set(outside_core
  "(batch|codecs|lab|service|templates)/"
  "capi.*/files[.]cpp"
  "io.*/(lines|listing|mark|output_folder|parallel|table)[.]cpp"
  "nfiq2.*/(file_scorer|find_model|resolution|rows|run|sources)[.]cpp")
list(JOIN outside_core "|" outside_core)
string(REGEX REPLACE "[^A-Za-z0-9/;]" "." roots "${PROJECT_SOURCE_DIR};${PROJECT_BINARY_DIR}")
list(JOIN roots "|" roots)
set(RIDGEQ_OUTSIDE_CORE "^(${roots})/src/(${outside_core})")
set(RIDGEQ_LIBRARIES_OUTSIDE_CORE ridgeq_batch ridgeq_codecs)

# Takes those paths out of the list VARIABLE, if only the core is built.
function(ridgeq_keep_what_is_built variable)
  if(RIDGEQ_CORE_ONLY)
    list(FILTER ${variable} EXCLUDE REGEX "${RIDGEQ_OUTSIDE_CORE}")
  endif()
  return(PROPAGATE ${variable})
endfunction()
