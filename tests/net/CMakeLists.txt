fairdeal_test(net fairdeal_net)
