fairdeal_library(proto fairdeal_engine fairdeal_fairness fmt::fmt nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus)
