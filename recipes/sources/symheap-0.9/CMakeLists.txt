cmake_minimum_required(VERSION 3.14)
project(symheap C)

find_library(FASTCOPY fastcopy REQUIRED)
add_library(symheap symheap.c)
target_link_libraries(symheap PRIVATE ${FASTCOPY})
install(TARGETS symheap)
install(FILES symheap.h TYPE INCLUDE)

enable_testing()
add_executable(sharing_test sharing_test.c)
target_link_libraries(sharing_test symheap)
add_test(NAME sharing COMMAND sharing_test)
