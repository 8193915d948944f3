#include "validation/support/input.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "validation/support/memory.h"

/* A writer that starts beside the command gets a moment to open its end. Once it has, it may take
 * as long as it likes. */
static bool lacks_writer(FILE *file)
{
    enum { MILLISECONDS = 700 };
    struct stat status;
    struct pollfd end = {fileno(file), .events = POLLIN};
    if (fstat(end.fd, &status) || !S_ISFIFO(status.st_mode) || poll(&end, 1, MILLISECONDS))
        return false;
    ungetc(getc(file), file);
    const bool ended = feof(file);
    clearerr(file);
    return ended;
}

FILE *input_open(const char *path, struct problem *problem)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (descriptor < 0) {
        problem_set(problem, "%s: %s", path, strerror(errno));
        return NULL;
    }
    FILE *file = must(fdopen(descriptor, "rb"));
    if (lacks_writer(file)) {
        problem_set(problem, "%s: it is a pipe that nothing writes to; start its writer first",
                    path);
        fclose(file);
        return NULL;
    }
    fcntl(descriptor, F_SETFL, 0);
    return file;
}

char *input_read(const char *path, size_t most, size_t *length, struct problem *problem)
{
    FILE *file = input_open(path, problem);
    if (!file)
        return NULL;
    char *bytes = NULL;
    size_t room = 0;
    for (*length = 0; *length == room && room <= most;) {
        room = 2 * room + BUFSIZ <= most ? 2 * room + BUFSIZ : most + 1;
        bytes = resized(bytes, room + 1, 1);
        *length += fread(bytes + *length, 1, room - *length, file);
        bytes[*length] = 0;
    }
    if (ferror(file)) {
        problem_set(problem, "%s: %s", path, strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}
