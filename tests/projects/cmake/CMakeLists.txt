cmake_minimum_required(VERSION 3.16)
project(Greeter OBJC)

# Either the compiler is `isakit cc`, or it is plain clang and these name the package's targets.
if(HOST)
  find_package(isakit 0.1 REQUIRED)
else()
  set(HOST "-framework Foundation")
  set(GUEST "-framework Foundation")
endif()
add_compile_options(-fobjc-arc -Wall -Werror)

add_library(greeter SHARED ../src/Greeter.m)
target_link_libraries(greeter PRIVATE ${GUEST})

add_library(french MODULE ../src/French.m)
set_target_properties(french PROPERTIES PREFIX "")
target_link_libraries(french PRIVATE greeter ${GUEST})

add_executable(greet ../src/main.m ../src/Loud.m)
target_link_libraries(greet PRIVATE greeter ${HOST})

enable_testing()
add_test(NAME greet COMMAND greet $<TARGET_FILE:french>)
