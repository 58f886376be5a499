fairdeal_test(proto fairdeal_proto)
target_compile_definitions(proto_test PRIVATE FAIRDEAL_SHARED="${PROJECT_SOURCE_DIR}/../shared")
