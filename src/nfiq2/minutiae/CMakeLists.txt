ridgeq_module(minutiae PORTABLE USES ridgeq_image)
if(EMSCRIPTEN)
  # Highway 1.0 has no vectors of doubles in WebAssembly.
  set_source_files_properties(orientation_field.cpp PROPERTIES COMPILE_OPTIONS "-UHWY_COMPILE_ONLY_STATIC;-DHWY_COMPILE_ONLY_EMU128")
endif()
