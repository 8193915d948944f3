/* The backend behind Python's twinop.check. It hands each job to the process that started the
 * command, over the socket in the folder that $TWINOP_BRIDGE names. The other end is
 * python/twinop/checking/bridge.py.
 *
 * Both ends are on one machine, so structs travel as they are. Each request is a `struct request`,
 * and each answer starts with a tw_error. The rest of an answer follows only TW_OK.
 *
 *   request   then                                     the rest of its answer
 *   OPEN      a tw_device_info                         the same, corrected
 *   PREPARE   the tw_op; each tensor's tw_desc, with   nothing
 *             its scales and zeros if it has lists
 *   RUN       each allocation's size and bytes         each allocation's bytes */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <twinop/backend.h>

enum { PROTOCOL = 1 };
enum kind { OPEN, PREPARE, RUN };

struct request {
    uint32_t protocol, kind;
    uint32_t given; /* a bit for each input, and then for each output */
};

/* A worker opens one device. */
static int peer = -1;

static bool put(const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(peer, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    return true;
}

static bool get(void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t got = recv(peer, (char *)data + done, size - done, 0);
        if (!got || (got < 0 && errno != EINTR))
            return false;
        done += got < 0 ? 0 : (size_t)got;
    }
    return true;
}

static tw_status fail(tw_error *error, const char *what, const char *why)
{
    snprintf(error->message, sizeof error->message, "%s: %s", what, why);
    return TW_DEVICE_FAILURE;
}

static tw_status lost(tw_error *error)
{
    return fail(error, "Python did not answer", "it has closed the connection");
}

static tw_status answer(bool asked, tw_error *error)
{
    return asked && get(error, sizeof *error) ? error->status : lost(error);
}

static const tw_desc *tensor_of(const tw_job *job, int tensor)
{
    return tensor < job->input_count ? job->inputs[tensor]
                                     : job->outputs[tensor - job->input_count];
}

static bool ask(enum kind kind, const tw_job *job)
{
    struct request request = {PROTOCOL, kind, 0};
    for (int i = 0; job && i < job->input_count + job->output_count; i++)
        request.given |= tensor_of(job, i) ? 1U << i : 0;
    return put(&request, sizeof request);
}

/* An address has 108 bytes, which the path of a temporary folder may exceed. */
static bool connect_in(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const int folder = open(path, O_PATH | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return false;
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/socket", folder);
    peer = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const bool ok = peer >= 0 && !connect(peer, (struct sockaddr *)&address, sizeof address);
    close(folder);
    return ok;
}

static tw_status open_bridge(const tw_backend_options *options, tw_device_info *device,
                             void **state, tw_error *error)
{
    (void)options, (void)state;
    const char *path = getenv("TWINOP_BRIDGE");
    if (!path)
        return fail(error, "it has no function to run",
                    "call twinop.check(fn, op=..., case=...) from Python");
    if (!connect_in(path))
        return fail(error, "cannot reach Python", strerror(errno));
    const tw_status status = answer(ask(OPEN, NULL) && put(device, sizeof *device), error);
    return status != TW_OK || get(device, sizeof *device) ? status : lost(error);
}

static bool put_desc(const tw_desc *desc)
{
    const tw_quant *quant = &desc->quant;
    const size_t count = quant->per_axis ? (size_t)quant->count : 0;
    return put(desc, sizeof *desc) && put(quant->scales, count * sizeof *quant->scales) &&
           put(quant->zeros, count * sizeof *quant->zeros);
}

static tw_status prepare(void *state, const tw_job *job, void **prepared, tw_error *error)
{
    (void)state, (void)prepared;
    bool ok = ask(PREPARE, job) && put(job->op, sizeof *job->op);
    for (int i = 0; ok && i < job->input_count + job->output_count; i++)
        ok = !tensor_of(job, i) || put_desc(tensor_of(job, i));
    return answer(ok, error);
}

static bool put_all(const tw_allocation allocations[], int count)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        const uint64_t size = allocations[i].size;
        ok = !allocations[i].bytes || (put(&size, sizeof size) && put(allocations[i].bytes, size));
    }
    return ok;
}

static bool get_all(const tw_allocation allocations[], int count)
{
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = !allocations[i].bytes || get(allocations[i].bytes, allocations[i].size);
    return ok;
}

static tw_status run(void *state, const tw_job *job, void *prepared, const tw_allocation inputs[],
                     const tw_allocation outputs[], tw_error *error)
{
    (void)state, (void)prepared;
    const tw_status status = answer(ask(RUN, job) && put_all(inputs, job->input_count) &&
                                        put_all(outputs, job->output_count),
                                    error);
    if (status != TW_OK)
        return status;
    return get_all(inputs, job->input_count) && get_all(outputs, job->output_count) ? TW_OK
                                                                                    : lost(error);
}

static void close_bridge(void *state)
{
    (void)state;
    close(peer);
}

/* Python turns away the layouts and broadcasts that its caller has not asked for. */
const tw_backend twinop_backend = {
    .size = sizeof(tw_backend),
    .version = TW_BACKEND_VERSION,
    .name = "python",
    .takes = TW_TAKES_STRIDES | TW_TAKES_BROADCAST,
    .open = open_bridge,
    .prepare = prepare,
    .run = run,
    .close = close_bridge,
};
