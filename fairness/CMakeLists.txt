fairdeal_library(fairness fairdeal_engine OpenSSL::Crypto ${SODIUM_LIBRARY})
