find_program(NODE node REQUIRED)

if(NOT EXISTS ${PROJECT_SOURCE_DIR}/node_modules/esbuild)
  find_program(NPM npm REQUIRED)
  execute_process(COMMAND ${NPM} ci WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND_ERROR_IS_FATAL ANY)
endif()

file(GLOB_RECURSE pages CONFIGURE_DEPENDS *.ts *.tsx *.css *.html *.svg)
file(GLOB schemas CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/docs/asyncapi.json ${PROJECT_SOURCE_DIR}/docs/openapi.json)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)

add_custom_command(OUTPUT ${embedded}
  COMMAND ${NODE} ${CMAKE_CURRENT_SOURCE_DIR}/embed.mjs ${embedded} ${schemas}
  DEPENDS embed.mjs bundle.mjs ${pages} ${schemas} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the web client"
  VERBATIM)
set_source_files_properties(${embedded} PROPERTIES
  COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)

fairdeal_library(web)
target_sources(fairdeal_web PRIVATE ${embedded})
