# In a unity build, each folder becomes one translation unit. The compiler and clang-tidy spend most of their
# time in Qt's and the standard library's headers, and so visit them once for a folder, not once for a file.
function(ncv_group_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    # The static analyser enters included sources only from a file with this word in its name.
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP UnifiedSource_${name})
  endforeach()
endfunction()
