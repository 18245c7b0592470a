AC_INIT([shop], [1.0])
AM_INIT_AUTOMAKE([foreign subdir-objects])
AC_PROG_CC
AX_TILL_CHECK(2, required)
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
