# What each module depends on, and how to find it. surefoot's build and the installed package both
# read this file, so that they agree.

# surefoot_describe(<module> [USES <module>...] [LINKS <library>...] [INCLUDES <library>...])
# A module is described after those that it uses. INCLUDES names libraries that are only headers,
# which users of an installed module can do without.
macro(surefoot_describe module)
  cmake_parse_arguments(surefoot_${module} "" "" "USES;LINKS;INCLUDES" ${ARGN})
  list(APPEND surefoot_modules ${module})
endmacro()

set(surefoot_modules "")
surefoot_describe(core LINKS fmt INCLUDES RapidJSON)
surefoot_describe(toml USES core LINKS tomlplusplus)
surefoot_describe(replays USES core LINKS zstd xxhash INCLUDES cereal)
surefoot_describe(sim USES core LINKS box2d)
surefoot_describe(content USES sim toml LINKS pugixml ZLIB zstd INCLUDES cereal RapidJSON)
surefoot_describe(harness USES replays toml LINKS Threads pugixml xxhash
  INCLUDES cereal nlohmann_json RapidJSON)
surefoot_describe(cli USES harness LINKS GIF INCLUDES CLI11 nlohmann_json stb tomlplusplus)
surefoot_describe(viewer USES harness LINKS SDL2 imgui)
surefoot_describe(gtest USES harness LINKS GTest)
surefoot_describe(bench USES harness LINKS benchmark xxhash INCLUDES nlohmann_json)

# surefoot_library(<name> <target> <Debian package> [FROM <version>] [BELOW <version>]
#                  [NAMES <its CMake package's names>...] [TARGETS <target>...]
#                  [PKG_CONFIG <its name there>] [HEADER <file>])
# Where packages differ in the target that they make, or Debian's make none, <target> is one of our
# own. It stands for the first of TARGETS that the CMake package makes, or else for what pkg-config
# knows, or else for the folder of HEADER.
macro(surefoot_library name target debian)
  set(surefoot_${name}_TARGET ${target})
  set(surefoot_${name}_DEBIAN ${debian})
  cmake_parse_arguments(surefoot_${name} "" "FROM;BELOW;PKG_CONFIG;HEADER" "NAMES;TARGETS" ${ARGN})
endmacro()

surefoot_library(benchmark benchmark::benchmark libbenchmark-dev FROM 1.6)
surefoot_library(box2d box2d::box2d libbox2d-dev FROM 2.4.1 BELOW 3 NAMES box2d Box2D)
surefoot_library(cereal cereal::cereal libcereal-dev FROM 1.3)
surefoot_library(CLI11 CLI11::CLI11 libcli11-dev FROM 2.1)
surefoot_library(fmt fmt::fmt libfmt-dev FROM 9)
surefoot_library(GIF GIF::GIF libgif-dev FROM 5.1)
surefoot_library(GTest GTest::gtest libgtest-dev FROM 1.11)
surefoot_library(imgui SurefootLibrary::imgui libimgui-dev FROM 1.86
  TARGETS imgui::imgui PKG_CONFIG imgui)
surefoot_library(nlohmann_json nlohmann_json::nlohmann_json nlohmann-json3-dev FROM 3.10 BELOW 4)
surefoot_library(pugixml pugixml::pugixml libpugixml-dev FROM 1.11)
surefoot_library(RapidJSON SurefootLibrary::RapidJSON rapidjson-dev FROM 1.1
  TARGETS RapidJSON rapidjson HEADER rapidjson/reader.h)
surefoot_library(SDL2 SDL2::SDL2 libsdl2-dev FROM 2.0.18)
surefoot_library(stb SurefootLibrary::stb libstb-dev TARGETS stb::stb HEADER stb_easy_font.h)
surefoot_library(Threads Threads::Threads libc6-dev)
surefoot_library(tomlplusplus tomlplusplus::tomlplusplus libtomlplusplus-dev FROM 3.3 BELOW 4)
surefoot_library(xxhash SurefootLibrary::xxhash libxxhash-dev FROM 0.8
  NAMES xxHash TARGETS xxHash::xxhash PKG_CONFIG libxxhash)
surefoot_library(ZLIB ZLIB::ZLIB zlib1g-dev)
surefoot_library(zstd SurefootLibrary::zstd libzstd-dev FROM 1.4
  TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static PKG_CONFIG libzstd)

