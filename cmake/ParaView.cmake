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

foreach(part catalyst plugin)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
