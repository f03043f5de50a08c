find_package(Eigen3 REQUIRED NO_MODULE)

add_executable(coverage_simulation coverage_simulation.cpp)
target_link_libraries(coverage_simulation PRIVATE ncv_stats Eigen3::Eigen)

if(NCV_BUILD_APP)
  find_package(benchmark REQUIRED)
  add_executable(speed_benchmark speed_benchmark.cpp)
  target_link_libraries(speed_benchmark PRIVATE ncv_ui benchmark::benchmark)
  add_executable(start_benchmark start_benchmark.cpp)
  target_link_libraries(start_benchmark PRIVATE ncv_ui)
endif()
