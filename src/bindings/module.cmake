# The WebAssembly module: core.wasm, its glue core.js and the types core.d.ts.
file(GLOB binding_sources CONFIGURE_DEPENDS src/bindings/*.cpp)
add_executable(module ${binding_sources})
set_target_properties(module PROPERTIES OUTPUT_NAME core)
target_link_libraries(module PRIVATE core embind)
target_link_options(module PRIVATE
  -fwasm-exceptions -Wno-version-check --no-entry --emit-tsd=core.d.ts
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sINCOMING_MODULE_JS_API=instantiateWasm
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)

# Every visitor downloads the module, so code outside the hot loops is built for size.
file(GLOB cold_sources src/options/*.cpp src/analysis/*.cpp)
set_source_files_properties(${cold_sources} ${binding_sources}
  src/data/source.cpp src/data/table.cpp src/train/problem.cpp src/train/plan.cpp src/train/trainer.cpp
  PROPERTIES COMPILE_OPTIONS -Oz)
# Eigen has no WebAssembly kernels, but Emscripten translates its SSE ones.
set_source_files_properties(src/models/algebra.cpp PROPERTIES COMPILE_OPTIONS "-msse4.2;-Os")
