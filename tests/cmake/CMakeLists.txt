# A game that takes actionctl's source into its own build, and asks for every shortcut.
cmake_minimum_required(VERSION 3.21)
project(game C)
get_filename_component(root ../.. ABSOLUTE)
set(CMAKE_UNITY_BUILD ON)
set(BUILD_SHARED_LIBS ON)

# These two only save time. Fast math changes results unoptimised too.
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
add_compile_options(-O0)

if(FETCH)
  include(FetchContent)
  FetchContent_Declare(actionctl SOURCE_DIR "${root}")
  FetchContent_MakeAvailable(actionctl)
else()
  add_subdirectory("${root}" actionctl)
endif()

# gcc fuses a multiply and an add only when it optimises. One library is enough to show it.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(actionctl-physics PRIVATE -O1 -fexpensive-optimizations)
endif()

if(OWN_BOX2D)
  add_subdirectory(own-box2d)
  add_executable(crates "${root}/examples/physics/crates.c")
  target_link_libraries(crates actionctl::box2d)
endif()

add_executable(rollback "${root}/examples/rollback/rollback.c")
target_link_libraries(rollback actionctl::stage)

# The replay works out its own input, so its one file is compiled as the libraries are.
add_executable(replay "${root}/tests/determinism/replay.c")
target_include_directories(replay PRIVATE "${root}/tests/support")
target_compile_options(replay PRIVATE $<TARGET_PROPERTY:actionctl::actionctl,COMPILE_OPTIONS>)
target_link_libraries(replay actionctl::physics)
