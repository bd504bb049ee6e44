find_package(ParaView 5.11 REQUIRED)

set(BUILD_SHARED_LIBS ON)
# ParaView generates the wrappers and the plugin's entry point, which are not ours to lint.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
# The build tree is laid out like an installation, so `yeescope view` looks in one place.
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
cmake_path(SET CMAKE_LIBRARY_OUTPUT_DIRECTORY NORMALIZE
  ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_library})
file(RELATIVE_PATH library_folder ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})

paraview_plugin_scan(PLUGIN_FILES ${CMAKE_CURRENT_SOURCE_DIR}/paraview/paraview.plugin
  PROVIDES_PLUGINS plugins ENABLE_BY_DEFAULT ON HIDE_PLUGINS_FROM_CACHE ON)
paraview_plugin_build(PLUGINS ${plugins} LIBRARY_DESTINATION ${library_folder}
  LIBRARY_SUBDIRECTORY yeescope HEADERS_DESTINATION include/yeescope/vtk)

# Not beside the plugin, where ParaView would try to load it as another one.
set(script_folder yeescope/Yeescope/startup)
set(first_picture ${CMAKE_CURRENT_SOURCE_DIR}/paraview/first_picture.py)
configure_file(${first_picture} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${script_folder}/first_picture.py
  COPYONLY)
install(FILES ${first_picture} DESTINATION ${library_folder}/${script_folder})

if(YEESCOPE_TESTS)
  add_executable(yeescope_plain_vtk ${PROJECT_SOURCE_DIR}/tests/plugin/plain_vtk.cpp)
  target_link_libraries(yeescope_plain_vtk PRIVATE Yeescope::Reader)
  set_target_properties(yeescope_plain_vtk PROPERTIES EXPORT_COMPILE_COMMANDS ON)
endif()
