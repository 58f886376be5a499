fairdeal_library(room fairdeal_table spdlog::spdlog Threads::Threads)
