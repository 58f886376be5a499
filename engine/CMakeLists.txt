fairdeal_library(engine)

# A hand is many small calls across these files, so inlining them is worth a tenth of its time.
set_target_properties(fairdeal_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(fairdeal_engine PRIVATE $<$<CONFIG:Release>:-O3>)
