# CPack reads this once for each generator.
if(CPACK_GENERATOR STREQUAL TGZ)
  set(CPACK_COMPONENTS_ALL solver)
  set(CPACK_PACKAGE_FILE_NAME yeescope-solver-${CPACK_PACKAGE_VERSION})
endif()
