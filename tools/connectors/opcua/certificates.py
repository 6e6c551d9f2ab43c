"""Our certificate, and whether a server's is to be trusted. That is settled before anything secret is sent."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey

from sayso.core.network import CA_FILE, Network
from sayso.tools.calls import Code, ToolError
from sayso.tools.connectors.opcua.spec import OpcuaSpec, Security
from sayso.tools.files.problems import Mistake
from sayso.tools.files.source import Source

_NOTICE = timedelta(days=21)


@dataclass(frozen=True)
class Credentials:
    certificate: x509.Certificate
    key: RSAPrivateKey
    uri: str
    """A server turns away an application that calls itself anything but what its certificate does."""
    pinned: list[x509.Certificate]
    issuers: list[x509.Certificate]

    def check(self, server: x509.Certificate, host: str) -> None:
        # Certificates run on the real time, whatever the bot's clock has been set to.
        if not server.not_valid_before_utc <= datetime.now(UTC) <= server.not_valid_after_utc:
            span = f"{server.not_valid_before_utc:%Y-%m-%d} to {server.not_valid_after_utc:%Y-%m-%d}"
            raise ToolError(Code.UNREACHABLE, f"the server's certificate is valid only from {span}")
        if server in self.pinned:
            return
        if not any(_issued(server, issuer) for issuer in self.issuers):
            thumbprint = server.fingerprint(hashes.SHA1()).hex().upper()
            mend = f"name it in `server_certificate`, or its issuer in `ca` or {CA_FILE}"
            raise ToolError(
                Code.UNREACHABLE, f"the server's certificate is not trusted (thumbprint {thumbprint}): {mend}"
            )
        if not _is_for(server, host):
            raise ToolError(Code.UNREACHABLE, f"the server's certificate is not for {host}")


def read(spec: OpcuaSpec, source: Source) -> Credentials | None:
    """None if there is to be no security, or once the mistakes have been reported."""
    named = [name for name in ("auth", "certificate", "key", "server_certificate", "ca") if getattr(spec, name)]
    if spec.security is Security.NONE:
        for name in named:
            harm = "a password would go to whoever answers" if name == "auth" else f"`{name}` would not be used"
            source[name].report(f"With `security: none`, {harm}.", "Remove one of the two.")
        return None
    # A connector that names whom to trust trusts nobody else.
    shared = "" if spec.server_certificate or spec.ca else Network.of().ca_file
    if not (spec.certificate and spec.key and (spec.server_certificate or spec.ca or shared)):
        source.report(
            "A secure connection needs `certificate`, `key`, and the server's `server_certificate` or `ca`.",
            "Name these files. Only for a server that has no security, write `security: none`.",
        )
        return None
    folder, found = source.place.file.parent, {}
    for name in ("certificate", "server_certificate", "ca"):
        with source[name].checking():
            found[name] = _certificates(folder / file) if (file := getattr(spec, name)) else []
    if shared:
        with source.checking():
            found["ca"] = _certificates(Path(shared))
    with source["key"].checking():
        key = _key(folder / spec.key, spec.key_password)
        if len(found) < 3:
            return None
        own = found["certificate"][0]
        if own.public_key() != key.public_key():
            raise Mistake("This key is not that of `certificate`.", "Name the two files that were made together.")
        if not (uris := _names(own).get_values_for_type(x509.UniformResourceIdentifier)):
            mend = "Make it again, with a subjectAltName such as URI:urn:sayso."
            raise Mistake("This certificate names no application.", mend, source["certificate"].place)
        return Credentials(own, key, uris[0], found["server_certificate"], found["ca"])
    return None


def expiry(certificate: x509.Certificate, whose: str, now: float) -> list[str]:
    if certificate.not_valid_after_utc - datetime.fromtimestamp(now, UTC) > _NOTICE:
        return []
    return [f"{whose} certificate expires on {certificate.not_valid_after_utc:%Y-%m-%d}. Have it renewed before then."]


def _bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"Cannot read {path.name}: {error.strerror}.", "Name it from the workspace's folder.") from None


def _certificates(path: Path) -> list[x509.Certificate]:
    body = _bytes(path)
    try:
        return x509.load_pem_x509_certificates(body) if b"-----" in body else [x509.load_der_x509_certificate(body)]
    except ValueError:
        raise Mistake(f"{path.name} holds no certificate.", "Name a PEM or DER file.") from None


def _key(path: Path, password: str | None) -> RSAPrivateKey:
    body = _bytes(path)
    load = serialization.load_pem_private_key if b"-----" in body else serialization.load_der_private_key
    try:
        key = load(body, password.encode() if password else None)
    except (ValueError, TypeError, UnsupportedAlgorithm):
        key = None
    if not isinstance(key, RSAPrivateKey):
        raise Mistake(f"{path.name} holds no RSA key that can be read.", "Check the file, and `key_password`.")
    return key


def _names(certificate: x509.Certificate) -> x509.SubjectAlternativeName:
    try:
        return certificate.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    except x509.ExtensionNotFound:
        return x509.SubjectAlternativeName([])


def _issued(certificate: x509.Certificate, issuer: x509.Certificate) -> bool:
    try:
        certificate.verify_directly_issued_by(issuer)
    except (ValueError, TypeError, InvalidSignature):
        return False
    return issuer.not_valid_after_utc >= datetime.now(UTC)


def _is_for(certificate: x509.Certificate, host: str) -> bool:
    names = _names(certificate)
    known = [*names.get_values_for_type(x509.DNSName), *map(str, names.get_values_for_type(x509.IPAddress))]
    return host.lower() in map(str.lower, known)
