# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL TGZ)
  set(CPACK_COMPONENTS_ALL solver)
  set(CPACK_COMPONENT_INCLUDE_TOPLEVEL_DIRECTORY ON)
  set(CPACK_PACKAGE_FILE_NAME yeescope-solver-${CPACK_PACKAGE_VERSION})
else()
  # ParaView's macros put the plugin's build files in a component of their own.
  list(REMOVE_ITEM CPACK_COMPONENTS_ALL development)
endif()
