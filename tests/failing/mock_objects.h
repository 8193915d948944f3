/* What the parts of the mock share. */
#ifndef TESTS_FAILING_MOCK_OBJECTS_H
#define TESTS_FAILING_MOCK_OBJECTS_H

#include "tests/failing/mock.h"

enum kind { CONTEXT = 1, QUEUE, BUFFER, PROGRAM, KERNEL, EVENT };

struct mock_device {
    const char *name;
    int platform;
    cl_device_type type;
    size_t kernel_group;
    cl_uint capability;
};

struct object {
    atomic_int references;
    enum kind kind;
    struct object *parent; /* which it holds */
    const struct mock_device *device;
    cl_bitfield flags;
    size_t size, origin;
    void *data;
    uint64_t hash;
    cl_int state;  /* of an event; of a queue, what its next wait is to give */
    size_t copies; /* the bytes of each element, for a kernel that copies */
};

/* Return from the calling function if its turn has come. */
#define TURN()                       \
    if (fails_now(OPENCL, __func__)) \
    return turns->doom.code
#define TURN_TO_MAKE(code)                                 \
    const bool refused = fails_now(OPENCL, __func__);      \
    if (code)                                              \
        *(code) = refused ? turns->doom.code : CL_SUCCESS; \
    if (refused)                                           \
    return NULL

void mock_insist(bool condition, const char *otherwise);

/* `bytes` of zeros become its data. */
struct object *object_make(enum kind kind, struct object *parent, size_t bytes);
/* Insists that it is alive, and of that kind. */
struct object *object_of(const void *handle, enum kind kind);
/* Whether any pointer is, or once was, an object. */
bool is_object(const void *pointer);
struct object *context_of(struct object *object);
char *bytes_of(const struct object *buffer);

uint64_t mixed(uint64_t hash, const void *bytes, size_t count);

/* Where a query's answer goes. */
struct query {
    size_t room;
    void *value;
    size_t *size;
};

cl_int answer(struct query query, const void *bytes, size_t count);
cl_int answer_text(struct query query, const char *text);
#define ANSWER(type, ...) answer(query, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

#endif
