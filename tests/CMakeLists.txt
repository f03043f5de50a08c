find_package(Eigen3 REQUIRED NO_MODULE)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

# One program for each folder.
function(ncv_add_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  ncv_group_by_folder(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE GTest::gmock ${ARGN})
  target_include_directories(${folder}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${folder}_tests PRIVATE NCV_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
  target_precompile_headers(${folder}_tests PRIVATE <gmock/gmock.h> <filesystem> <random> <span>)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${folder}_tests PRIVATE -O0) # Optimising tests takes longer than running them.
  endif()
  gtest_discover_tests(${folder}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

include(GoogleTest)
ncv_add_tests(core ncv_api ncv_engines Eigen3::Eigen rapidcheck)

get_property(layers GLOBAL PROPERTY NCV_LAYERS)
list(JOIN layers "," layer_list)
set(arrows -DLAYERS=${layer_list})
foreach(layer IN LISTS layers)
  get_property(reach GLOBAL PROPERTY NCV_REACH_OF_${layer})
  list(JOIN reach "," reach)
  list(APPEND arrows -DREACH_OF_${layer}=${reach})
endforeach()
add_test(NAME Layers.IncludesFollowTheArrows
         COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} ${arrows}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/layers/check_layers.cmake)

add_test(NAME PublicInterface.ServesAProgramOutsideTheTree
         COMMAND ${CMAKE_COMMAND} -DBUILD_FOLDER=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
                 -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/consumer/build_and_run.cmake)

if(NCV_BUILD_APP)
  find_package(Qt6 REQUIRED COMPONENTS Test)
  ncv_add_tests(ui ncv_ui Qt6::PrintSupport Qt6::Test)
  target_precompile_headers(ui_tests PRIVATE <QtTest> <QtWidgets>)
  ncv_add_tests(app Qt6::Core GTest::gtest_main)
  target_precompile_headers(app_tests PRIVATE <QtCore>)
  foreach(tests ui_tests app_tests)
    target_compile_definitions(${tests} PRIVATE NCV_PROGRAM="$<TARGET_FILE:ncv>")
    add_dependencies(${tests} ncv)
  endforeach()
endif()
