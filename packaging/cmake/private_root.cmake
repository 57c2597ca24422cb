# Programs compiled in the private root of ./dev have to run outside it, or "this machine" would
# be the root. So they name the root's loader and libraries, and need no variable that a build
# could inherit. DT_RPATH, unlike DT_RUNPATH, also holds for the libraries' own dependencies.

set(CAIRN_PRIVATE_ROOT "" CACHE PATH "The Debian root whose libraries the programs are tied to")
if(NOT CAIRN_PRIVATE_ROOT)
    return()
endif()

set(libraries ${CAIRN_PRIVATE_ROOT}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
file(GLOB loader ${libraries}/ld-linux*.so.?)
set(CMAKE_SKIP_RPATH ON)
add_link_options(
    LINKER:--dynamic-linker=${loader}
    LINKER:--disable-new-dtags
    LINKER:-rpath,${libraries}:${libraries}/graphviz
)

set(qt_conf ${PROJECT_BINARY_DIR}/bin/qt.conf)
file(CONFIGURE OUTPUT ${qt_conf} CONTENT "[Paths]\nPlugins=${libraries}/qt6/plugins\n")
file(COPY ${qt_conf} DESTINATION ${PROJECT_BINARY_DIR}/tests) # For benchmarks, which run outside.
install(FILES ${qt_conf} DESTINATION bin)
