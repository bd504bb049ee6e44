include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Yeescope)
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(yeescope_cli PROPERTIES INSTALL_RPATH $ORIGIN/${to_library})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME solver)
install(TARGETS yeescope yeescope_cli EXPORT Yeescope)
install(EXPORT Yeescope NAMESPACE Yeescope:: FILE YeescopeConfig.cmake DESTINATION ${package_folder})
write_basic_package_version_file(YeescopeConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/YeescopeConfigVersion.cmake DESTINATION ${package_folder})
install(DIRECTORY solver/include/yeescope TYPE INCLUDE)
install(DIRECTORY examples DESTINATION ${CMAKE_INSTALL_DATADIR}/yeescope PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/ TYPE DOC)
