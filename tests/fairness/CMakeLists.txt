fairdeal_test(fairness fairdeal_fairness nlohmann_json::nlohmann_json)
fairdeal_node_tests(fairness)

set(vectors ${PROJECT_SOURCE_DIR}/../shared/vectors)
if(EXISTS ${vectors})
  target_compile_definitions(fairness_test PRIVATE FAIRDEAL_VECTORS="${vectors}")
  set_property(TEST fairness.shuffle APPEND PROPERTY ENVIRONMENT FAIRDEAL_VECTORS=${vectors})
endif()
