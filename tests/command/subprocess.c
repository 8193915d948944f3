#include "tests/command/subprocess.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "validation/support/memory.h"

char *out, *err;
static char *latest_script;

static void read_text(const char *path, char **chars)
{
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "there is no %s", path);
    struct text text;
    FILE *stream = text_open(&text);
    for (int byte; (byte = fgetc(file)) != EOF;)
        fputc(byte, stream);
    fclose(file);
    free(*chars);
    *chars = text_close(&text);
}

pid_t shell_start(const char *script)
{
    ck_assert_msg(getenv("TWINOP"), "set TWINOP to the command's absolute path");
    free(latest_script);
    latest_script = formatted("exec >.stdout 2>.stderr; %s", script);
    pid_t child = 0;
    char *const argv[] = {"sh", "-c", latest_script, NULL};
    ck_assert_int_eq(posix_spawn(&child, "/bin/sh", NULL, NULL, argv, environ), 0);
    return child;
}

void shell_finish(pid_t child, int status)
{
    int ended = 0;
    ck_assert_int_eq(waitpid(child, &ended, 0), child);
    read_text(".stdout", &out);
    read_text(".stderr", &err);
    ck_assert_msg(WIFEXITED(ended) && WEXITSTATUS(ended) == status,
                  "%.300s gave status %d, signal %d in place of status %d: %.600s %.600s",
                  latest_script, WEXITSTATUS(ended), WTERMSIG(ended), status, err, out);
}

void shell(int status, const char *script)
{
    shell_finish(shell_start(script), status);
}

void twinop(int status, const char *arguments)
{
    char *script = formatted("exec \"$TWINOP\" %s", arguments);
    shell(status, script);
    free(script);
}

void refused(const char *arguments, const char *reason)
{
    twinop(2, arguments);
    assert_contains(err, reason);
    ck_assert_str_eq(out, "");
}

const char *text_of(const char *path)
{
    static char *text;
    read_text(path, &text);
    return text;
}

json_t *records_of(const char *path)
{
    static json_t *records;
    json_decref(records);
    records = json_array();
    for (const char *line = text_of(path); *line;) {
        const size_t length = strcspn(line, "\n");
        json_t *record = json_loadb(line, length, JSON_REJECT_DUPLICATES, NULL);
        ck_assert_msg(record && line[length], "not a whole line of JSON: %.600s", line);
        json_array_append_new(records, record);
        line += length + 1;
    }
    return records;
}

void hide_devices(void)
{
    ck_assert_int_eq(mkdir(".vendors", S_IRWXU), 0);
    setenv("OCL_ICD_VENDORS", ".vendors", 1);
    unsetenv("OCL_ICD_FILENAMES");
    unsetenv("TWINOP_DEVICE");
}
