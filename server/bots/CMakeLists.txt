fairdeal_library(bots fairdeal_net)
