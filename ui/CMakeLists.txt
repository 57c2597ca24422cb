add_library(cairn_ui STATIC)
cairn_sources(cairn_ui ui_headers)
target_link_libraries(cairn_ui
    PUBLIC cairn_workspace Qt6::Widgets
    PRIVATE KF6::SyntaxHighlighting Qt6::Svg
)

# AUTOMOC would have moc read Qt's own headers again for each class, which takes a tenth of the
# whole build. Run this way, moc is given the project's headers alone.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
qt_wrap_cpp(meta_objects ${headers} OPTIONS --no-notes)
target_sources(cairn_ui PRIVATE ${meta_objects})
set_source_files_properties(${meta_objects} PROPERTIES UNITY_GROUP meta_objects)
