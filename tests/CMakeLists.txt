find_package(fmt 9 REQUIRED)
find_package(GTest REQUIRED CONFIG)
include(GoogleTest)

# The unity groups are few, since each costs a compile of GoogleTest's headers.
add_executable(yeescope_tests)
foreach(folder support engine physics mesh model monitors modes waves rf adjoint rooms)
  yeescope_folder(yeescope_tests ${folder})
endforeach()
file(GLOB others CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  scene/*.cpp formats/*.cpp circuits/*.cpp plan/*.cpp results/*.cpp)
yeescope_folder(yeescope_tests . ${others})
set_source_files_properties(support/allocations.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(yeescope_tests PRIVATE . ${PROJECT_SOURCE_DIR}/solver)
target_compile_options(yeescope_tests PRIVATE $<$<CONFIG:Release>:-O0>)
target_link_libraries(yeescope_tests PRIVATE yeescope fmt::fmt GTest::gmock_main)
if(YEESCOPE_HAS_CUDA)
  target_compile_definitions(yeescope_tests PRIVATE YEESCOPE_HAS_CUDA)
  target_link_libraries(yeescope_tests PRIVATE CUDA::cudart_static)
endif()
gtest_discover_tests(yeescope_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES TEST_FILTER -OnRanks.*)

if(YEESCOPE_HAS_MPI)
  target_sources(yeescope_tests PRIVATE transport/ranks_test.cpp)
  target_link_libraries(yeescope_tests PRIVATE MPI::MPI_CXX)
  if(YEESCOPE_HAS_NCCL)
    target_compile_definitions(yeescope_tests PRIVATE YEESCOPE_HAS_NCCL)
    target_include_directories(yeescope_tests SYSTEM PRIVATE ${YEESCOPE_NCCL_HEADERS})
  endif()
  foreach(ranks 1 2 3)
    add_test(NAME ranks-${ranks} COMMAND ${MPIEXEC_EXECUTABLE} -n ${ranks} --bind-to none
      --oversubscribe --allow-run-as-root --mca btl self,vader $<TARGET_FILE:yeescope_tests>
      --gtest_filter=OnRanks.*)
    # Open MPI leaves memory behind, which a sanitizer would report.
    set_tests_properties(ranks-${ranks} PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
  endforeach()
endif()

# Built here too, so that it is linted.
add_executable(purcell ${PROJECT_SOURCE_DIR}/examples/embedding/purcell.cpp)
target_link_libraries(purcell PRIVATE yeescope)

# Without the fuzzer its entry is still compiled, so that it is linted.
add_library(yeescope_fuzz_entry OBJECT fuzz/readers.cpp)
target_include_directories(yeescope_fuzz_entry PUBLIC ${PROJECT_SOURCE_DIR}/solver)
target_link_libraries(yeescope_fuzz_entry PUBLIC yeescope fmt::fmt)
if(YEESCOPE_FUZZ)
  set(inspectors inspect_circuits.cpp inspect_file.cpp inspect_geometry.cpp inspect_nk.cpp)
  list(TRANSFORM inspectors PREPEND ${PROJECT_SOURCE_DIR}/solver/cli/)
  add_executable(yeescope_fuzz ${inspectors})
  target_link_libraries(yeescope_fuzz PRIVATE yeescope_fuzz_entry)
  target_link_options(yeescope_fuzz PRIVATE -fsanitize=fuzzer)
endif()

function(yeescope_pytest folder)
  add_test(NAME ${folder} COMMAND ${Python_EXECUTABLE} -B -m pytest -q -rs -p no:cacheprovider
    ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
  set_tests_properties(${folder} PROPERTIES ENVIRONMENT
    "YEESCOPE=$<TARGET_FILE:yeescope_cli>;YEESCOPE_BUILD=${PROJECT_BINARY_DIR}")
endfunction()

yeescope_pytest(cli)
# With the same options as here, ccache has all of the solver already.
add_test(NAME python COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/python/install_and_test ${Python_EXECUTABLE}
  -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
  -DYEESCOPE_CUDA=${YEESCOPE_CUDA} -DYEESCOPE_MPI=${YEESCOPE_MPI} -DYEESCOPE_WERROR=${YEESCOPE_WERROR})
if(TARGET yeescope_catalyst)
  yeescope_pytest(catalyst)
  yeescope_pytest(plugin)
endif()
