find_package(Eigen3 REQUIRED NO_MODULE)

add_executable(coverage_simulation coverage_simulation.cpp)
target_link_libraries(coverage_simulation PRIVATE ncv_core Eigen3::Eigen)
