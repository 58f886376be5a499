fairdeal_test(lab fairdeal_lab)
fairdeal_slow_test(lab)
fairdeal_node_tests(lab)
