# The libraries that the core links. The installed package includes this file too.
find_package(hwy 1.0 CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Iconv REQUIRED)

# For libraries without a usable CMake package.
function(setsift_find_plain name header)
  if(NOT TARGET setsift_dependency::${name})
    find_library(${name}_LIBRARY ${name} REQUIRED)
    # The header beside the library comes first: libsvm's structures differ between versions.
    get_filename_component(folder "${${name}_LIBRARY}" DIRECTORY)
    find_path(${name}_INCLUDE_DIR ${header} HINTS "${folder}/../include" PATH_SUFFIXES lib${name} REQUIRED)
    add_library(setsift_dependency::${name} UNKNOWN IMPORTED)
    set_target_properties(setsift_dependency::${name} PROPERTIES
      IMPORTED_LOCATION "${${name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
  endif()
endfunction()
setsift_find_plain(svm svm.h)
setsift_find_plain(zip zip.h)
setsift_find_plain(xxhash xxhash.h)
