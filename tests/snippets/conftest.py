from unittest import mock

import pytest


@pytest.fixture(autouse=True)
def no_certificates():
    """Loading them for each new client is most of a test's time, and loopback needs none."""
    with mock.patch("ssl.SSLContext.load_verify_locations"):
        yield
