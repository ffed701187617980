# Makes the text of `file` a std::string_view named `name`, in a private header of `target`.
# The bytes of its digest are `<name>Sha256`.
# Does nothing for a module that is left out.
function(surefoot_embed target header name file)
  if(NOT TARGET ${target})
    return()
  endif()
  get_filename_component(file ${file} ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} text)
  string(SHA256 digest "${text}")
  string(REGEX REPLACE "(..)" "0x\\1," digest ${digest})
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${header} @ONLY CONTENT [[
#pragma once
#include <string_view>
namespace surefoot {
inline constexpr std::string_view @name@ = R"embedded(@text@)embedded";
inline constexpr unsigned char @name@Sha256[] = {@digest@};
}
]])
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
