# The functions of the root CMakeLists.txt.

# actionctl_library(NAME FOLDER [EXCEPT REGEX]) makes actionctl::NAME of all C files under a folder.
function(actionctl_library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 given "" EXCEPT "")
  get_filename_component(root "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" DIRECTORY)
  file(GLOB_RECURSE sources RELATIVE "${root}/${folder}" CONFIGURE_DEPENDS "${root}/${folder}/*.c")
  if(given_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${given_EXCEPT}")
  endif()
  list(TRANSFORM sources PREPEND "${root}/${folder}/")

  set(target actionctl-${name})
  if(name STREQUAL "actionctl")
    set(target actionctl)
  endif()
  add_library(${target} STATIC ${sources})
  add_library(actionctl::${name} ALIAS ${target})
  # A game's include_directories may hold headers with the same names as ours.
  target_include_directories(${target} BEFORE PRIVATE "${root}/${folder}" "${root}/actionctl/base")
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17
    C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${actionctl_IS_TOP_LEVEL}>>
    UNITY_BUILD OFF
    INTERPROCEDURAL_OPTIMIZATION OFF)
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" config)
    set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_${config} OFF)
  endforeach()

  # Replays need every operation rounded as it is written. These flags come after the game's, and so
  # overrule them. Link-time optimisation would move our code into functions that have the game's.
  if(NOT MSVC)
    set(flags -fno-fast-math -ffp-contract=off -fno-math-errno -fno-lto)
    if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN)
      list(APPEND flags -msse2 -mfpmath=sse)
    endif()
  elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
    set(flags /fp:precise /clang:-fno-fast-math /clang:-ffp-contract=off -fno-lto)
  else()
    set(flags /fp:precise /GL- /utf-8 /experimental:c11atomics)
  endif()
  if(MSVC)
    list(APPEND flags "/FI${root}/packaging/msvc.h")
  endif()
  if(CMAKE_C_COMPILER_ID MATCHES "Clang")
    # Clang warns when one flag overrules another, under a name that depends on its version.
    list(APPEND flags -Wno-overriding-t-option -Wno-overriding-option -Wno-unknown-warning-option)
  endif()
  # CMake drops an option that the game has given already, unless it is part of a group.
  list(JOIN flags "\" \"" flags)
  target_compile_options(${target} PRIVATE "SHELL:\"${flags}\"")
endfunction()

# A program that is linked with fast math makes the processor round tiny numbers to zero, in our code
# too. So whatever links `target` is linked without it; its own code is still compiled with it.
function(actionctl_keep_denormals target)
  if(MSVC)
    return()
  endif()
  target_link_options(${target} INTERFACE -fno-fast-math -fno-unsafe-math-optimizations)
  # Only a later level takes back -Ofast.
  foreach(suffix "" _RELEASE _RELWITHDEBINFO)
    if("${CMAKE_C_FLAGS${suffix}} ${CMAKE_CXX_FLAGS${suffix}}" MATCHES "-Ofast")
      target_link_options(${target} INTERFACE -O3)
    endif()
  endforeach()
endfunction()

# actionctl_dependency(LIBRARY HEADER TARGET...) takes the first of those targets that the game has,
# or else the installed library. It adds to actionctl_dependencies and actionctl_dependency_headers,
# or to actionctl_missing.
function(actionctl_dependency name header)
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      set(actionctl_dependencies ${actionctl_dependencies} ${target} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  find_path(actionctl_${name}_INCLUDE_DIR ${header})
  find_library(actionctl_${name}_LIBRARY NAMES ${name} lib${name} ${name}lib)
  mark_as_advanced(actionctl_${name}_INCLUDE_DIR actionctl_${name}_LIBRARY)
  if(actionctl_${name}_INCLUDE_DIR AND actionctl_${name}_LIBRARY)
    set(actionctl_dependencies ${actionctl_dependencies} "${actionctl_${name}_LIBRARY}" PARENT_SCOPE)
    set(actionctl_dependency_headers ${actionctl_dependency_headers} "${actionctl_${name}_INCLUDE_DIR}"
      PARENT_SCOPE)
  else()
    set(actionctl_missing ${actionctl_missing} ${name} PARENT_SCOPE)
  endif()
endfunction()
