/* The proof that no OpenCL function was spared. */
#ifndef TESTS_FAILING_IMPORTS_H
#define TESTS_FAILING_IMPORTS_H

void note_failed(const char *name);

/* Asserts that each OpenCL function that these files import was noted. `files` is text for the
 * shell, in which $BUILD is the folder of the command. */
void assert_imports_failed(const char *files);

#endif
