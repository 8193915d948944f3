/* From records to a baseline. New entries go after the bytes of the old file, which stay as they
 * are. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <yaml.h>

#include "validation/baseline/entries.h"
#include "validation/support/input.h"
#include "validation/support/memory.h"
#include "validation/support/staged.h"

struct baseline_writer {
    struct staged file;
    char *old_text;
    size_t old_length, new_bytes;
    struct baseline *old; /* NULL for a new file */
    json_t *device;
    json_t *entries; /* by their text without the cases, which are the keys of an object */
    bool refused;
    struct problem refusal;
};

static struct baseline *parse(const char *name, const char *text, size_t length,
                              struct problem *problem)
{
    struct yaml_node *root = yaml_parse(name, text, length, problem);
    struct baseline *baseline = zeroed(1, sizeof *baseline);
    if (root && baseline_add_file(baseline, root, problem))
        return baseline;
    baseline_free(baseline);
    return NULL;
}

bool baseline_writer_open(const char *path, struct baseline_writer **writer,
                          struct problem *problem)
{
    struct baseline_writer *self = *writer = zeroed(1, sizeof *self);
    self->entries = must(json_object());
    if (!staged_aim(&self->file, path, problem))
        return false;
    self->old_text = access(path, F_OK)
                         ? zeroed(1, 1)
                         : input_read(path, YAML_MAX_BYTES, &self->old_length, problem);
    if (!self->old_text || !self->old_length)
        return self->old_text;
    self->old = parse(path, self->old_text, self->old_length, problem);
    return self->old || FAIL_AT(problem, "cannot add to the file that is there");
}

static bool take_run(struct baseline_writer *writer, const json_t *run)
{
    json_t *device = json_object_get(run, "device");
    if (!writer->device)
        writer->device = json_incref(device);
    if (!same_device(writer->device, device))
        return FAIL(&writer->refusal, "a baseline is for one device, and these runs had several");
    return baseline_check_device(writer->old, device, &writer->refusal);
}

/* The record, and those of the other ways in which its case failed. */
static json_t *all_failures(const json_t *record)
{
    const json_t *also = json_object_get(record, "also");
    json_t *failures = must(json_pack("[O]", record));
    for (size_t i = 0; json_is_object(json_array_get(also, i)); i++) {
        json_t *failure = json_copy(json_array_get(also, i));
        json_object_set(failure, "case", json_object_get(record, "case"));
        json_object_set(failure, "op", json_object_get(record, "op"));
        json_array_append_new(failures, failure);
    }
    return failures;
}

/* Those that failed like this, or NULL for all. With variant=all, a flake may strike any, and a
 * record with no `also` tells nothing of the later ones. */
static json_t *failed_variants(const json_t *failures, const json_t *record)
{
    const tw_op_info *op = tw_op_find(text_field(record, "op"));
    const bool unsure = strstr(text_field(record, "case"), " variant=" ALL_VARIANTS " ") &&
                        (!json_object_get(json_array_get(failures, 0), "also") ||
                         status_of(record) == STATUS_FLAKY || first_status(record) == STATUS_FLAKY);
    json_t *names = must(json_array());
    int count = 0;
    for (const char *name = NULL; op && !unsure && (name = tw_op_variant(op->code, count)); count++)
        for (size_t i = 0; i < json_array_size(failures); i++)
            if (field_is(json_array_get(failures, i), "variant", name) &&
                field_is(json_array_get(failures, i), "symptom", text_field(record, "symptom")))
                json_array_append_new(names, json_string(name));
    if (json_array_size(names) && json_array_size(names) < (size_t)count)
        return names;
    json_decref(names);
    return NULL;
}

static json_t *as_glob(const char *text)
{
    struct text glob;
    for (FILE *stream = text_open(&glob); *text; text++)
        fprintf(stream, "%s%c", strchr("*?[\\", *text) ? "\\" : "", *text);
    return json_taking(text_close(&glob));
}

