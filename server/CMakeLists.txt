foreach(part IN ITEMS table room net bots config api admin)
  add_subdirectory(${part})
endforeach()

fairdeal_library(server fairdeal_admin fairdeal_api fairdeal_bots fairdeal_config fairdeal_net
  fairdeal_room spdlog::spdlog ${SYSTEMD_LIBRARY})
