paraview_add_plugin(Yeescope
  VERSION ${PROJECT_VERSION}
  MODULES Yeescope::Reader
  MODULE_FILES ${PROJECT_SOURCE_DIR}/plugin/reader/vtk.module
  SERVER_MANAGER_XML reader.xml
  XML_DOCUMENTATION OFF)
