fairdeal_test(server fairdeal_room)
