# ParaView 5 looks for Qt 5, so Qt 6 goes first and keeps the targets that name no version.
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets OpenGLWidgets Charts Test)
set(QT_NO_CREATE_VERSIONLESS_TARGETS ON)
find_package(ParaView 5.11 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_AUTOMOC ON)
# The time is spent in Qt, VTK and the solver, and much would be spent in the optimiser.
add_compile_options($<$<CONFIG:Release>:-O1>)

add_library(yeescope_gui STATIC)
foreach(folder document preview forms panels viewport modes shell launch results plot)
  yeescope_folder(yeescope_gui ${folder})
endforeach()
set(vtk_modules VTK::CommonDataModel VTK::FiltersSources VTK::RenderingOpenGL2)
target_include_directories(yeescope_gui PUBLIC .)
target_link_libraries(yeescope_gui
  PUBLIC yeescope Qt6::Widgets Qt6::OpenGLWidgets Qt6::Charts nlohmann_json::nlohmann_json
  PRIVATE Threads::Threads ${vtk_modules})
vtk_module_autoinit(TARGETS yeescope_gui MODULES ${vtk_modules})

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/data/icons/*.svg)
qt6_add_resources(yeescope_gui icons PREFIX / BASE ${PROJECT_SOURCE_DIR}/data FILES ${icons})

# The build tree is laid out like an installation, so the examples are looked for in one place.
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/yeescope)
target_compile_definitions(yeescope_gui PRIVATE YEESCOPE_EXAMPLES_FOLDER="${to_data}/examples")
cmake_path(SET built_data NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${to_data})
file(MAKE_DIRECTORY ${built_data})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples ${built_data}/examples SYMBOLIC)

add_executable(yeescope_desktop main.cpp)
target_link_libraries(yeescope_desktop PRIVATE yeescope_gui)
add_dependencies(yeescope_desktop yeescope_cli)
file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(yeescope_desktop PROPERTIES OUTPUT_NAME yeescope-gui AUTOMOC OFF
  INSTALL_RPATH $ORIGIN/${to_library} INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS yeescope_desktop)
install(FILES yeescope.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/data/icons/app.svg RENAME yeescope.svg
  DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

# Added from here, where Qt's and VTK's targets are in scope.
if(YEESCOPE_TESTS)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/gui tests)
endif()
