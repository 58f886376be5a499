fairdeal_test(bots fairdeal_bots)
