/* An edge detector: three operators on one queue, with no copy back between them.
 *
 *     cc edges.c $(pkg-config --cflags --libs twinop libpng) -lOpenCL -o edges
 *     ./edges photo.png strength.png direction.png
 *
 * The direction is that in which the picture gets lighter: 0 is to the right, and 64 is down. */
#include <stdio.h>
#include <stdlib.h>

#include <png.h>
#include <twinop/opencl.h>

/* A GPU is fastest on rows that start at a multiple of 16 bytes. */
enum { ROW_ALIGNMENT = 16, SOBEL_GAIN = 4 };

/* The images on the device. */
enum { GREY, SMOOTH, GX, GY, MAGNITUDE, PHASE, IMAGES };

struct image {
    tw_desc desc;
    cl_mem buffer;
};

static tw_error error;

static void check(tw_status status)
{
    if (status != TW_OK) {
        fprintf(stderr, "%s: %s\n", tw_status_name(status), error.message);
        exit(EXIT_FAILURE);
    }
}

static void check_cl(cl_int code, const char *what)
{
    if (code != CL_SUCCESS) {
        fprintf(stderr, "cannot %s: OpenCL error %d\n", what, code);
        exit(EXIT_FAILURE);
    }
}

static void check_png(int succeeded, const png_image *png, const char *path)
{
    if (!succeeded) {
        fprintf(stderr, "%s: %s\n", path, png->message);
        exit(EXIT_FAILURE);
    }
}

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory) {
        fputs("out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

static struct image make_image(tw_context *context, tw_dtype dtype, const png_image *png,
                               int64_t pitch)
{
    struct image image = {tw_desc_dense(dtype, 2, (int64_t[]){png->height, png->width}), NULL};
    image.desc.strides[0] = pitch;
    cl_int code = CL_SUCCESS;
    image.buffer = clCreateBuffer(tw_context_cl(context), CL_MEM_READ_WRITE,
                                  (size_t)tw_desc_bytes(&image.desc), NULL, &code);
    check_cl(code, "make a buffer");
    return image;
}

/* Enqueues an operator on one or two neighbouring images. For a video, keep the plan. */
static void enqueue(tw_context *context, tw_op op, struct image in[], struct image out[])
{
    const tw_op_info *info = tw_op_describe(op.code);
    const tw_desc *in_descs[2];
    tw_desc *out_descs[2];
    cl_mem inputs[2], outputs[2];
    for (int i = 0; i < info->input_count; i++) {
        in_descs[i] = &in[i].desc;
        inputs[i] = in[i].buffer;
    }
    for (int i = 0; i < info->output_count; i++) {
        out_descs[i] = &out[i].desc;
        outputs[i] = out[i].buffer;
    }
    tw_plan *plan = NULL;
    const tw_run_args args = {.size = sizeof args, .inputs = inputs, .outputs = outputs};
    check(tw_configure(context, &op, in_descs, info->input_count, out_descs, info->output_count,
                       &plan, &error));
    check(tw_run(plan, &args, &error));
    tw_plan_release(plan);
}

/* With an undefined border, the result would be valid only 2 pixels in from each side. */
static tw_op filter(tw_opcode code)
{
    tw_op op = tw_op_default(code);
    op.filter.border = TW_BORDER_REPLICATE;
    return op;
}

static void read_back(cl_command_queue queue, const struct image *image, void *pixels)
{
    check_cl(clEnqueueReadBuffer(queue, image->buffer, CL_TRUE, 0,
                                 (size_t)tw_desc_bytes(&image->desc), pixels, 0, NULL, NULL),
             "read a result");
}

static void save(const char *path, const png_image *like, const uint8_t *pixels, int32_t pitch)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = like->width,
                     .height = like->height,
                     .format = PNG_FORMAT_GRAY};
    check_png(png_image_write_to_file(&png, path, 0, pixels, pitch, NULL), &png, path);
}

int main(int argc, char *argv[])
{
    if (argc != 4) {
        fputs("usage: edges PICTURE.png STRENGTH.png DIRECTION.png\n", stderr);
        return EXIT_FAILURE;
    }

    png_image png = {.version = PNG_IMAGE_VERSION};
    check_png(png_image_begin_read_from_file(&png, argv[1]), &png, argv[1]);
    png.format = PNG_FORMAT_GRAY;
    const int32_t pitch = (int32_t)(png.width + ROW_ALIGNMENT - 1) / ROW_ALIGNMENT * ROW_ALIGNMENT;
    const size_t count = (size_t)png.height * (size_t)pitch;
    uint8_t *pixels = allocate(count, sizeof *pixels);
    int16_t *magnitude = allocate(count, sizeof *magnitude);
    check_png(png_image_finish_read(&png, NULL, pixels, pitch, NULL), &png, argv[1]);

    tw_context *context = NULL;
    check(tw_context_open(NULL, NULL, &context, &error));
    cl_command_queue queue = tw_context_queue(context);
    struct image images[IMAGES];
    for (int i = 0; i < IMAGES; i++)
        images[i] = make_image(context, i >= GX && i <= MAGNITUDE ? TW_S16 : TW_U8, &png, pitch);

    /* The queue is in order, and nothing waits for it until the first read. */
    check_cl(clEnqueueWriteBuffer(queue, images[GREY].buffer, CL_FALSE, 0,
                                  (size_t)tw_desc_bytes(&images[GREY].desc), pixels, 0, NULL, NULL),
             "write the picture");
    enqueue(context, filter(TW_GAUSSIAN_FILTER), &images[GREY], &images[SMOOTH]);
    enqueue(context, filter(TW_SOBEL), &images[SMOOTH], &images[GX]);
    enqueue(context, tw_op_default(TW_MAGNITUDE_PHASE), &images[GX], &images[MAGNITUDE]);
    read_back(queue, &images[PHASE], pixels);
    read_back(queue, &images[MAGNITUDE], magnitude);

    save(argv[3], &png, pixels, pitch);
    for (size_t i = 0; i < count; i++)
        pixels[i] = magnitude[i] / SOBEL_GAIN < UINT8_MAX ? magnitude[i] / SOBEL_GAIN : UINT8_MAX;
    save(argv[2], &png, pixels, pitch);

    for (int i = 0; i < IMAGES; i++)
        clReleaseMemObject(images[i].buffer);
    tw_context_release(context);
    free(magnitude);
    free(pixels);
    return EXIT_SUCCESS;
}
