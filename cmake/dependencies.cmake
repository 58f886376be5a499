find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)

# These ship no CMake package.
find_library(SODIUM_LIBRARY sodium REQUIRED)
find_library(SYSTEMD_LIBRARY systemd REQUIRED)
find_library(URING_LIBRARY uring REQUIRED)
