fairdeal_library(config fairdeal_table fairdeal_net fairdeal_proto OpenSSL::Crypto)
