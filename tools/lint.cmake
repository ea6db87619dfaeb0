# The target `lint` runs clang-format and clang-tidy, each file again only when it or a header it reads has changed.
# The bindings need Emscripten's headers, so that build checks them, and the native build checks the rest.
if(EMSCRIPTEN)
  set(tidied ${binding_sources})
  set(tidy_options --extra-arg=--target=wasm32-unknown-emscripten --extra-arg=--sysroot=${EMSCRIPTEN_SYSROOT}
    --extra-arg=-isystem${EMSCRIPTEN_SYSROOT}/include/compat)
else()
  file(GLOB tidied CONFIGURE_DEPENDS tests/core/*.cpp)
  list(APPEND tidied ${core_sources})
endif()

foreach(source IN LISTS tidied)
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${source})
  string(MAKE_C_IDENTIFIER ${name} stamp)
  set(stamp ${PROJECT_BINARY_DIR}/${stamp}.tidy)
  add_custom_command(OUTPUT ${stamp}
    COMMAND clang-tidy --quiet -p ${PROJECT_BINARY_DIR} ${tidy_options} --extra-arg=-fno-caret-diagnostics
      --extra-arg=-Wp,-dependency-file,${stamp}.d,-MT,${stamp} ${source}
    COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
    DEPENDS ${source} .clang-tidy
    DEPFILE ${stamp}.d
    COMMENT "clang-tidy ${name}"
    VERBATIM)
  list(APPEND stamps ${stamp})
endforeach()

file(GLOB_RECURSE formatted CONFIGURE_DEPENDS src/*.[ch]pp tests/core/*.[ch]pp)
add_custom_target(lint COMMAND clang-format --dry-run --Werror ${formatted} DEPENDS ${stamps} COMMENT clang-format VERBATIM)
