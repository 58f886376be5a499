# fairdeal_library(NAME [LIBRARY...]) builds the current folder's sources as fairdeal_NAME.
function(fairdeal_library name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_library(fairdeal_${name} STATIC ${sources})
  target_include_directories(fairdeal_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(fairdeal_${name} PUBLIC ${ARGN})
endfunction()

# fairdeal_test(NAME [LIBRARY...]) builds the current folder's sources as NAME_test. It links only
# what it names, so a folder that reaches above its layer fails to link. Suites named Slow* carry
# the label "slow".
function(fairdeal_test name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_test ${sources})
  target_link_libraries(${name}_test PRIVATE GTest::gmock_main ${ARGN})
  add_test(NAME ${name} COMMAND ${name}_test --gtest_filter=-Slow* --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES LABELS unit)
endfunction()

function(fairdeal_slow_test name)
  add_test(NAME ${name}_slow COMMAND ${name}_test --gtest_filter=Slow*)
  set_tests_properties(${name}_slow PROPERTIES LABELS slow)
endfunction()

# fairdeal_node_tests(LABEL) runs each *.test.mjs of the current folder against the built daemon.
function(fairdeal_node_tests label)
  file(GLOB scripts CONFIGURE_DEPENDS *.test.mjs)
  foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${label}.${name} COMMAND node --test ${script}
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${label}.${name} PROPERTIES
      LABELS ${label} TIMEOUT 600 ENVIRONMENT FAIRDEAL=$<TARGET_FILE:fairdeal>)
  endforeach()
endfunction()
