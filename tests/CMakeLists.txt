# Linking is slow, so there are two programs. Each file in them is one test of ctest's.

find_package(Qt6 REQUIRED COMPONENTS Network Test)
set(CMAKE_AUTOMOC ON)

add_library(test_support OBJECT
    support/cluster.cpp support/generations.cpp support/scratch.cpp support/test.h
    support/stand_in_tool.cpp
    support/thread_sanitizer.cpp support/upstream.cpp support/web_server.cpp)
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC cairn_workspace Qt6::Network Qt6::Test)
target_precompile_headers(test_support REUSE_FROM core_headers)
cairn_compile_by_folder(test_support)
add_dependencies(test_support cairn cairn-gui)

function(cairn_tests program headers)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    add_executable(${program} support/main.cpp ${sources})
    target_link_libraries(${program} PRIVATE test_support)
    target_precompile_headers(${program} REUSE_FROM ${headers})
    cairn_compile_by_folder(${program})
    list(FILTER sources INCLUDE REGEX _test.cpp$)
    foreach(source ${sources})
        string(REPLACE _test.cpp "" name ${source})
        add_test(NAME ${name} COMMAND ${program} ${source})
    endforeach()
endfunction()

set(fuzz_sources fuzz/inputs.cpp fuzz/*parsers.cpp)
cairn_tests(core_tests core_headers core/*.cpp end_to_end/*.cpp fuzz/*_test.cpp ${fuzz_sources})

# The runner and the Package API. .ci/python36.sh runs the same tests on the oldest Python.
add_test(NAME python COMMAND python3 -B -m unittest discover -s python -t .
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})

add_test(NAME lint/layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/lint/layers.sh)

option(CAIRN_FUZZERS "Build the fuzzer, which takes Clang" OFF)
if(CAIRN_FUZZERS)
    file(GLOB fuzzer_sources CONFIGURE_DEPENDS fuzz/fuzzer.cpp ${fuzz_sources})
    add_executable(fuzzer ${fuzzer_sources})
    target_compile_definitions(fuzzer PRIVATE TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(fuzzer PRIVATE cairn_workspace -fsanitize=fuzzer)
    target_precompile_headers(fuzzer REUSE_FROM core_headers)
    cairn_compile_by_folder(fuzzer)
endif()

add_library(test_window OBJECT ui/display.cpp ui/window.cpp)
target_link_libraries(test_window PUBLIC test_support cairn_ui)
target_precompile_headers(test_window REUSE_FROM ui_headers)
cairn_tests(ui_tests ui_headers ui/*_test.cpp)
target_link_libraries(ui_tests PRIVATE test_window)

foreach(source pictures/screenshots.cpp bench/keystroke.cpp bench/variant_click.cpp
        bench/workbench.cpp)
    cmake_path(GET source STEM program)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE test_support test_window cairn_ui)
    target_precompile_headers(${program} REUSE_FROM ui_headers)
endforeach()
add_test(NAME bench/tiny COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/bench/tiny.sh ${PROJECT_BINARY_DIR})
