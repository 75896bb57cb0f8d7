# Links the manual's programs from a project with no C++, whose linker would bring libm along.
cmake_minimum_required(VERSION 3.16)
project(game C)
find_package(PkgConfig REQUIRED)

# The first call cannot see Box2D, so the second has to add its target.
set(CMAKE_DISABLE_FIND_PACKAGE_box2d TRUE)
find_package(actionctl 1.0 REQUIRED)
set(CMAKE_DISABLE_FIND_PACKAGE_box2d ${HIDE_BOX2D})

add_executable(first-by-cmake ${EXAMPLES}/first.c)
target_link_libraries(first-by-cmake actionctl::actionctl)
pkg_check_modules(CORE REQUIRED IMPORTED_TARGET actionctl)
add_executable(first-by-pkg-config ${EXAMPLES}/first.c)
target_link_libraries(first-by-pkg-config PkgConfig::CORE)

if(WITH_BOX2D)
  find_package(actionctl 1.0 REQUIRED COMPONENTS box2d)
  pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2)
  add_executable(game-by-cmake ${EXAMPLES}/game.c)
  target_link_libraries(game-by-cmake actionctl::box2d PkgConfig::SDL)
  pkg_check_modules(BACK_END REQUIRED IMPORTED_TARGET actionctl-box2d)
  add_executable(game-by-pkg-config ${EXAMPLES}/game.c)
  target_link_libraries(game-by-pkg-config PkgConfig::BACK_END PkgConfig::SDL)
endif()
