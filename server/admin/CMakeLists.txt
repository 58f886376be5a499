set(document ${PROJECT_SOURCE_DIR}/docs/admin-openapi.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${document})
file(READ ${document} openapi)
file(CONFIGURE OUTPUT admin_openapi.inc CONTENT "R\"json(@openapi@)json\"\n" @ONLY)

fairdeal_library(admin fairdeal_config fairdeal_net fairdeal_room fairdeal_storage spdlog::spdlog)
target_include_directories(fairdeal_admin PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(fairdeal_admin PUBLIC FAIRDEAL_VERSION="${PROJECT_VERSION}")
