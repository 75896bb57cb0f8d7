# Stands in for a Box2D in the game's own tree: a target named as Box2D's is, around the installed one.
find_package(box2d 3.1.1 REQUIRED CONFIG)
add_library(box2d INTERFACE)
target_link_libraries(box2d INTERFACE box2d::box2d)
target_compile_definitions(box2d INTERFACE THE_GAMES_BOX2D)
set_target_properties(box2d PROPERTIES VERSION "${box2d_VERSION}")
