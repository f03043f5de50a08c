find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(ncv ${sources})
ncv_group_by_folder(ncv ${sources})
target_link_libraries(ncv PRIVATE ncv_ui CLI11::CLI11)
# Optimising CLI11 fully takes long. With -O0, the linker would give the whole program this file's slow std::string.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
ncv_check_headers(ncv ${CMAKE_CURRENT_SOURCE_DIR})
