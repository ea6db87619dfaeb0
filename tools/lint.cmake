# The target `lint` runs clang-format and clang-tidy, the latter only where a source or a header has changed.

# Checks some sources as one, since most of clang-tidy's time goes into the library headers that they share. Their
# private names must therefore differ.
function(tidy name pattern)
  file(GLOB others CONFIGURE_DEPENDS ${pattern})
  list(POP_FRONT others first)
  list(TRANSFORM others PREPEND --extra-arg=-include OUTPUT_VARIABLE includes)
  set(stamp ${PROJECT_BINARY_DIR}/${name}.tidy)
  add_custom_command(OUTPUT ${stamp}
    COMMAND clang-tidy --quiet -p ${PROJECT_BINARY_DIR} ${ARGN} ${includes} --extra-arg=-fno-caret-diagnostics
      --extra-arg=-Wp,-dependency-file,${stamp}.d,-MT,${stamp} ${first}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${first} ${others} .clang-tidy
    DEPFILE ${stamp}.d
    COMMENT "clang-tidy ${pattern}"
    VERBATIM)
  set(stamps ${stamps} ${stamp} PARENT_SCOPE)
endfunction()

# The bindings need Emscripten's headers, so that build checks them, and the native build checks the rest.
if(EMSCRIPTEN)
  foreach(source IN LISTS binding_sources)
    cmake_path(GET source STEM name)
    tidy(${name} src/bindings/${name}.cpp --extra-arg=--target=wasm32-unknown-emscripten
      --extra-arg=--sysroot=${EMSCRIPTEN_SYSROOT} --extra-arg=-isystem${EMSCRIPTEN_SYSROOT}/include/compat)
  endforeach()
else()
  tidy(tests tests/core/*.cpp)
  foreach(name IN ITEMS models analysis train data optim options)
    tidy(${name} src/${name}/*.cpp)
  endforeach()
endif()

file(GLOB_RECURSE formatted CONFIGURE_DEPENDS src/*.[ch]pp tests/core/*.[ch]pp)
add_custom_target(lint COMMAND clang-format --dry-run --Werror ${formatted} DEPENDS ${stamps} COMMENT clang-format VERBATIM)
