import pytest

import twinop


@pytest.fixture
def failure():
    """Runs a check that must fail, and gives its Result."""

    def run(fn, op, **options):
        # A busy machine must not cut the shrinking short.
        options.setdefault("shrink_time", 300)
        with pytest.raises(twinop.CheckFailure) as caught:
            twinop.check(fn, op, **options)
        return caught.value.result

    return run
