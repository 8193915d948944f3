/* Reproducers, written, compiled with $CC and run as their reader would. */
#ifndef TESTS_REPRO_PROGRAMS_H
#define TESTS_REPRO_PROGRAMS_H

#include "tests/command/subprocess.h"

/* Compiles a file into ./program, and asserts that the compiler has nothing to say. */
void compile(const char *file);

/* The same for what `twinop repro ARGUMENTS` writes into made/. */
void make_program(const char *arguments);

/* Asserts the status, and that stdout holds the words. */
void program_says(int status, const char *arguments, const char *words);

#endif
