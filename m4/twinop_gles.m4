# TWINOP_GLES
# Sets the conditional GLES, and GLES_CFLAGS and GLES_LIBS, if the OpenGL ES backend can be built.
# It follows LT_INIT, since the backend is a shared module.
AC_DEFUN([TWINOP_GLES], [
  AC_ARG_WITH([gles],
    [AS_HELP_STRING([--with-gles], [insist on the OpenGL ES backend (default: build it if possible)])],
    [], [with_gles=check])
  twinop_gles=no
  AS_IF([test "$with_gles" != no && test "$enable_shared" = yes],
    [PKG_CHECK_MODULES([GLES], [egl >= 1.5 glesv2 >= 3.1], [twinop_gles=yes], [:])])
  AS_IF([test "$with_gles" = yes && test "$twinop_gles" = no],
    [AS_IF([test "$enable_shared" = yes],
      [AC_MSG_ERROR([EGL 1.5 or GLES 3.1 is missing; install the packages libegl-dev and libgles-dev, or set GLES_CFLAGS and GLES_LIBS])],
      [AC_MSG_ERROR([the OpenGL ES backend is a shared module; leave out --disable-shared])])])
  AM_CONDITIONAL([GLES], [test "$twinop_gles" = yes])
])
