file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    *.1 *.py *.sh *.svg *.yaml *.xml)
add_library(cairn_resources STATIC)
target_link_libraries(cairn_resources PRIVATE Qt6::Core)
qt_add_resources(cairn_resources cairn PREFIX /cairn FILES ${files})
