find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(pugixml REQUIRED)
# libzip's own CMake package insists on its command-line tools.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(ncv_core STATIC ${sources})
target_include_directories(ncv_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_features(ncv_core PUBLIC cxx_std_20)
target_link_libraries(ncv_core PRIVATE Boost::headers Iconv::Iconv Threads::Threads pugixml::pugixml PkgConfig::libzip)
target_precompile_headers(ncv_core PRIVATE <algorithm> <array> <cmath> <map> <memory> <optional> <set> <span>
                          <string> <unordered_map> <variant> <vector>)
set_source_files_properties(report/report.cpp PROPERTIES COMPILE_DEFINITIONS NCV_VERSION="${PROJECT_VERSION}"
                            SKIP_PRECOMPILE_HEADERS ON)
