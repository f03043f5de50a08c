if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # When optimising, GCC reports all but the first from inside std::string and std::optional on correct code.
    add_compile_options(-Wshadow=local -Wno-restrict -Wno-stringop-overflow -Wno-maybe-uninitialized
                        $<$<CONFIG:Release>:-Wno-array-bounds>)
    # In a unity build, GCC takes each source file for a header.
    add_compile_options(-Wno-subobject-linkage)
  endif()
  if(NCV_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
  endif()
endif()
