fairdeal_test(engine fairdeal_engine)
fairdeal_slow_test(engine)
