# Compiles for Windows with clang-cl and Wine's headers.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_MSVC_RUNTIME_LIBRARY "") # MinGW links the objects.
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES /usr/include/wine/wine/msvcrt /usr/include/wine/wine/windows)

# MinGW's archiver saves installing LLVM's. CMake reads this file again after it has set its own rule.
set(CMAKE_USER_MAKE_RULES_OVERRIDE "${CMAKE_CURRENT_LIST_FILE}")
set(CMAKE_C_CREATE_STATIC_LIBRARY "x86_64-w64-mingw32-ar rcs <TARGET> <OBJECTS>")
