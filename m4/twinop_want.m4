# TWINOP_WANT(PREFIX, MODULE)
# Sets the conditional HAVE_PREFIX, and PREFIX_CFLAGS and PREFIX_LIBS, if pkg-config has the module.
AC_DEFUN([TWINOP_WANT], [
  PKG_CHECK_MODULES([$1], [$2], [twinop_found=yes], [twinop_found=no])
  AM_CONDITIONAL([HAVE_$1], [test "$twinop_found" = yes])
])
