import pytest


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch, tmp_path_factory):
    """Loading the system's takes each relay and each client longer than most tests here take."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path_factory.getbasetemp()))
