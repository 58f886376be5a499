fairdeal_library(engine)

# A hand is many small calls across these files, so inlining them is worth a tenth of its time.
set_target_properties(fairdeal_engine PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(fairdeal_engine PRIVATE $<$<CONFIG:Release>:-O3>)

# GCC would clear and copy each small list with `rep`, which is slow to start.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-mstringop-strategy=libcall HAS_STRINGOP_STRATEGY)
if(HAS_STRINGOP_STRATEGY)
  target_compile_options(fairdeal_engine PRIVATE -mstringop-strategy=libcall)
endif()
