fairdeal_library(storage fairdeal_proto fmt::fmt OpenSSL::Crypto SQLite::SQLite3)
