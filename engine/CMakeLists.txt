fairdeal_library(engine)
