fairdeal_library(audit fairdeal_proto fairdeal_storage fairdeal_net SQLite::SQLite3
  Threads::Threads)
