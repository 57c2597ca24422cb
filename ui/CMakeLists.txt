add_library(cairn_ui STATIC)
cairn_sources(cairn_ui ui_headers)
set_target_properties(cairn_ui PROPERTIES AUTOMOC ON)
target_link_libraries(cairn_ui
    PUBLIC cairn_workspace Qt6::Widgets
    PRIVATE KF6::SyntaxHighlighting Qt6::Svg
)
