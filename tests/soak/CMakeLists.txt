fairdeal_node_tests(slow)
