# `cpack -G DEB` takes all that was built. `cpack -G TGZ` takes the component `solver`.
set(CPACK_PACKAGE_NAME yeescope)
set(CPACK_PACKAGE_CONTACT "The Yeescope developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "FDTD solver for Maxwell's equations on CPUs and GPUs")
set(CPACK_PACKAGE_DESCRIPTION "Solves RF, EMC and photonics scenes over several GPUs or nodes.")
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageOptions.cmake)

set(CPACK_ARCHIVE_COMPONENT_INSTALL ON)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is started or loaded at run time, which dpkg-shlibdeps cannot see.
set(started "")
if(YEESCOPE_HAS_MPI)
  list(APPEND started openmpi-bin)
endif()
if(TARGET yeescope_catalyst)
  # ParaView's own package leaves out libqt5svg5, which draws its icons.
  list(APPEND started paraview python3-paraview python3-numpy python3-pil libgl1-mesa-dri xvfb
    libqt5svg5)
endif()
if(TARGET yeescope_desktop)
  list(APPEND started paraview fonts-dejavu-core libqt6svg6 qt6-qpa-plugins libgl1-mesa-dri)
endif()
list(REMOVE_DUPLICATES started)
list(JOIN started ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
