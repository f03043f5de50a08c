include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/ncv)
write_basic_package_version_file(ncvConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS ncv_core EXPORT ncv ARCHIVE COMPONENT library INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY core/include/ncv TYPE INCLUDE COMPONENT library)
install(EXPORT ncv NAMESPACE ncv:: FILE ncvTargets.cmake DESTINATION ${package_folder} COMPONENT library)
install(FILES cmake/ncvConfig.cmake ${PROJECT_BINARY_DIR}/ncvConfigVersion.cmake DESTINATION ${package_folder}
        COMPONENT library)

if(NOT NCV_BUILD_APP)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS ncv)
install(FILES resources/ncv.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES resources/ncv.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES resources/ncv-mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME ncv.xml)
install(FILES resources/app.ncv.calculator.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES resources/copyright TYPE DOC)

# Debian wants these two compressed, and without a time stamp.
find_program(GZIP gzip REQUIRED)
foreach(file IN ITEMS ncv.1 changelog)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS resources/${file})
  execute_process(COMMAND ${GZIP} -9nc ${PROJECT_SOURCE_DIR}/resources/${file}
                  OUTPUT_FILE ${PROJECT_BINARY_DIR}/${file}.gz COMMAND_ERROR_IS_FATAL ANY)
endforeach()
install(FILES ${PROJECT_BINARY_DIR}/ncv.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/changelog.gz TYPE DOC)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs resources/examples TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};ncv;program;/")
set(CPACK_PACKAGE_CONTACT "Nested CV Calculator maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Turns the per-fold scores of a nested cross-validation into an estimate,
intervals, a comparison of models and a report, or runs the cross-validation
on a data table.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# No library names the fonts, without which a PDF has no text.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-liberation2, fonts-dejavu-core, fonts-roboto-unhinted")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info")
include(CPack)
