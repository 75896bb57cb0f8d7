# Gives a game the static libraries, by FetchContent or add_subdirectory, under the installed
# package's names. meson builds everything else, and installs.
cmake_minimum_required(VERSION 3.21)
project(actionctl LANGUAGES C)

include(packaging/library.cmake)

actionctl_library(actionctl actionctl)
target_include_directories(actionctl BEFORE PUBLIC actionctl/include PRIVATE actionctl/actions)
target_link_libraries(actionctl PUBLIC $<$<BOOL:${UNIX}>:m>)
actionctl_keep_denormals(actionctl)

actionctl_library(physics physics EXCEPT "^box2d/")
target_include_directories(actionctl-physics PUBLIC physics/include)
target_link_libraries(actionctl-physics PUBLIC actionctl)

actionctl_dependency(expat expat.h expat::expat EXPAT::EXPAT)
actionctl_dependency(yajl yajl/yajl_parse.h yajl::yajl yajl_s yajl)
actionctl_dependency(z zlib.h ZLIB::ZLIB)
actionctl_dependency(zstd zstd.h zstd::libzstd zstd::libzstd_static libzstd_static zstd::libzstd_shared
  libzstd_shared)
if(actionctl_missing)
  message(STATUS "There is no actionctl::stage, which needs the libraries: ${actionctl_missing}")
else()
  if(WIN32)
    actionctl_library(stage stage EXCEPT "os_posix")
  else()
    actionctl_library(stage stage EXCEPT "os_windows")
  endif()
  target_include_directories(actionctl-stage BEFORE PUBLIC stage/include
    PRIVATE stage/level stage/runtime stage/runtime/include stage/files stage/replay
      stage/systems/include stage/systems/navigation)
  target_include_directories(actionctl-stage SYSTEM PRIVATE ${actionctl_dependency_headers})
  target_link_libraries(actionctl-stage PUBLIC actionctl-physics
    PRIVATE ${actionctl_dependencies} ${CMAKE_DL_LIBS})
endif()

# Box2D keeps its worlds in a global table, so the back end must use the game's copy.
function(actionctl_add_box2d)
  if(NOT TARGET box2d AND NOT TARGET box2d::box2d)
    find_package(box2d 3.1.1 QUIET CONFIG)
  endif()
  if(TARGET box2d)
    set(box2d box2d)
  elseif(TARGET box2d::box2d)
    set(box2d box2d::box2d)
  else()
    message(STATUS "There is no actionctl::box2d, which needs Box2D 3.1.1 or later")
    return()
  endif()

  # Box2D's headers have no version macro. Its target has the version, or else its package does.
  get_target_property(version ${box2d} VERSION)
  if(NOT version)
    set(version "${box2d_VERSION}")
  endif()
  if(version AND version VERSION_LESS 3.1.1)
    message(STATUS "There is no actionctl::box2d, which needs Box2D 3.1.1 or later, not ${version}")
    return()
  endif()

  actionctl_library(box2d physics/box2d)
  target_include_directories(actionctl-box2d BEFORE
    PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/physics")
  target_compile_definitions(actionctl-box2d INTERFACE ACTL_WITH_BOX2D=1
    PRIVATE BOX2D_IS_3_2=$<VERSION_GREATER_EQUAL:${version},3.2>)
  # Box2D's own target does not bring libm, which has to come after it.
  target_link_libraries(actionctl-box2d PUBLIC actionctl-physics ${box2d} $<$<BOOL:${UNIX}>:m>)
endfunction()

# A game may add its Box2D after us, so an installed one is only looked for at the very end.
if(TARGET box2d OR TARGET box2d::box2d)
  actionctl_add_box2d()
else()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL actionctl_add_box2d)
endif()
