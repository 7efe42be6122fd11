# isakit::isakit links the shared library.
# isakit::static puts the library inside an executable, for it and for the plug-ins that it loads.
# isakit::plugin is for those plug-ins and libraries, and holds no copy.

# On Linux, CMake knows these flags for C but not for Objective-C, and so sets no run paths.
foreach(_isakit_language OBJC OBJCXX)
  foreach(_isakit_kind SHARED_LIBRARY EXECUTABLE)
    set(CMAKE_${_isakit_kind}_RUNTIME_${_isakit_language}_FLAG "-Wl,-rpath,")
    set(CMAKE_${_isakit_kind}_RUNTIME_${_isakit_language}_FLAG_SEP ":")
  endforeach()
  set(CMAKE_SHARED_LIBRARY_SONAME_${_isakit_language}_FLAG "-Wl,-soname,")
endforeach()

if(TARGET isakit::plugin)
  return()
endif()

get_filename_component(_isakit_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(_isakit_lib "${_isakit_prefix}/lib")

add_library(isakit::plugin INTERFACE IMPORTED)
target_include_directories(isakit::plugin INTERFACE "${_isakit_prefix}/include/isakit")
target_compile_options(isakit::plugin INTERFACE @FLAGS@)
target_link_options(isakit::plugin INTERFACE "LINKER:-z,nostart-stop-gc")
target_link_libraries(isakit::plugin INTERFACE "${_isakit_lib}/isakit/image.o" m)

add_library(isakit::isakit SHARED IMPORTED)
set_target_properties(isakit::isakit PROPERTIES
  IMPORTED_LOCATION "${_isakit_lib}/libisakit.so.0"
  IMPORTED_SONAME libisakit.so.0)
target_link_libraries(isakit::isakit INTERFACE isakit::plugin)

# The archive comes after image.o, whose call draws it in.
add_library(isakit::static INTERFACE IMPORTED)
target_link_options(isakit::static INTERFACE -rdynamic "${_isakit_lib}/isakit/image.o")
target_link_libraries(isakit::static INTERFACE
  isakit::plugin "${_isakit_lib}/isakit/libisakit.a" "${_isakit_lib}/isakit/override.ld" -l:libstdc++.so.6)

unset(_isakit_prefix)
unset(_isakit_lib)