# A macro, so that its caller sees the version that pkg-config gives.
macro(surefoot_make_own_target name)
  set(found "")
  foreach(candidate IN LISTS surefoot_${name}_TARGETS)
    if(TARGET ${candidate} AND NOT found)
      set(found INTERFACE_LINK_LIBRARIES ${candidate})
    endif()
  endforeach()
  if(NOT found AND surefoot_${name}_PKG_CONFIG)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND)
      # pkg_check_modules would otherwise trust its cache, even after an upgrade.
      unset(surefoot_${name}_FOUND CACHE)
      pkg_check_modules(surefoot_${name} QUIET IMPORTED_TARGET ${surefoot_${name}_PKG_CONFIG})
    endif()
    if(TARGET PkgConfig::surefoot_${name})
      set(found INTERFACE_LINK_LIBRARIES PkgConfig::surefoot_${name})
    endif()
  elseif(NOT found)
    find_path(SUREFOOT_${name}_INCLUDE_DIR ${surefoot_${name}_HEADER} PATH_SUFFIXES ${name})
    if(SUREFOOT_${name}_INCLUDE_DIR)
      set(found INTERFACE_INCLUDE_DIRECTORIES ${SUREFOOT_${name}_INCLUDE_DIR})
    endif()
  endif()
  if(found)
    add_library(${surefoot_${name}_TARGET} INTERFACE IMPORTED)
    set_target_properties(${surefoot_${name}_TARGET} PROPERTIES ${found})
  endif()
endmacro()

# Makes a library's target, if it can be found. A target that the user's project has made is kept.
# Sets `version` to the library's version, or to nothing if it doesn't say.
function(surefoot_find_library name)
  set(target ${surefoot_${name}_TARGET})
  if(TARGET ${target})
    get_target_property(version_of_target ${target} VERSION)
  elseif(CMAKE_DISABLE_FIND_PACKAGE_${name})
    set(version "" PARENT_SCOPE)
    return()
  elseif(surefoot_${name}_NAMES)
    find_package(${name} QUIET NAMES ${surefoot_${name}_NAMES})
  else()
    find_package(${name} QUIET)
  endif()
  if(NOT TARGET ${target} AND surefoot_${name}_TARGETS)
    surefoot_make_own_target(${name})
  endif()

  string(TOUPPER ${name} upper_case)
  foreach(variable ${name}_VERSION ${upper_case}_VERSION_STRING surefoot_${name}_VERSION
          version_of_target)
    if(${variable})
      set_property(GLOBAL PROPERTY surefoot_${name}_VERSION ${${variable}})
      break()
    endif()
  endforeach()
  get_property(version GLOBAL PROPERTY surefoot_${name}_VERSION)
  set(version "${version}" PARENT_SCOPE)
endfunction()

# Sets `result` to a phrase that says why a version of a library won't do, or to nothing.
function(surefoot_judge_version result name version)
  set(from "${surefoot_${name}_FROM}")
  set(below "${surefoot_${name}_BELOW}")
  set(${result} "" PARENT_SCOPE)
  if(NOT version OR NOT from)
    return()
  elseif(below AND (version VERSION_LESS from OR version VERSION_GREATER_EQUAL below))
    set(${result} "${name} ${from} or later but below ${below} (found ${version})" PARENT_SCOPE)
  elseif(version VERSION_LESS from)
    set(${result} "${name} ${from} or later (found ${version})" PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the modules given and all that they use, each after those that it uses.
function(surefoot_with_used_modules result)
  set(all "")
  foreach(module IN LISTS ARGN)
    surefoot_with_used_modules(used ${surefoot_${module}_USES})
    list(APPEND all ${used} ${module})
  endforeach()
  list(REMOVE_DUPLICATES all)
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# surefoot_find_libraries(<result> <module> LINKS [INCLUDES])
# Finds those kinds of library, for a module and all that it uses. Sets `result` to a phrase that
# names the missing ones, or to nothing. One of a version that we can't use counts as missing, and
# sets `<result>_by_version` too.
function(surefoot_find_libraries result module)
  surefoot_with_used_modules(modules ${module})
  set(missing "")
  set(${result}_by_version FALSE PARENT_SCOPE)
  foreach(used IN LISTS modules)
    foreach(kind IN LISTS ARGN)
      foreach(name IN LISTS surefoot_${used}_${kind})
        surefoot_find_library(${name})
        surefoot_judge_version(refusal ${name} "${version}")
        if(refusal)
          list(APPEND missing "${refusal}")
          set(${result}_by_version TRUE PARENT_SCOPE)
        elseif(TARGET ${surefoot_${name}_TARGET})
          continue()
        elseif(surefoot_${name}_PKG_CONFIG)
          list(APPEND missing "${name}, as a CMake package or through pkg-config (Debian: ${surefoot_${name}_DEBIAN})")
        else()
          list(APPEND missing "${name} (Debian: ${surefoot_${name}_DEBIAN})")
        endif()
      endforeach()
    endforeach()
  endforeach()
  list(REMOVE_DUPLICATES missing)
  list(JOIN missing ", " missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()
