# Lays the demo out in share/cairn/demo, with each folder of sources/ as the archive that its recipe
# names. The archives are the same byte for byte on every machine, so their checksums hold. That
# takes the GNU format, because tar 1.35 changed how it writes ustar.

set(demo ${PROJECT_BINARY_DIR}/share/cairn/demo)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS *.yaml easyconfigs/* sources/* spack_repo/*)
file(GLOB packages CONFIGURE_DEPENDS RELATIVE ${here}/sources sources/*)

foreach(package ${packages})
    list(APPEND pack COMMAND tar --create --file ${demo}/sources/${package}.tar --format=gnu
        --sort=name --mtime=@1767225600 --owner=0 --group=0 --numeric-owner --mode=a=rX,u+w,a-s
        --directory ${here}/sources ${package})
endforeach()

add_custom_command(OUTPUT ${demo}/demo-stack.yaml
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${demo}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${demo}/sources
    ${pack}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/easyconfigs ${demo}/easyconfigs
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${here}/spack_repo ${demo}/spack_repo
    COMMAND ${CMAKE_COMMAND} -E copy ${here}/spack.yaml ${here}/demo-stack.yaml ${demo}
    DEPENDS ${inputs}
    COMMENT "Packing the demo stack"
    VERBATIM
)
add_custom_target(demo ALL DEPENDS ${demo}/demo-stack.yaml)
install(DIRECTORY ${demo} DESTINATION share/cairn)
