# Finds Box2D by its own CMake config, and tells meson where its library is.
find_package(box2d ${box2d_FIND_VERSION} QUIET CONFIG)
if(box2d_FOUND)
  get_target_property(location box2d::box2d LOCATION)
  set(BOX2D_LIBRARY_FILE "${location}")
endif()
