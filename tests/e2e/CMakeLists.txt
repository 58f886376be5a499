fairdeal_node_tests(e2e)
