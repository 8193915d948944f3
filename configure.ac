AC_PREREQ([2.69])
AC_INIT([twinop], [0.1.0])
AC_CONFIG_SRCDIR([include/twinop/twinop.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_SYS_LARGEFILE
AM_PROG_AR
LT_INIT
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])
AC_SUBST([enable_shared])
dnl The command has the static library inside, so --disable-static only keeps that from being installed.
AC_SUBST([install_static], [$enable_static])
enable_static=yes

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([pkg-config is missing; install the package pkg-config])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing; install the package pkg-config])])

TWINOP_OPENCL
TWINOP_GLES
TWINOP_NEED([YAML], [yaml-0.1], [libyaml-dev])
TWINOP_NEED([JANSSON], [jansson >= 2.13], [libjansson-dev])
TWINOP_TESTS

dnl Examples that are built only where their libraries are found.
TWINOP_WANT([CLBLAST], [clblast])
TWINOP_WANT([PNG], [libpng >= 1.6])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

dnl With no shared library, a program that does not ask pkg-config for --static needs these too.
AC_SUBST([PC_LIBS_PRIVATE], ["-lm -pthread"])
AS_IF([test "$enable_shared" = no], [AC_SUBST([PC_LIBS], [$PC_LIBS_PRIVATE])])

AC_ARG_WITH([bash-completion-dir],
  [AS_HELP_STRING([--with-bash-completion-dir=DIR],
    [where the completion goes (default: DATADIR/bash-completion/completions)])],
  [AS_CASE([$withval], [yes|no], [AC_MSG_ERROR([--with-bash-completion-dir needs a directory])])],
  [with_bash_completion_dir='${datadir}/bash-completion/completions'])
AC_SUBST([completiondir], [$with_bash_completion_dir])

AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CONFIG_FILES([Makefile twinop.pc:src/twinop.pc.in])
AC_OUTPUT
