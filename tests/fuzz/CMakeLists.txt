file(GLOB readers CONFIGURE_DEPENDS *_reader.cpp)
add_library(fuzzed_readers STATIC ${readers})
target_link_libraries(fuzzed_readers PUBLIC fairdeal_audit fairdeal_config)
target_compile_definitions(fuzzed_readers PRIVATE
  EXAMPLE_CONFIG="${PROJECT_SOURCE_DIR}/config/fairdeal.toml")

add_executable(fuzz_test seeded_test.cpp)
target_link_libraries(fuzz_test PRIVATE GTest::gtest_main fuzzed_readers)
add_test(NAME fuzz COMMAND fuzz_test --gtest_brief=1)
set_tests_properties(fuzz PROPERTIES LABELS unit)

if(FAIRDEAL_FUZZ)
  foreach(reader IN ITEMS request history phh config)
    add_executable(fuzz_${reader} libfuzzer.cpp)
    target_compile_definitions(fuzz_${reader} PRIVATE FUZZED_READER=${reader}_reader)
    target_link_libraries(fuzz_${reader} PRIVATE fuzzed_readers)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
