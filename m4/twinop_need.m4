# TWINOP_NEED(PREFIX, MODULE, PACKAGE)
# Sets PREFIX_CFLAGS and PREFIX_LIBS from pkg-config, or names the Debian package that is missing.
AC_DEFUN([TWINOP_NEED],
  [PKG_CHECK_MODULES([$1], [$2], [],
    [AC_MSG_ERROR([$2 is missing; install the package $3, or set $1_CFLAGS and $1_LIBS])])])
