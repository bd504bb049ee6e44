# Adds the Catalyst adaptor and the reader plugin, if ParaView is wanted and found. This comes after
# the solver, which keeps the serial HDF5 while ParaView takes the parallel one.
if(YEESCOPE_PARAVIEW STREQUAL AUTO)
  find_path(YEESCOPE_PARAVIEW_HEADERS vtkPVVersion.h PATH_SUFFIXES paraview-5.11 paraview-6.0 paraview)
  if(NOT YEESCOPE_PARAVIEW_HEADERS AND NOT ParaView_DIR)
    message(STATUS "No ParaView: building without the Catalyst adaptor and the plugin")
    return()
  endif()
elseif(NOT YEESCOPE_PARAVIEW)
  return()
endif()

# FindHDF5 caches one build, and the solver's is there already. Plain variables hide those entries
# from the folders below without changing them, so configuring again gives the same two builds.
# Each folder calls find_package(ParaView) itself, which keeps the parallel targets in its scope.
find_program(YEESCOPE_PARALLEL_H5CC h5pcc)
find_library(YEESCOPE_PARALLEL_HDF5 hdf5_openmpi)
find_library(YEESCOPE_PARALLEL_HDF5_HL hdf5_openmpi_hl)

block()
  if(YEESCOPE_PARALLEL_H5CC AND YEESCOPE_PARALLEL_HDF5 AND YEESCOPE_PARALLEL_HDF5_HL)
    set(HDF5_C_COMPILER_EXECUTABLE ${YEESCOPE_PARALLEL_H5CC})
    set(HDF5_C_LIBRARY_hdf5 ${YEESCOPE_PARALLEL_HDF5})
    set(HDF5_C_LIBRARY_hdf5_hl ${YEESCOPE_PARALLEL_HDF5_HL})
  endif()
  add_subdirectory(catalyst)
  add_subdirectory(plugin)
endblock()
add_dependencies(product yeescope_catalyst Yeescope)
