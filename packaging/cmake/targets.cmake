# How every C++ target of the project is declared.

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
# GCC collects its garbage from 128 MB on, which Qt's headers alone exceed. The unit is kB.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
add_compile_definitions(QT_NO_FOREACH)
include_directories(${PROJECT_SOURCE_DIR})

# Parsing Qt's headers is most of the cost of a file, so it is done once for each set of them.
function(cairn_precompile name library)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "")
    add_library(${name} OBJECT ${PROJECT_BINARY_DIR}/${name}.cpp)
    target_link_libraries(${name} PRIVATE ${library})
    target_precompile_headers(${name} PRIVATE <algorithm> <expected> <ranges> <stop_token> ${ARGN})
endfunction()
cairn_precompile(core_headers Qt6::Core <QtCore>)
cairn_precompile(ui_headers Qt6::Widgets <QtWidgets>)

# Even with that header an empty file costs two seconds, so the files of one folder are compiled
# together, twenty at a time. `./dev alone` checks that each also compiles by itself.
option(CAIRN_UNITY_BUILD "Compile the files of a folder together" ON)
function(cairn_compile_by_folder target)
    set_target_properties(${target} PROPERTIES
        UNITY_BUILD ${CAIRN_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX [.]cpp$)
    foreach(source ${sources})
        cmake_path(ABSOLUTE_PATH source)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER ${folder} folder)
        list(LENGTH files_in_${folder} count)
        list(APPEND files_in_${folder} ${source})
        math(EXPR batch "${count} / 20")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder}_${batch})
    endforeach()
endfunction()

# Gives a target every source in the current folder and below it.
function(cairn_sources target headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    target_sources(${target} PRIVATE ${sources})
    target_precompile_headers(${target} REUSE_FROM ${headers})
    cairn_compile_by_folder(${target})
endfunction()

# One folder of core/. USES names the other folders that it may call.
function(cairn_core_library name)
    cmake_parse_arguments(arg "" "" "USES;WRAPS;SUBFOLDERS" ${ARGN})
    set(sources "")
    foreach(folder . ${arg_SUBFOLDERS})
        cmake_path(SET folder NORMALIZE ${name}/${folder}/)
        file(GLOB found CONFIGURE_DEPENDS ${folder}*.cpp ${folder}*.h)
        list(APPEND sources ${found})
    endforeach()
    add_library(cairn_${name} STATIC ${sources})
    list(TRANSFORM arg_USES PREPEND cairn_)
    target_link_libraries(cairn_${name} PUBLIC Qt6::Core ${arg_USES} PRIVATE ${arg_WRAPS})
    target_precompile_headers(cairn_${name} REUSE_FROM core_headers)
    cairn_compile_by_folder(cairn_${name})
endfunction()
