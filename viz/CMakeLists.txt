find_package(VTK 9.1 REQUIRED COMPONENTS CommonCore CommonDataModel IOCore IOXML)

add_library(maxton_viz STATIC base64_stream.cpp collection.cpp pieces.cpp vtk_frame.cpp)
target_link_libraries(maxton_viz PUBLIC maxton_core PRIVATE ${VTK_LIBRARIES})
