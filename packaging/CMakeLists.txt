# What an install holds besides the programs and the demo. `./dev package` wraps one in two ways.

set(man_page ${PROJECT_BINARY_DIR}/share/man/man1/cairn.1)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/man/man1)
add_custom_command(OUTPUT ${man_page} COMMAND cairn manual > ${man_page} DEPENDS cairn)
add_custom_target(man_page ALL DEPENDS ${man_page})
install(FILES ${man_page} DESTINATION share/man/man1)
install(FILES ${man_page} DESTINATION share/man/man1 RENAME cairn-gui.1)

install(FILES linux/cairn.desktop DESTINATION share/applications)
install(FILES linux/cairn.metainfo.xml DESTINATION share/metainfo
    RENAME org.cairn.cairn.metainfo.xml)
install(FILES linux/cairn-mime.xml DESTINATION share/mime/packages RENAME cairn.xml)
install(FILES linux/cairn.bash DESTINATION share/bash-completion/completions RENAME cairn)
install(FILES linux/_cairn DESTINATION share/zsh/site-functions)
install(FILES ../resources/icons/cairn.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES ../CHANGELOG.md ../LICENSE ../README.md DESTINATION share/doc/cairn)
install(DIRECTORY ../docs DESTINATION share/doc/cairn)

# The window finds the manual in a build folder as it does in an install.
set(manual ${PROJECT_BINARY_DIR}/share/doc/cairn)
file(REMOVE_RECURSE ${manual})
file(MAKE_DIRECTORY ${manual})
foreach(name README.md docs)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${manual}/${name} SYMBOLIC)
endforeach()

add_executable(launcher EXCLUDE_FROM_ALL portable/launcher.cpp)
target_link_options(launcher PRIVATE -static-pie)
set_target_properties(launcher PROPERTIES POSITION_INDEPENDENT_CODE ON)
