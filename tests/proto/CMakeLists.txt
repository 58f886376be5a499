fairdeal_test(proto fairdeal_proto)
