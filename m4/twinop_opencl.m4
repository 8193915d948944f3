# TWINOP_OPENCL
# Sets OPENCL_CFLAGS and OPENCL_LIBS. Vendors' kits ship no pkg-config file, so it links a program.
AC_DEFUN([TWINOP_OPENCL], [
  AC_ARG_VAR([OPENCL_CFLAGS], [compiler flags that find CL/cl.h])
  AC_ARG_VAR([OPENCL_LIBS], [linker flags for the OpenCL loader (default: -lOpenCL)])
  : "${OPENCL_LIBS:=-lOpenCL}"
  twinop_cppflags=$CPPFLAGS twinop_libs=$LIBS
  CPPFLAGS="$CPPFLAGS $OPENCL_CFLAGS" LIBS="$OPENCL_LIBS $LIBS"
  AC_MSG_CHECKING([for OpenCL 1.2])
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>]], [[return clEnqueueMarkerWithWaitList(0, 0, 0, 0);]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([OpenCL is missing; install the package ocl-icd-opencl-dev, or set OPENCL_CFLAGS and OPENCL_LIBS])])
  CPPFLAGS=$twinop_cppflags LIBS=$twinop_libs
])
