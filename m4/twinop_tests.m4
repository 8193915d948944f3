# TWINOP_TESTS
# Looks for what only `make check` needs. Sets CHECK_CFLAGS and CHECK_LIBS, MISSING_FOR_TESTS to the
# Debian packages that are missing, and the conditional EMULATED.
AC_DEFUN([TWINOP_TESTS], [
  AC_SUBST([MISSING_FOR_TESTS], [""])
  PKG_CHECK_MODULES([CHECK], [check >= 0.15], [], [MISSING_FOR_TESTS="$MISSING_FOR_TESTS check"])
  AC_CHECK_LIB([mpfr], [mpfr_init2], [:], [MISSING_FOR_TESTS="$MISSING_FOR_TESTS libmpfr-dev"])
  AC_ARG_VAR([EMULATOR], [the command that runs a cross build's tests, such as qemu-aarch64])
  AM_CONDITIONAL([EMULATED], [test -n "$EMULATOR"])
])
