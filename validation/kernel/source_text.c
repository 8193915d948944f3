/* Includes are put in place here, so that a reproducer stands alone and the compiler needs no path.
 */
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "validation/kernel/reading.h"
#include "validation/support/input.h"
#include "validation/support/json.h"
#include "validation/support/memory.h"
#include "validation/support/path.h"

enum { MOST_BYTES = 4 << 20, MOST_INCLUDES = 1024 };

struct gathering {
    FILE *stream;
    size_t bytes;
    int includes;
    json_t *folders; /* of the -I options */
    json_t *shut;    /* the real paths that are being read, or have said `#pragma once` */
    struct problem *problem;
};

static char *read_text(struct gathering *gathering, const char *path)
{
    const size_t room = MOST_BYTES - gathering->bytes;
    struct problem *problem = gathering->problem;
    size_t length = 0;
    char *text = input_read(path, room, &length, problem);
    gathering->bytes += length;
    if (text &&
        (length <= room ||
         FAIL(problem, "%s: a kernel's source may have %d bytes, with all that it includes", path,
              MOST_BYTES)) &&
        (strlen(text) == length || FAIL(problem, "%s is not plain text; save it as UTF-8", path)))
        return text;
    free(text);
    return NULL;
}

static void mark_line(FILE *stream, int line, const char *path)
{
    fprintf(stream, "#line %d \"", line);
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        fprintf(stream, *at < ' ' ? "\\%03o" : strchr("\"\\", *at) ? "\\%c" : "%c", *at);
    fputs("\"\n", stream);
}

/* Whether a block comment is open after this line. */
static bool comment_stays_open(const char *line, bool open)
{
    char quote = 0;
    for (const char *at = line; *at; at++)
        if (quote) {
            if (*at == quote)
                quote = 0;
            at += *at == '\\' && at[1];
        } else if (!strncmp(at, open ? "*/" : "/*", 2)) {
            open = !open;
            at++;
        } else if (!open && !strncmp(at, "//", 2)) {
            break;
        } else if (!open && strchr("\"'", *at)) {
            quote = *at;
        }
    return open;
}

/* The file that this line includes, if it is there; `end` then gets the length of the directive.
 * The compiler gets any other line as it is. */
static char *included_by(const struct gathering *gathering, const char *line, const char *path,
                         int *end)
{
    char name[1024], open[2], *copy = must(strdup(path)), *found = NULL;
    const bool includes =
        sscanf(line, " # include %1[\"<]%1023[^\">]%*1[\">]%n", open, name, end) == 2 && *end;
    for (size_t i = includes && *open == '<';
         includes && !found && i <= json_array_size(gathering->folders); i++) {
        found = path_within(
            i ? json_string_value(json_array_get(gathering->folders, i - 1)) : dirname(copy), name);
        if (access(found, F_OK)) {
            free(found);
            found = NULL;
        }
    }
    free(copy);
    return found;
}

/* A mark in a branch that is not taken is skipped with it, so one must follow the branch. */
static bool ends_branch(const char *line)
{
    char word[8] = "";
    return sscanf(line, " # %7[a-z]", word) == 1 &&
           (!strcmp(word, "else") || !strcmp(word, "elif") || !strcmp(word, "endif"));
}

static bool gather(struct gathering *gathering, const char *path);

/* Cuts the text up. `once` is set if it says so. */
static bool gather_lines(struct gathering *gathering, const char *path, char *text, bool *once)
{
    static const char byte_order_mark[] = "\ufeff";
    FILE *stream = gathering->stream;
    bool ok = true, in_comment = false, marked = false, due = false;
    text += strncmp(text, byte_order_mark, strlen(byte_order_mark)) ? 0 : strlen(byte_order_mark);
    mark_line(stream, 1, path);
    for (int number = 1; ok && *text; number++) {
        char *line = text;
        text += strcspn(text, "\r\n");
        const size_t ending = !strncmp(text, "\r\n", 2) ? 2 : *text != 0;
        *text = 0;
        text += ending;
        int pragma = 0, directive = 0;
        char *included = in_comment ? NULL : included_by(gathering, line, path, &directive);
        if (!in_comment)
            sscanf(line, " # pragma once%n", &pragma);
        *once |= pragma > 0;
        due |= marked && !in_comment && ends_branch(line);
        in_comment = comment_stays_open(line, in_comment);
        if (included) {
            ok = gather(gathering, included);
            /* A long chain of places would push the reason out. */
            if (!ok && strlen(gathering->problem->text) < sizeof(struct problem) / 4)
                problem_prefix(gathering->problem, "%s:%d", path, number);
            mark_line(stream, number, path);
            marked = true;
        }
        fprintf(stream, "%s\n", line + (included ? directive : pragma));
        if (due && !in_comment && strchr(line, 0)[*line ? -1 : 0] != '\\') {
            mark_line(stream, number + 1, path);
            due = false;
        }
        free(included);
    }
    return ok;
}

static bool gather(struct gathering *gathering, const char *path)
{
    char *real = realpath(path, NULL), *text = NULL;
    const char *identity = real ? real : path;
    bool once = false, ok = json_object_get(gathering->shut, identity);
    if (!ok && ++gathering->includes > MOST_INCLUDES) {
        problem_set(gathering->problem, "a kernel may include files %d times", MOST_INCLUDES);
    } else if (!ok && (text = read_text(gathering, path))) {
        json_object_set_new_nocheck(gathering->shut, identity, json_true());
        ok = gather_lines(gathering, path, text, &once);
        if (!once)
            json_object_del(gathering->shut, identity);
    }
    free(text);
    free(real);
    return ok;
}

/* Like `source`, they are relative to the dataset. */
static json_t *include_folders(const struct yaml_node *options, const char *directory)
{
    static const char blanks[] = " \t\r\n";
    json_t *folders = must(json_array());
    bool follows = false;
    for (int i = 0; i < yaml_length(options); i++) {
        char *copy = must(strdup(yaml_item(options, i)->text)), *rest = NULL;
        for (char *word = strtok_r(copy, blanks, &rest); word;
             word = strtok_r(NULL, blanks, &rest)) {
            const char *folder = follows ? word : strncmp(word, "-I", 2) ? "" : word + 2;
            follows = !strcmp(word, "-I");
            char *path = path_within(directory, folder);
            if (*folder)
                json_array_append_new(folders, json_string_nocheck(path));
            free(path);
        }
        free(copy);
    }
    return folders;
}

bool source_read(const struct yaml_node *block, const char *directory, char **path, char **source,
                 struct problem *problem)
{
    const struct yaml_node *name = yaml_get(block, "source");
    if (!name)
        return FAIL_NODE(problem, block, "the block needs \"source\", the name of its file");
    if (!yaml_expect(name, YAML_SCALAR, "source", problem))
        return false;
    *path = path_within(directory, name->text);
    struct text text;
    struct gathering gathering = {text_open(&text),
                                  .folders = include_folders(yaml_get(block, "options"), directory),
                                  .shut = must(json_object()), .problem = problem};
    const bool ok = gather(&gathering, *path);
    json_decref(gathering.folders);
    json_decref(gathering.shut);
    *source = text_close(&text);
    return ok || FAIL_AT(problem, "%s:%d: source", name->file, name->line);
}
