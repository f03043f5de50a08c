file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(ncv_ui STATIC ${sources})
ncv_group_by_folder(ncv_ui ${sources})
set_target_properties(ncv_ui PROPERTIES AUTOMOC ON)
target_link_libraries(ncv_ui PUBLIC ncv_import ncv_learn ncv_report Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport)
target_precompile_headers(ncv_ui PRIVATE <QtWidgets> <span> <stop_token> <unordered_map>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/*.csv
     ${PROJECT_SOURCE_DIR}/resources/snippets/* ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(ncv_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(ncv_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
ncv_check_headers(ncv_ui ${CMAKE_CURRENT_SOURCE_DIR})
