cmake_minimum_required(VERSION 3.24)
project(descent_lab LANGUAGES CXX)

option(DESCENT_LAB_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(DESCENT_LAB_NATIVE_CPU "Use this processor's widest SIMD" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Eigen3 REQUIRED NO_MODULE)
find_package(xsimd REQUIRED)

# Without fused multiply-adds, the same source gives the same bits wherever it is inlined.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
if(EMSCRIPTEN)
  # The browser unrolls loops itself.
  add_compile_options(-msimd128 -fwasm-exceptions "SHELL:-mllvm -unroll-runtime=false")
elseif(DESCENT_LAB_NATIVE_CPU)
  add_compile_options(-march=native)
endif()
if(DESCENT_LAB_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

file(GLOB core_sources CONFIGURE_DEPENDS
  src/options/*.cpp src/data/*.cpp src/models/*.cpp src/optim/*.cpp src/train/*.cpp src/analysis/*.cpp)
add_library(core STATIC ${core_sources})
target_include_directories(core PUBLIC src)
target_link_libraries(core PUBLIC xsimd PRIVATE Eigen3::Eigen)
if(DESCENT_LAB_SANITIZE)
  # Unoptimised, the lessons' runs would take minutes.
  target_compile_options(core PRIVATE -O1)
endif()

if(EMSCRIPTEN)
  include(src/bindings/module.cmake)
else()
  enable_testing()
  add_subdirectory(tests/core)
endif()
include(tools/lint.cmake)
