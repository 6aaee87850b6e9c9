ridgeq_module(measures PORTABLE USES ridgeq_minutiae ridgeq_model)
if(EMSCRIPTEN)
  # Highway 1.0 has no vectors of doubles in WebAssembly.
  set_source_files_properties(patch.cpp PROPERTIES COMPILE_OPTIONS "-UHWY_COMPILE_ONLY_STATIC;-DHWY_COMPILE_ONLY_EMU128")
endif()
