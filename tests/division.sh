#!/bin/sh
# The portable quantizers stay bit-exact on a device whose division is 3 ULP off, as TAP.
set -u
echo 1..2
number=0
for slip in 3 -3; do
    number=$((number + 1))
    "$TWINOP" validate --build-options "-DDIVISION_SLIP=$slip" --no-skips \
        --case 'quantize y.dtype=qs16 shape=100000 y.scale=0.3 fill=edges variant=portable' \
        --case 'quantize_minmax range=auto shape=50x1x1x2000 x.fill=edges variant=portable' >&2 ||
        printf 'not '
    echo "ok $number - a quotient that is $slip ULP off is corrected"
done
