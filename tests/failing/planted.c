/* A fault for each sanitizer, in a child process, with which tests/stacks/sanitizers.sh tries
 * itself. The program succeeds whatever becomes of the child. */
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int number = 3;
static char *volatile block;

static void *count(void *unused)
{
    for (int i = 0; i < 1000; i++)
        number++;
    return unused;
}

static void commit(const char *fault)
{
    pthread_t thread;
    for (int i = 0; i < 8; i++) {
        block = malloc((size_t)number);
        block[strcmp(fault, "overflow") ? 0 : number] = 1;
        if (strcmp(fault, "leak") != 0)
            free(block);
    }
    if (!strcmp(fault, "undefined"))
        number += INT_MAX;
    if (!strcmp(fault, "race") && !pthread_create(&thread, NULL, count, NULL)) {
        count(NULL);
        pthread_join(thread, NULL);
    }
}

int main(int argc, char *argv[])
{
    if (argc > 1 && !fork())
        commit(argv[1]);
    wait(NULL);
    return EXIT_SUCCESS;
}
