add_library(faulty_disk STATIC ../support/faulty_disk.cpp)
target_link_libraries(faulty_disk PUBLIC fairdeal_storage)

fairdeal_test(storage fairdeal_storage faulty_disk Threads::Threads)
