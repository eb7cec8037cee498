cmake_minimum_required(VERSION 3.16)
project(consumer C CXX)

find_package(hairline 0.1 REQUIRED)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
# Otherwise an imported header counts as the system's, and its warnings are hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

foreach(library hairline static)
  foreach(language c cpp)
    add_executable(${language}-${library} slide.${language})
    target_link_libraries(${language}-${library} PRIVATE hairline::${library})
  endforeach()
endforeach()
