file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(fairdeal_bench ${sources})
target_link_libraries(fairdeal_bench PRIVATE benchmark::benchmark_main fairdeal_audit fairdeal_lab
  fairdeal_room)
