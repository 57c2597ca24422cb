# The build tree has the layout of an install, so the programs find their parts in the same way.
function(cairn_program target folder destination headers)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    add_executable(${target} ${sources})
    target_precompile_headers(${target} REUSE_FROM ${headers})
    cairn_compile_by_folder(${target})
    target_compile_definitions(${target} PRIVATE CAIRN_VERSION="${PROJECT_VERSION}")
    set_target_properties(${target} PROPERTIES
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
    install(TARGETS ${target} DESTINATION ${destination})
endfunction()

find_library(dot_layout NAMES gvplugin_dot_layout libgvplugin_dot_layout.so.6
    HINTS ${gvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)
cairn_program(layout layout libexec/cairn core_headers)
target_link_libraries(layout PRIVATE Qt6::Core PkgConfig::gvc ${dot_layout})
set_target_properties(layout PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

cairn_program(cairn cli bin core_headers)
target_link_libraries(cairn PRIVATE cairn_workspace CLI11::CLI11)
add_dependencies(cairn layout demo)
# CLI11 is slow to compile, and the commands change more often than their arguments.
set_source_files_properties(cli/arguments.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

cairn_program(cairn-gui gui bin ui_headers)
target_link_libraries(cairn-gui PRIVATE cairn_ui)
add_dependencies(cairn-gui layout demo)
