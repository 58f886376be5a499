fairdeal_library(net fairdeal_proto Boost::url OpenSSL::SSL spdlog::spdlog Threads::Threads
  ${URING_LIBRARY})
