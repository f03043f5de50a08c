find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)

# What the installed library links. ncvConfig.cmake finds the same.
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibXml2 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
# libzip's own CMake package insists on its command-line tools, and the other two have none.
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET GLOBAL libzip)
pkg_check_modules(libmagic REQUIRED IMPORTED_TARGET GLOBAL libmagic)
pkg_check_modules(libutf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)
set(base_libraries fmt::fmt PkgConfig::libutf8proc Threads::Threads)
set(table_libraries Iconv::Iconv LibXml2::LibXml2 PkgConfig::libmagic PkgConfig::libzip pugixml::pugixml)

ncv_add_layer(base LIBRARIES ${base_libraries} PkgConfig::RapidJSON)
ncv_add_layer(table USES base LIBRARIES ${table_libraries} fmt::fmt)
ncv_add_layer(study USES base LIBRARIES nlohmann_json::nlohmann_json)
ncv_add_layer(import USES table study)
ncv_add_layer(learn USES table study LIBRARIES Boost::headers Eigen3::Eigen FastFloat::fast_float TBB::tbb fmt::fmt)
if(NCV_BUILD_APP OR NCV_BUILD_TESTS)
  # XGBoost's own CMake package insists on its command-line tool.
  find_library(NCV_LIBSVM svm REQUIRED)
  find_library(NCV_LIBXGBOOST xgboost REQUIRED)
  ncv_add_layer(engines USES learn LIBRARIES Eigen3::Eigen ${NCV_LIBSVM} ${NCV_LIBXGBOOST})
endif()
ncv_add_layer(stats USES study LIBRARIES Boost::headers)
ncv_add_layer(report USES stats LIBRARIES fmt::fmt PkgConfig::libzip pugixml::pugixml)
ncv_add_layer(api USES import report)

# Only to save time: scripts/lint checks the code without them.
foreach(layer IN ITEMS base table study import learn stats report)
  target_precompile_headers(ncv_${layer}_objects PRIVATE <algorithm> <array> <cmath> <functional> <map> <memory>
                            <optional> <set> <span> <string> <unordered_map> <variant> <vector>)
endforeach()
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Standard mode forbids fusing a multiplication with an addition, which halves the kernel's speed.
  set_source_files_properties(learn/algebra/kernels.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast
                              SKIP_PRECOMPILE_HEADERS ON)
endif()
set_source_files_properties(report/report.cpp PROPERTIES COMPILE_DEFINITIONS NCV_VERSION="${PROJECT_VERSION}"
                            SKIP_PRECOMPILE_HEADERS ON)

# The one installed library: the public interface and the layers behind it. It runs no learner.
add_library(ncv_core STATIC)
get_property(layers GLOBAL PROPERTY NCV_REACH_OF_api)
foreach(layer IN LISTS layers)
  target_sources(ncv_core PRIVATE $<TARGET_OBJECTS:ncv_${layer}_objects>)
endforeach()
add_library(ncv::core ALIAS ncv_core)
set_target_properties(ncv_core PROPERTIES EXPORT_NAME core)
target_include_directories(ncv_core INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(ncv_core PUBLIC cxx_std_20)
target_link_libraries(ncv_core PRIVATE ${base_libraries} ${table_libraries})
