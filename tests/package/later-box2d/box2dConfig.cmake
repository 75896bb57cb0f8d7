# Stands in for a Box2D whose ABI is not the one that actionctl was built for.
add_library(box2d::box2d INTERFACE IMPORTED)
