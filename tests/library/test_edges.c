/* examples/edges.c, on pictures whose edges are known. */
#include <math.h>

#include <png.h>

#include "tests/command/subprocess.h"

#define EDGES "\"${TWINOP%/*}/examples/edges\" "

enum { HEIGHT = 61, WIDTH = 75 };

typedef uint8_t picture[HEIGHT][WIDTH];

static picture strength, direction;

static void load(const char *path, picture pixels)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    ck_assert_msg(png_image_begin_read_from_file(&png, path), "%s", png.message);
    ck_assert(png.height == HEIGHT && png.width == WIDTH && png.format == PNG_FORMAT_GRAY);
    ck_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
}

static void find_edges(const void *pixels, png_uint_32 format)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = format};
    ck_assert(png_image_write_to_file(&png, "in.png", 0, pixels, 0, NULL));
    shell(0, EDGES "in.png strength.png direction.png");
    load("strength.png", strength);
    load("direction.png", direction);
}

/* A step from 0 to 200 is smoothed to 0, 50, 150, 200, and each strength is the difference between
 * the two neighbours. */
START_TEST(a_rectangle_has_four_edges_that_face_inwards)
{
    enum { TOP = 10, BOTTOM = 50, LEFT = 20, RIGHT = 70, ROW = 30, COLUMN = 45 };
    static const int profile[] = {0, 50, 150, 150, 50, 0};
    static picture grey;
    for (int row = TOP; row < BOTTOM; row++)
        memset(&grey[row][LEFT], 200, RIGHT - LEFT);
    find_edges(grey, PNG_FORMAT_GRAY);
    for (int i = 0; i < 6; i++) {
        ck_assert_int_eq(strength[ROW][LEFT - 3 + i], profile[i]);
        ck_assert_int_eq(strength[ROW][RIGHT - 3 + i], profile[i]);
        ck_assert_int_eq(strength[TOP - 3 + i][COLUMN], profile[i]);
        ck_assert_int_eq(strength[BOTTOM - 3 + i][COLUMN], profile[i]);
    }
    ck_assert_int_eq(direction[ROW][LEFT], 0);
    ck_assert_int_eq(direction[TOP][LEFT], 32);
    ck_assert_int_eq(direction[TOP][COLUMN], 64);
    ck_assert_int_eq(direction[ROW][RIGHT], 128);
    ck_assert_int_eq(direction[BOTTOM][COLUMN], 192);
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++) {
            const bool far_outside =
                row < TOP - 2 || row > BOTTOM + 1 || column < LEFT - 2 || column > RIGHT + 1;
            const bool far_inside =
                row > TOP + 1 && row < BOTTOM - 2 && column > LEFT + 1 && column < RIGHT - 2;
            ck_assert_msg(!(far_outside || far_inside) || !strength[row][column],
                          "an edge at %d, %d", row, column);
        }
}
END_TEST

/* Smoothing leaves a plane as it is. This one falls by 1 to the right and rises by 2 downwards. */
START_TEST(a_slope_in_colour_has_one_strength_and_one_direction)
{
    static uint8_t colour[HEIGHT][WIDTH][3];
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            memset(colour[row][column], 100 - column + 2 * row, 3);
    find_edges(colour, PNG_FORMAT_RGB);
    for (int row = 2; row < HEIGHT - 2; row++)
        for (int column = 2; column < WIDTH - 2; column++) {
            ck_assert_int_eq(strength[row][column], (int)hypot(-2, 4));
            ck_assert_int_eq(direction[row][column], lrint(atan2(2, -1) / M_PI * 128));
        }
}
END_TEST

START_TEST(a_file_that_is_no_picture_is_named)
{
    write_text("notes.png", "not a picture");
    shell(1, EDGES "notes.png strength.png direction.png");
    assert_contains(err, "notes.png: ");
    shell(1, EDGES);
    assert_contains(err, "usage");
}
END_TEST

SUITE("edges", a_rectangle_has_four_edges_that_face_inwards,
      a_slope_in_colour_has_one_strength_and_one_direction, a_file_that_is_no_picture_is_named)
