find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
# libzip's own CMake package insists on its command-line tools.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ncv_core STATIC ${sources})
ncv_group_by_folder(ncv_core ${sources})
add_library(ncv::core ALIAS ncv_core)
set_target_properties(ncv_core PROPERTIES EXPORT_NAME core)
target_include_directories(ncv_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
# Only for other projects: this one names the header by its full path.
if(NOT PROJECT_IS_TOP_LEVEL)
  target_include_directories(ncv_core INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
endif()
target_compile_features(ncv_core PUBLIC cxx_std_20)
target_link_libraries(ncv_core PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen>
                      Iconv::Iconv Threads::Threads $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> pugixml::pugixml
                      PkgConfig::libzip)
target_precompile_headers(ncv_core PRIVATE <algorithm> <array> <cmath> <map> <memory> <optional> <set> <span>
                          <string> <unordered_map> <variant> <vector>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Standard mode forbids fusing a multiplication with an addition, which halves the kernel's speed.
  set_source_files_properties(engine/learners/cross_products.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
set_source_files_properties(report/report.cpp PROPERTIES COMPILE_DEFINITIONS NCV_VERSION="${PROJECT_VERSION}"
                            SKIP_PRECOMPILE_HEADERS ON)
