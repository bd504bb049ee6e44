# Debian's packages serve the system's Python, which need not be the first on the PATH. pip names its own.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

pybind11_add_module(_core NO_EXTRAS bindings/module.cpp)
target_link_libraries(_core PRIVATE yeescope)
target_compile_options(_core PRIVATE $<$<CONFIG:Release>:-O1>)

set(classes ${CMAKE_CURRENT_BINARY_DIR}/spec.py)
add_custom_command(OUTPUT ${classes} COMMAND yeescope_cli schema --python > ${classes}
  DEPENDS yeescope_cli yeescope)
add_custom_target(scene_classes ALL DEPENDS ${classes})

# In a wheel, the library and the command lie beside the module.
if(SKBUILD)
  set_target_properties(_core yeescope_cli PROPERTIES INSTALL_RPATH $ORIGIN)
  install(TARGETS _core yeescope_cli DESTINATION yeescope COMPONENT wheel)
  # A wheel holds no links, so the library goes in under the name by which it is loaded.
  install(FILES $<TARGET_FILE:yeescope> DESTINATION yeescope COMPONENT wheel
    RENAME $<TARGET_SONAME_FILE_NAME:yeescope>)
  install(FILES ${classes} DESTINATION yeescope COMPONENT wheel)
endif()
