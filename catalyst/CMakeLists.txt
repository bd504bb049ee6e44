find_package(ParaView 5.11 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Development.Embed)

add_library(yeescope_catalyst MODULE)
yeescope_folder(yeescope_catalyst adaptor adaptor.cpp channel_grid.cpp engine.cpp
  script_pipeline.cpp)
# Xlib's macros would break whatever followed them in a unity file.
target_sources(yeescope_catalyst PRIVATE adaptor/display.cpp)
target_include_directories(yeescope_catalyst PRIVATE .)
target_link_libraries(yeescope_catalyst PRIVATE yeescope ParaView::InSitu
  ParaView::RemotingServerManager ParaView::VTKExtensionsCore VTK::CommonDataModel
  VTK::PythonInterpreter Python3::Python)
if(TARGET VTK::mpi)
  target_link_libraries(yeescope_catalyst PRIVATE VTK::mpi)
  target_compile_definitions(yeescope_catalyst PRIVATE YEESCOPE_PARAVIEW_MPI)
endif()
# ParaView 6 renders without X when there is no display.
if(ParaView_VERSION VERSION_LESS 6)
  find_package(X11 REQUIRED)
  target_link_libraries(yeescope_catalyst PRIVATE X11::X11)
endif()

# The solver looks in yeescope/catalyst beside its own library, whether built or installed.
get_target_property(library_folder yeescope BINARY_DIR)
set(built_folder ${library_folder}/yeescope/catalyst)
set(installed_folder ${CMAKE_INSTALL_LIBDIR}/yeescope/catalyst)
set_target_properties(yeescope_catalyst PROPERTIES OUTPUT_NAME adaptor PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${built_folder} INSTALL_RPATH_USE_LINK_PATH ON)

file(MAKE_DIRECTORY ${built_folder})
foreach(pipeline yeescope_live.py yeescope_render)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/pipelines/${pipeline} ${built_folder}/${pipeline}
    SYMBOLIC)
endforeach()

install(TARGETS yeescope_catalyst LIBRARY DESTINATION ${installed_folder})
install(DIRECTORY pipelines/ DESTINATION ${installed_folder} PATTERN __pycache__ EXCLUDE)