static void add_failure(struct baseline_writer *writer, const json_t *failures,
                        const json_t *record)
{
    const enum status status = status_of(record), first = first_status(record);
    const char *symptom = text_field(record, "symptom"), *line = text_field(record, "case");
    const char *reason = status == STATUS_XFAIL ? text_field(record, "reason") : symptom;
    json_t *entry = must(
        json_pack("{ss ss* so* so* so*}", "reason", *reason ? reason : status_name(first), "status",
                  first == STATUS_FLAKY ? NULL : status_name(first), "symptom",
                  *symptom ? as_glob(symptom) : NULL, "variant", failed_variants(failures, record),
                  "flaky", status == STATUS_FLAKY || first == STATUS_FLAKY ? json_true() : NULL));
    char *key = must(json_dumps(entry, 0));
    if (!json_object_get(writer->entries, key)) {
        json_object_set_new(entry, "case", json_object());
        json_object_set(writer->entries, key, entry);
    }
    json_t *cases = json_object_get(json_object_get(writer->entries, key), "case");
    writer->new_bytes += json_object_get(cases, line) ? 0 : strlen(line);
    json_object_set_new(cases, line, json_true());
    json_decref(entry);
    free(key);
}

static bool too_large(const struct baseline_writer *writer, struct problem *problem)
{
    return FAIL(problem,
                "%s would be larger than the limit of %d MiB; first cover the run's largest causes "
                "with patterns in it",
                writer->file.name, YAML_MAX_BYTES >> 20);
}

static bool take_record(struct baseline_writer *writer, const json_t *record)
{
    if (field_is(record, "type", "run"))
        return take_run(writer, record);
    if (json_object_get(record, "stopped") || json_object_get(record, "not_run"))
        return FAIL(&writer->refusal, "a run that ended early is no source for a baseline");
    if (!field_is(record, "type", "case") ||
        !(status_fails(status_of(record)) || status_of(record) == STATUS_XFAIL))
        return true;
    if (is_own_failure(record))
        return FAIL(&writer->refusal,
                    "no baseline can cover \"%.300s\", as the fault is not the device's: %s",
                    text_field(record, "case"), text_field(record, "reason"));
    json_t *failures = all_failures(record);
    for (size_t i = 0; i < json_array_size(failures); i++)
        if (writer->new_bytes <= YAML_MAX_BYTES &&
            !baseline_find(writer->old, json_array_get(failures, i)))
            add_failure(writer, failures, json_array_get(failures, i));
    json_decref(failures);
    return true;
}

void baseline_writer_add(struct baseline_writer *writer, const json_t *record)
{
    writer->refused = writer->refused || !take_record(writer, record);
}

static int add_scalar(yaml_document_t *document, const char *text)
{
    const bool breaks = strchr(text, '\n');
    return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1,
                                    breaks ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
                                           : YAML_ANY_SCALAR_STYLE);
}

/* An object whose values are `true` is a set, and becomes a sequence. */
static int add_node(yaml_document_t *document, json_t *json)
{
    if (!json_is_array(json) && !json_is_object(json))
        return add_scalar(document, json_is_string(json)    ? json_string_value(json)
                                    : json_is_boolean(json) ? "true"
                                                            : "");
    const bool set = json_is_true(json_object_iter_value(json_object_iter(json)));
    const int node = json_is_object(json) && !set
                         ? yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE)
                         : yaml_document_add_sequence(document, NULL,
                                                      json_is_string(json_array_get(json, 0))
                                                          ? YAML_FLOW_SEQUENCE_STYLE
                                                          : YAML_BLOCK_SEQUENCE_STYLE);
    for (size_t i = 0; i < json_array_size(json); i++)
        yaml_document_append_sequence_item(document, node,
                                           add_node(document, json_array_get(json, i)));
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        const int key = add_scalar(document, json_object_iter_key(at));
        if (set)
            yaml_document_append_sequence_item(document, node, key);
        else
            yaml_document_append_mapping_pair(document, node, key,
                                              add_node(document, json_object_iter_value(at)));
    }
    return node;
}

