file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(ncv_ui STATIC ${sources})
ncv_group_by_folder(ncv_ui ${sources})
set_target_properties(ncv_ui PROPERTIES AUTOMOC ON)
target_link_libraries(ncv_ui PUBLIC ncv_engines ncv_import ncv_report Qt6::Widgets Qt6::DBus
                      PRIVATE Qt6::Charts Qt6::Svg Qt6::PrintSupport)
target_precompile_headers(ncv_ui PRIVATE <QtWidgets> <span> <stop_token> <unordered_map>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/examples/*.csv
     ${PROJECT_SOURCE_DIR}/resources/snippets/* ${PROJECT_SOURCE_DIR}/resources/*.svg)
qt_add_resources(ncv_ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

# Those that theme/icons.cpp names.
find_path(NCV_ICON_FOLDER layout-sidebar.svg PATHS /usr/share /usr/local/share PATH_SUFFIXES bootstrap-icons/svg
          bootstrap-icons DOC "The folder of Bootstrap Icons' SVG files" REQUIRED)
set(icons arrow-clockwise arrow-counterclockwise box-arrow-in-down check-circle check-lg chevron-down chevron-left
    chevron-right chevron-up clipboard clock-history code-slash download exclamation-triangle-fill file-earmark-pdf
    file-earmark-plus file-earmark-text files folder2-open info-circle keyboard layout-sidebar list-ul pencil
    play-circle plus-lg printer question-circle question-circle-fill save slash-circle sliders table
    x-circle-fill x-lg zoom-in zoom-out)
list(TRANSFORM icons REPLACE ".+" "${NCV_ICON_FOLDER}/\\0.svg")
qt_add_resources(ncv_ui icons PREFIX /icons BASE ${NCV_ICON_FOLDER} FILES ${icons})

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
qt_add_resources(ncv_ui manual PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${pages})
ncv_check_headers(ncv_ui ${CMAKE_CURRENT_SOURCE_DIR})
