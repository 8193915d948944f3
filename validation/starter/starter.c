#include "validation/starter/starter.h"

#include <stdlib.h>
#include <string.h>

#include "validation/case/reading.h"
#include "validation/dataset/yaml.h"
#include "validation/support/memory.h"
#include "validation/support/shipped.h"

extern const struct shipped_file starter_files[];

static const char *embedded(const char *name, const char *extension)
{
    char *path = formatted("starters/%s.%s", name, extension);
    const struct shipped_file *file = starter_files;
    while (file->name && strcmp(file->name, path) != 0)
        file++;
    free(path);
    return file->text;
}

/* As the kernel's parameters, or as the `args` that fill them. */
static void print_attribute(FILE *stream, const tw_attribute_info *attribute, bool as_argument)
{
    const char *type = attribute->kind == TW_ATTRIBUTE_FLOAT ? "float" : "long";
    if (!attribute->choices)
        fprintf(stream, as_argument ? ", {%s: %s}" : ", %s %s", type, attribute->name);
    for (const char *const *word = attribute->choices; word && *word; word++)
        if (strcmp(*word, attribute->default_text) != 0)
            fprintf(stream, as_argument ? ", {int: \"%s == '%s'\"}" : ", int %s_%s",
                    attribute->name, *word);
}

static char *attributes_text(const tw_op_info *op, const char *expression, bool as_arguments)
{
    struct text text;
    FILE *stream = text_open(&text);
    for (int i = 0; i < op->attribute_count; i++)
        if (!*expression || strstr(expression, tw_op_attribute(op->code, i)->name))
            print_attribute(stream, tw_op_attribute(op->code, i), as_arguments);
    return text_close(&text);
}

/* What a name between two @ stands for. `own` is the expression or the map of its row, or NULL. */
static char *blank_text(const char *name, const tw_op_info *op, const struct yaml_node *own)
{
    const char *expression = own ? own->text : "";
    if (!strcmp(name, "parameters") || !strcmp(name, "arguments"))
        return attributes_text(op, expression, !strcmp(name, "arguments"));
    return must(strdup(yaml_get(own, name)        ? yaml_get(own, name)->text
                       : !strcmp(name, "op")      ? op->name
                       : !strcmp(name, "formula") ? op->formula
                       : !strcmp(name, "dtype")   ? tw_dtype_describe(usual_dtype(op))->name
                                                  : expression));
}

static char *filled(const char *pattern, const tw_op_info *op, const struct yaml_node *own)
{
    struct text text;
    FILE *stream = text_open(&text);
    char *pieces = must(strdup(pattern)), *rest = pieces;
    while (rest) {
        fputs(strsep(&rest, "@"), stream);
        if (rest) {
            char *blank = blank_text(strsep(&rest, "@"), op, own);
            fputs(blank, stream);
            free(blank);
        }
    }
    free(pieces);
    return text_close(&text);
}

char *starter_text(const tw_op_info *op, const char *extension, struct problem *problem)
{
    const char *table = embedded("operators", "yaml");
    struct yaml_node *rows = yaml_parse("starters/operators.yaml", table, strlen(table), problem);
    if (!rows)
        return NULL;
    const struct yaml_node *row = yaml_get(rows, op->name);
    const char *pattern = embedded(op->name, extension);
    if (!pattern && row)
        pattern = embedded(yaml_item(row, 0)->text, extension);
    char *text = NULL;
    if (pattern)
        text = filled(pattern, op, yaml_length(row) > 1 ? yaml_item(row, 1) : NULL);
    else
        problem_set(problem, "%s has no starter kernel", op->name);
    yaml_tree_free(rows);
    return text;
}
