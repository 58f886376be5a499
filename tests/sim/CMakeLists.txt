add_library(simulator STATIC census.cpp client.cpp manager.cpp message.cpp secrets.cpp
  simulation.cpp story.cpp witness.cpp)
target_link_libraries(simulator PUBLIC fairdeal_room fairdeal_audit faulty_disk)

add_executable(fairdeal_sim main.cpp)
target_link_libraries(fairdeal_sim PRIVATE simulator)

add_executable(sim_test sim_test.cpp)
target_link_libraries(sim_test PRIVATE simulator GTest::gtest_main)
add_test(NAME sim COMMAND sim_test --gtest_brief=1)
set_tests_properties(sim PROPERTIES LABELS unit)
