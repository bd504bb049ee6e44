set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(YEESCOPE_CCACHE ccache)
if(YEESCOPE_CCACHE)
  # With paths made relative, pip's build in build/wheel reuses what build/release compiled.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${YEESCOPE_CCACHE})
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# Contraction would let the compiler round two schedules' copies of one formula differently.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-Wall;-Wextra;-Wshadow>")
# GCC 12 sees overlapping copies in every "text" + std::string, where there are none.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
if(YEESCOPE_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()

if(YEESCOPE_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fsanitize=fuzzer-no-link>
    $<$<COMPILE_LANGUAGE:CXX>:-fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/followed.txt>)
endif()

include(CheckCXXSourceRuns)
check_cxx_source_runs(
  [[int main() { return !(__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")); }]]
  YEESCOPE_HOST_HAS_AVX2)
option(YEESCOPE_AVX2 "Use AVX2 and FMA in the CPU kernels" ${YEESCOPE_HOST_HAS_AVX2})

# Adds a folder's sources to a target as one unity file, which is what keeps builds and lint quick.
# They are those named, or else all of them.
function(yeescope_folder target folder)
  if(ARGN)
    list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE sources)
  else()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  endif()
  string(MAKE_C_IDENTIFIER ${folder} group)
  target_sources(${target} PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# For a folder in which no time is spent at run time, and much would be spent in the optimiser.
function(yeescope_optimise_lightly target folder)
  set_source_files_properties(
    ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${folder}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endfunction()
