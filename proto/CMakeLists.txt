fairdeal_library(proto fairdeal_engine fairdeal_fairness fmt::fmt nlohmann_json::nlohmann_json
  tomlplusplus::tomlplusplus)
# Inlining the string calls of the JSON lexer and writer speeds up every audit and every event.
target_compile_options(fairdeal_proto PRIVATE $<$<CONFIG:Release>:-O3>)
