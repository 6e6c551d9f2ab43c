import ssl

import pytest

from sayso.core.network import Network, NetworkError

BOTH = {"HTTPS_PROXY": "http://secure:1", "http_proxy": "plain:2"}


def way(url, **variables):
    proxy = Network.of(BOTH | variables).proxy_for(url)
    return proxy and proxy.url


def test_each_scheme_has_its_variable_and_other_protocols_have_none():
    found = [way(f"{scheme}://erp.example") for scheme in ("https", "wss", "http", "ws", "mqtts")]
    assert found == ["http://secure:1", "http://secure:1", "http://plain:2", "http://plain:2", None]
    assert way("http://erp.example", http_proxy="") is None


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST.", "127.0.0.1", "127.8.0.3:80", "[::1]", "[::ffff:127.0.0.1]"]
)
def test_loopback_is_proxied_only_when_that_is_asked_for(host):
    assert way(f"https://{host}/") is None
    assert way(f"https://{host}/", NO_PROXY="<-loopback>")


@pytest.mark.parametrize(
    "entry, direct, proxied",
    [
        ("corp.example", "erp.CORP.example", "evilcorp.example"),
        (".corp.example", "corp.example", "corp.example.org"),
        ("a.test; *.Corp.example, b.test", "erp.corp.example.", "example"),
        ("erp:8443", "erp:8443", "erp"),
        ("erp:443", "erp", "erp:8443"),
        ("10.0.0.0/8", "10.20.3.4:5000", "110.0.0.1"),
        ("0.0.5", "a.0.0.5", "10.0.0.5"),
        ("fd00::/8", "[fd00::5]", "10.0.0.5"),
        ("[fd00::5]:81", "[fd00::5]:81", "[fd00::5]"),
    ],
)
def test_no_proxy_takes_names_ports_and_ranges(entry, direct, proxied):
    for name in ("NO_PROXY", "no_proxy"):
        assert way(f"https://{direct}/", **{name: entry}) is None
        assert way(f"https://{proxied}/", **{name: entry})
    assert way(f"https://{proxied}/", NO_PROXY="*") is None


@pytest.mark.parametrize(
    "written",
    ["socks5://bot:hush@p:1080", "http://bot:hush/x@p:1", "http://bot:12#hush@p", "bot:hush", "http://[hush", "a b:1"],
)
def test_a_proxy_that_cannot_be_used_is_refused_unquoted_and_only_where_it_is_needed(written):
    with pytest.raises(NetworkError, match="HTTPS_PROXY is not") as refusal:
        way("https://erp.example", HTTPS_PROXY=written)
    assert "hush" not in str(refusal.value) and refusal.value.__context__ is None
    assert way("https://localhost", HTTPS_PROXY=written) is None


def test_a_login_is_decoded_and_never_shown():
    network = Network.of({"HTTPS_PROXY": " http://plant%5Cbot:hu@sh%2F@proxy:3128/\n"})
    (proxy,) = network.check()
    assert proxy.login == ("plant\\bot", "hu@sh/")
    assert "hu@sh" not in f"{network!r} {proxy!r} {proxy}"


def test_the_private_authority_adds_to_the_systems(authority):
    usual = ssl.create_default_context().cert_store_stats()["x509"]
    assert Network(str(authority.file)).trust().cert_store_stats()["x509"] == usual + 1


def test_a_file_that_windows_saved_is_read_or_the_cause_is_named(authority, tmp_path):
    pem = authority.file.read_text()
    (tmp_path / "notepad.crt").write_text(pem, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "binary.cer").write_bytes(ssl.PEM_cert_to_DER_cert(pem))
    assert Network(str(tmp_path / "notepad.crt")).trust()
    for name, cause in [("binary.cer", "-inform der"), ("missing.pem", "No such file")]:
        with pytest.raises(NetworkError, match=f"SAYSO_CA_FILE names .*{name}.*{cause}"):
            Network(str(tmp_path / name)).check()
