# Gives the targets hairline::hairline, which is the shared library, and hairline::static.

if(TARGET hairline::hairline)
  return()
endif()
get_filename_component(_hairline_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(hairline::hairline SHARED IMPORTED)
set_target_properties(hairline::hairline PROPERTIES
  IMPORTED_LOCATION "${_hairline_prefix}/lib/@SHARED@"
  INTERFACE_INCLUDE_DIRECTORIES "${_hairline_prefix}/include")

add_library(hairline::static STATIC IMPORTED)
set_target_properties(hairline::static PROPERTIES
  IMPORTED_LOCATION "${_hairline_prefix}/lib/libhairline.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_hairline_prefix}/include"
  INTERFACE_LINK_LIBRARIES "@SYSTEM_LIBRARIES@")

unset(_hairline_prefix)
