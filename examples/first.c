/* The magnitude and phase of four gradients, in one call on host arrays. Build it with
 *     cc first.c $(pkg-config --cflags --libs twinop) */
#include <stdio.h>
#include <stdlib.h>

#include <twinop/twinop.h>

int main(void)
{
    enum { COUNT = 4 };
    const int16_t gx[COUNT] = {3, 0, -5, 1000}, gy[COUNT] = {4, 7, 5, -1};
    int16_t magnitude[COUNT];
    uint8_t phase[COUNT];

    tw_op op = tw_op_default(TW_MAGNITUDE_PHASE);
    op.magnitude_phase.angle = TW_ANGLE_UNSIGNED;

    /* The types and shapes of unset outputs are inferred. */
    const tw_desc gradient = tw_desc_dense(TW_S16, 1, (int64_t[]){COUNT});
    tw_desc magnitude_desc = tw_desc_unset(), phase_desc = tw_desc_unset();
    const tw_desc *in[] = {&gradient, &gradient};
    tw_desc *out[] = {&magnitude_desc, &phase_desc};

    tw_context *context = NULL;
    tw_error error;
    tw_status status = tw_context_open(NULL, NULL, &context, &error);
    if (status == TW_OK)
        status = tw_compute(context, &op, in, (const void *[]){gx, gy}, 2, out,
                            (void *[]){magnitude, phase}, 2, &error);
    tw_context_release(context);
    if (status != TW_OK) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }

    for (int i = 0; i < COUNT; i++)
        printf("(%d, %d): length %d, %d degrees\n", gx[i], gy[i], magnitude[i], phase[i]);
    return EXIT_SUCCESS;
}
