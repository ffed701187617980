# The installed package and the .deb. Each module has an export file of its own, so that
# find_package loads only what it is asked for.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/surefoot)

install(TARGETS surefoot_exact_math EXPORT surefoot-core)
foreach(module IN LISTS surefoot_built_modules)
  get_target_property(target surefoot::${module} ALIASED_TARGET)
  install(TARGETS ${target} EXPORT surefoot-${module} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT surefoot-${module} NAMESPACE surefoot:: DESTINATION ${package_folder})
  get_target_property(folder ${target} SOURCE_DIR)
  if(EXISTS ${folder}/include/surefoot/${module})
    install(DIRECTORY ${folder}/include/surefoot/${module}
      DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/surefoot)
  endif()
endforeach()

if(TARGET surefoot)
  install(TARGETS surefoot EXPORT surefoot-executable)
  install(EXPORT surefoot-executable NAMESPACE surefoot:: DESTINATION ${package_folder})
endif()

get_property(fmt_major GLOBAL PROPERTY surefoot_fmt_VERSION)
string(REGEX MATCH "^[0-9]+" fmt_major "${fmt_major}")
configure_file(cmake/surefootConfig.cmake.in package/surefootConfig.cmake @ONLY)
write_basic_package_version_file(package/surefootConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/surefootConfig.cmake
  ${PROJECT_BINARY_DIR}/package/surefootConfigVersion.cmake
  cmake/Modules.cmake cmake/ReplayTests.cmake cmake/DiscoverReplayTests.cmake
  DESTINATION ${package_folder})
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/surefoot)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/surefoot
  REGEX "/(build[^/.]*|\\.godot|__pycache__)$" EXCLUDE)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# The modules are static, so whoever links one needs the -dev package of each library that it links.
# dpkg-shlibdeps adds what the executable loads.
set(depends pkgconf)
foreach(module IN LISTS surefoot_built_modules)
  foreach(library IN LISTS surefoot_${module}_LINKS)
    list(APPEND depends ${surefoot_${library}_DEBIAN})
  endforeach()
endforeach()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The surefoot project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "The command-line tool, the C++20 libraries and their CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.25), g++")
include(CPack)
