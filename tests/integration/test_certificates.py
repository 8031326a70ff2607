"""A certificate is verified or pinned, and the key goes to no other."""

import asyncio
import datetime
import ipaddress
import ssl

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from homeassistant.components.repairs import repairs_flow_manager
from homeassistant.helpers import issue_registry as ir
from homeassistant.helpers.aiohttp_client import async_get_clientsession
from homeassistant.helpers.service_info.hassio import HassioServiceInfo

from custom_components.hermes_conversation.const import DOMAIN
from tests.integration.server import KEY
from tests.integration.support import Assistant, add_entry, add_stored_entry, speech, start_flow
from tests.integration.test_config_flow import configure, shown


@pytest.fixture
def renew(server, tmp_path):
    """Give the server a new self-signed certificate, and return its fingerprint."""

    async def renew():
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name.from_rfc4514_string(f"CN=server-{x509.random_serial_number()}")
        now = datetime.datetime.now(datetime.UTC)
        address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
        certificate = (
            x509.CertificateBuilder(name, name, key.public_key(), 1, now, now.replace(2090, 1, 1))
            .add_extension(x509.SubjectAlternativeName([address]), critical=False)
            .sign(key, hashes.SHA256())
        )
        pem = serialization.Encoding.PEM
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        (tmp_path / "tls.pem").write_bytes(certificate.public_bytes(pem) + private)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        await asyncio.to_thread(context.load_cert_chain, tmp_path / "tls.pem")
        await server.stop()
        await server.start(context)
        await asyncio.sleep(0.05)  # The client sees its idle connections close.
        server.seen.clear()
        return certificate.fingerprint(hashes.SHA256()).hex(":").upper()

    return renew


def address(server):
    return {"host": "127.0.0.1", "port": server.port, "api_key": KEY}


def issues(hass):
    return [each for each in ir.async_get(hass).issues.values() if each.domain == DOMAIN]


async def open_repair(hass):
    (issue,) = issues(hass)
    where = {"issue_id": issue.issue_id}
    return await repairs_flow_manager(hass).async_init(DOMAIN, context=dict(where), data=where)


async def finish_repair(hass, form):
    await repairs_flow_manager(hass).async_configure(form["flow_id"], {})
    await hass.async_block_till_done()


async def test_a_new_entry_verifies_and_offers_to_pin(hass, server, renew):
    fingerprint = await renew()

    form = await start_flow(hass, address(server))
    assert (form["errors"], server.seen) == ({"base": "untrusted_certificate"}, [])
    assert shown(form)["fingerprint"] == fingerprint
    entry = (await hass.config_entries.flow.async_configure(form["flow_id"], shown(form)))["result"]

    assert (speech(await Assistant(hass, entry)()), issues(hass)) == ("Fine.", [])
    await configure(hass, entry, context_max_chars=2000)
    assert entry.data["fingerprint"] == fingerprint


@pytest.mark.parametrize(
    ("choice", "errors"),
    [
        ({"fingerprint": "ab:cd"}, {"fingerprint": "invalid_fingerprint"}),
        ({"fingerprint": "ab" * 32}, {"base": "untrusted_certificate"}),
        ({"use_ssl": False}, {"base": "expects_https"}),
    ],
)
async def test_what_does_not_fit_the_certificate(hass, server, renew, choice, errors):
    await renew()

    assert (await start_flow(hass, address(server) | choice))["errors"] == errors
    assert server.seen == []


async def test_another_certificate_gets_nothing_until_the_repair(hass, server, renew):
    pin = {"fingerprint": (await renew()).replace(":", "").lower()}
    assistant = Assistant(hass, await add_entry(hass, address(server) | pin))
    fingerprint = await renew()

    await assistant.poll()
    assert "can't reach" in speech(await assistant())
    assert issues(hass)[0].translation_key == "certificate_refused"
    form = await open_repair(hass)
    assert (form["description_placeholders"]["fingerprint"], server.seen) == (fingerprint, [])
    await finish_repair(hass, form)

    assert (speech(await assistant()), issues(hass)) == ("Fine.", [])


@pytest.mark.parametrize(
    ("version", "stored"), [(1, {}), (2, {"use_ssl": True, "verify_ssl": False})]
)
async def test_an_earlier_entry_works_and_its_repair_pins(hass, server, renew, version, stored):
    fingerprint = await renew()
    entry = await add_stored_entry(hass, address(server) | stored, minor_version=version)
    assistant = Assistant(hass, entry)
    assert speech(await assistant()) == "Fine."

    await finish_repair(hass, await open_repair(hass))

    assert (entry.data["verify_ssl"], entry.data["fingerprint"]) == (True, fingerprint)
    assert (speech(await assistant()), issues(hass)) == ("Fine.", [])


async def test_a_certificate_with_an_authority_is_not_pinned(hass, server, renew, tmp_path):
    await renew()
    authorities = async_get_clientsession(hass).connector._ssl
    await asyncio.to_thread(authorities.load_verify_locations, tmp_path / "tls.pem")
    entry = await add_stored_entry(hass, address(server))

    await finish_repair(hass, await open_repair(hass))

    assert (entry.data["verify_ssl"], "fingerprint" in entry.data) == (True, False)
    assert (speech(await Assistant(hass, entry)()), issues(hass)) == ("Fine.", [])


async def test_the_repair_changes_nothing_while_the_server_is_down(hass, server, renew):
    await renew()
    entry = await add_stored_entry(hass, address(server))
    await server.stop()

    assert (await open_repair(hass))["reason"] == "cannot_connect"
    assert entry.data["verify_ssl"] is False


async def test_the_add_on_keeps_its_pin_current(hass, server, renew):
    async def offer():
        config = address(server) | {"use_ssl": True, "fingerprint": await renew()}
        info = HassioServiceInfo(config, "Hestia", "hestia", "uuid")
        return await flows.async_init(DOMAIN, context={"source": "hassio"}, data=info)

    flows = hass.config_entries.flow
    entry = (await flows.async_configure((await offer())["flow_id"], {}))["result"]
    await offer()
    await hass.async_block_till_done()

    assert speech(await Assistant(hass, entry)(agent_id=entry.entry_id)) == "Fine."