/* Takes `json` over. */
static void emit(FILE *stream, json_t *json, int indent, const char *line_end)
{
    yaml_document_t document;
    yaml_emitter_t emitter;
    struct text text;
    must(yaml_document_initialize(&document, NULL, NULL, NULL, 1, 1) &&
                 yaml_emitter_initialize(&emitter)
             ? &emitter
             : NULL);
    add_node(&document, json);
    yaml_emitter_set_output_file(&emitter, text_open(&text));
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_unicode(&emitter, 1);
    must(yaml_emitter_dump(&emitter, &document) && yaml_emitter_close(&emitter) ? &emitter : NULL);
    yaml_emitter_delete(&emitter);
    char *rest = NULL;
    for (const char *line = strtok_r(text_close(&text), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        fprintf(stream, "%*s%s%s", indent, "", line, line_end);
    free(text.chars);
    json_decref(json);
}

/* The driver's version is left out, as a baseline is for telling one version from the next. */
static void print_start(FILE *stream, const json_t *device)
{
    const char *name = text_field(device, "name"), *platform = text_field(device, "platform");
    fprintf(stream, "# Known failures, for twinop validate --baseline.\nformat: %d\n",
            BASELINE_FORMAT);
    if (*name && *platform)
        emit(stream, json_pack("{s{ss ss}}", "device", "name", name, "platform", platform), 0,
             "\n");
}

/* That of the file's first dash, or else the usual one. */
static int indent_of(const char *text)
{
    for (; text; text = strchr(text + 1, '\n')) {
        const char *line = text + (*text == '\n'), *word = line + strspn(line, " ");
        if (*word == '-' && strchr(" \r\n", word[1]))
            return (int)(word - line);
    }
    return 2;
}

static void print_file(FILE *stream, const struct baseline_writer *writer)
{
    const char *line_end = strstr(writer->old_text, "\r\n") ? "\r\n" : "\n";
    fwrite(writer->old_text, 1, writer->old_length, stream);
    if (!writer->old)
        print_start(stream, writer->device);
    else if (writer->old_text[writer->old_length - 1] != '\n')
        fputs(line_end, stream);
    if (!writer->old || !yaml_get(writer->old->files[0], "known"))
        fprintf(stream, "known:%s", line_end);
    const int indent = writer->old ? indent_of(writer->old_text) : 2;
    for (void *at = json_object_iter(writer->entries); at;
         at = json_object_iter_next(writer->entries, at))
        emit(stream, json_pack("[O]", json_object_iter_value(at)), indent, line_end);
}

static size_t entry_count(const struct baseline *baseline)
{
    size_t count = 0;
    for (const struct entry *entry = baseline ? baseline->entries : NULL; entry;
         entry = entry->next)
        count++;
    return count;
}

static bool reads_back(const struct baseline_writer *writer, const struct text *text,
                       struct problem *problem)
{
    if (text->length > YAML_MAX_BYTES)
        return too_large(writer, problem);
    struct baseline *whole = parse(writer->file.name, text->chars, text->length, problem);
    const bool ok =
        whole && entry_count(whole) == entry_count(writer->old) + json_object_size(writer->entries);
    if (whole && !ok)
        problem_set(problem, "the new entries would not be under \"known\"");
    baseline_free(whole);
    return ok ||
           FAIL_AT(problem, "%s is not written, as it would not read back%s", writer->file.name,
                   writer->old ? " (it must end with \"known:\" and its entries, each after "
                                 "a dash)"
                               : "");
}

bool baseline_writer_commit(struct baseline_writer *writer, struct problem *problem)
{
    if (writer->refused) {
        *problem = writer->refusal;
        return false;
    }
    if (writer->old && !json_object_size(writer->entries))
        return true;
    struct text text;
    print_file(text_open(&text), writer);
    text_close(&text);
    const bool ok = reads_back(writer, &text, problem) && staged_open(&writer->file, problem);
    if (ok)
        fwrite(text.chars, 1, text.length, writer->file.stream);
    free(text.chars);
    return ok && staged_close(&writer->file, problem) && staged_commit(&writer->file, problem);
}

void baseline_writer_free(struct baseline_writer *writer)
{
    if (!writer)
        return;
    staged_discard(&writer->file);
    baseline_free(writer->old);
    json_decref(writer->device);
    json_decref(writer->entries);
    free(writer->old_text);
    free(writer);
}
