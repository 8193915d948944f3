ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir) -I$(srcdir)/include $(OPENCL_CFLAGS) $(YAML_CFLAGS) \
	$(JANSSON_CFLAGS) $(CHECK_CFLAGS)
# Fills and references must round alike on every machine, so nothing is fused.
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wvla $(WERROR) -ffp-contract=off -fvisibility=hidden \
	-pthread

ARFLAGS = cr

EXTRA_DIST =
pkglib_LTLIBRARIES =

include src/local.am
if SHARED
include backends/bridge/local.am
endif
include backends/gles/local.am
include validation/local.am
include tests/local.am
include bench/local.am
include packaging/local.am

BUILT_SOURCES = embedded_kernels.c embedded_datasets.c
CLEANFILES = embedded_kernels.c embedded_shaders.c $(runner_embeds) $(packaging_products) \
	$(emulated_twinop)

EMBED = AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/embed.sh

embedded_kernels.c: $(kernels) $(kernel_parts) build-aux/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) kernels $(srcdir) $(kernels) >$@.tmp && sum=$$(cksum <$@.tmp) && \
		echo "const char twi_kernels_checksum[] = \"$$sum\";" >>$@.tmp && mv $@.tmp $@

embedded_datasets.c: $(datasets) build-aux/embed.sh Makefile
	$(AM_V_GEN)$(EMBED) datasets $(srcdir) $(datasets) >$@.tmp && mv $@.tmp $@

EXTRA_DIST += $(kernels) $(kernel_parts) $(datasets) $(test_scripts) src/twinop.map \
	build-aux/check-includes.sh build-aux/check-kernels.sh build-aux/embed.sh \
	build-aux/packages.sh build-aux/lint.sh \
	baselines docs tests/stacks python LICENSE README.md quickstart \
	.ci/run .clang-format .clang-tidy

.PHONY: format lint
format lint:
	cd $(srcdir) && $(SHELL) build-aux/lint.sh $@
