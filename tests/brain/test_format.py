import gzip
import hashlib
import json
import stat
import tarfile
import tracemalloc

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from hestia import brain
from tests.brain.bundles import FAKE_TOKEN, KEY, fact, furnish, make, server, tar, task, whole

MANIFEST = ("uniqent.json", b"{}")


def test_digest_sorts_by_utf16_and_leaves_out_the_signature():
    files = {"\ufb01": b"1", "😀": b"2", "uniqent.json": b"", "a/signature.json": b"3"}
    order = ["a/signature.json", "uniqent.json", "😀", "\ufb01"]
    text = "".join(f"{path}\n{hashlib.sha256(files[path]).hexdigest()}\n" for path in order)

    bundle = brain.Bundle(files | {"signature.json": b"x"})

    assert bundle.digest == hashlib.sha256(text.encode()).hexdigest()


def test_signature_covers_the_digest_as_text():
    bundle = whole()
    signature = json.loads(bundle.files["signature.json"])

    key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(signature["publicKey"]))
    key.verify(bytes.fromhex(signature["signature"]), bundle.digest.encode())
    assert brain.verify(bundle) == brain.Verification(True, True, bundle.digest, KEY.public_key)


@pytest.mark.parametrize(
    "change",
    [
        {"publicKey": brain.Key(bytes(32)).public_key},
        {"publicKey": "not hex"},
        {"signature": "00" * 64},
        {"signature": "zz"},
        {"algorithm": "none"},
        {"digest": None},
    ],
)
def test_altered_signature_is_invalid(change):
    files = dict(whole().files)
    files["signature.json"] = json.dumps(json.loads(files["signature.json"]) | change).encode()

    result = brain.verify(brain.Bundle(files))

    assert (result.signed, result.valid) == (True, False)


def test_key_file_is_private_and_never_replaced(tmp_path):
    KEY.save(tmp_path / "key")

    with pytest.raises(brain.BrainError, match="already exists"):
        brain.Key.generate().save(tmp_path / "key")
    assert brain.Key.load(tmp_path / "key") == KEY
    assert stat.S_IMODE((tmp_path / "key").stat().st_mode) == 0o600


def test_packing_is_reproducible_and_tar_reads_it(tmp_path):
    bundle = make({f"skills/é/{'long' * 50}.md": "x", "empty": ""}, key=None)
    brain.write_bundle(bundle, tmp_path / "a")
    brain.write_bundle(brain.read_bundle(furnish(tmp_path / "dir", bundle.files)), tmp_path / "b")

    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert (tmp_path / "a").read_bytes()[4:8] == bytes(4)  # gzip's time
    assert brain.read_bundle(tmp_path / "a") == bundle
    with tarfile.open(tmp_path / "a") as archive:
        assert {i.name: archive.extractfile(i).read() for i in archive} == bundle.files
        assert {(i.mode, i.mtime, i.uid) for i in archive} == {(0o644, 0, 0)}


@pytest.mark.parametrize("layout", [tarfile.USTAR_FORMAT, tarfile.GNU_FORMAT, tarfile.PAX_FORMAT])
def test_archives_of_other_tools_are_read(tmp_path, layout):
    name = f"{'d' * 90}/{'é' * 40}"
    folder = ("d" * 90, b"", {"type": tarfile.DIRTYPE})
    (tmp_path / "b").write_bytes(tar(MANIFEST, folder, (name, b"x"), layout=layout))

    assert brain.read_bundle(tmp_path / "b").files == {name: b"x", "uniqent.json": b"{}"}


BAD_ARCHIVES = {
    "'../x' leads out": lambda: tar(MANIFEST, ("../x", b"")),
    "'/x' leads out": lambda: tar(MANIFEST, ("/x", b"")),
    "'a/../..' leads out": lambda: tar(MANIFEST, ("a/../..", b"", {"type": tarfile.DIRTYPE})),
    "backslash": lambda: tar(MANIFEST, ("a\\b", b"")),
    "control character": lambda: tar(MANIFEST, ("a\nb", b"")),
    "not UTF-8": lambda: tar(MANIFEST, ("\udcff", b""), layout=tarfile.GNU_FORMAT),
    "empty or `.` part": lambda: tar(("./uniqent.json", b"")),
    "'soft' is a link": lambda: tar(MANIFEST, ("soft", b"", {"type": tarfile.SYMTYPE})),
    "'hard' is a link": lambda: tar(MANIFEST, ("hard", b"", {"type": tarfile.LNKTYPE})),
    "special file": lambda: tar(MANIFEST, ("pipe", b"", {"type": tarfile.FIFOTYPE})),
    "'holes' is a special file": lambda: tar(
        MANIFEST, ("holes", b"", {"type": tarfile.GNUTYPE_SPARSE}), layout=tarfile.GNU_FORMAT
    ),
    "damaged or is not": lambda: gzip.compress(gzip.decompress(tar(("a", b"x" * 2000)))[:1024]),
    "duplicate": lambda: tar(MANIFEST, MANIFEST),
    "no uniqent.json": lambda: tar(("brain/uniqent.json", b"")),
    "10,000 entries": lambda: tar(*((str(n), b"") for n in range(10_001))),
    "is damaged": lambda: tar(MANIFEST)[:-6],
    "is damaged or": lambda: tar(MANIFEST) + tar(("hidden", b"")),
    "not a .uniqent": lambda: b"PK\x03\x04",
    "not a .uniqent bundle": lambda: gzip.compress(b"text" * 500),
    "gzipped tar": lambda: b"",
}


@pytest.mark.parametrize("cause", BAD_ARCHIVES)
def test_bad_archive_is_refused(tmp_path, cause):
    (tmp_path / "bad.uniqent").write_bytes(BAD_ARCHIVES[cause]())

    with pytest.raises(brain.BundleError, match=f"bad.uniqent.*{cause}"):
        brain.read_bundle(tmp_path / "bad.uniqent")


@pytest.mark.parametrize("declared", [True, False])
def test_bomb_is_refused_without_being_unpacked(tmp_path, declared):
    info = tarfile.TarInfo("uniqent.json")
    info.size = 2**30 if declared else 0
    (tmp_path / "b").write_bytes(gzip.compress(info.tobuf()) + gzip.compress(bytes(2**20)) * 1024)

    tracemalloc.start()
    try:
        with pytest.raises(brain.BundleError, match="more than 64 MiB"):
            brain.read_bundle(tmp_path / "b")
        assert tracemalloc.get_traced_memory()[1] < 2**28
    finally:
        tracemalloc.stop()


def test_folder_with_a_link_is_not_packed(tmp_path):
    furnish(tmp_path, make().files).joinpath("link").symlink_to(tmp_path / "uniqent.json")

    with pytest.raises(brain.BundleError, match="'link' is a link"):
        brain.read_bundle(tmp_path)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"name": "My Brain"}, "uniqent.json.*name: it should look like my-brain"),
        ({"version": "1.0.0\n"}, "version"),
        ({"specVersion": "0.2"}, "specVersion"),
        ({"suggestedPrompts": None}, "suggestedPrompts: it may not be null"),
        ({"facts": [fact("a", "x"), fact("b", "x", importance=True)]}, "line 2,.*importance"),
        ({"facts": [fact("a", "x", importance=float("nan"))]}, "line 1,.*NaN"),
        ({"facts": [fact("a", "x", createdAt="2026-02-30T00:00:00Z")]}, "createdAt"),
        ({"servers": [server()]}, "servers.json.*needs `command`"),
        ({"servers": [server(url="nowhere")]}, "url"),
        ({"servers": [server(command="a")] * 2}, "duplicate id 'notes'"),
        ({"servers": [server(str(n), command="a") for n in range(201)]}, "at most 200"),
        ({"channels": [{"id": "t", "kind": "sms", "credentialRef": "x"}]}, "credential 'x'"),
        ({"tasks": [task(cron="")]}, "tasks/bins.json.*needs `cron`"),
        ({"files": {"memory/profile.json": "[]"}}, "profile.json is not a JSON object"),
        ({"files": {"memory/profile.json": "[" * 100_000}}, "nested too deeply"),
        ({"files": {"a/x": "", "A/y": ""}}, "duplicates on some disks"),
        ({"files": {"a": "", "a/y": ""}}, "duplicates on some disks"),
        ({"files": {"skills/a/b/SKILL.md": ""}}, "declares skills/a/SKILL.md"),
        ({"files": {"hestia/skills.json": {"categories": {"a": ".."}}}}, "leads out"),
    ],
)
def test_invalid_document_is_named(parts, cause):
    with pytest.raises(brain.BundleError, match=cause):
        brain.validate(make(**parts))


@pytest.mark.parametrize(
    ("path", "content", "kind"),
    [
        ("a.md", f"use {FAKE_TOKEN}.", "github-pat"),
        ("a.md", "mqtt://hub:swordfish@10.0.0.2", "url-credentials"),
        ("a.md", "hubToken: " + "c0ffee12" * 4, "named-secret"),
        ("a.md", "\0hub_token=" + "c0ffee12" * 4, "named-secret"),
        ("a.md", "q7Wm2Zr9Xc4Vb8Nk1Lj5Hg3Fd6Sa0PoYt".encode("utf-16"), "high-entropy"),
        ("a.png", b"\x89\0\x01 " + FAKE_TOKEN.encode(), "github-pat"),
        ("a.json", '{"password": "' + "c0ffee12" * 4 + '", "password": ""}', "named-secret"),
        ("a.json", '["\\u0067' + FAKE_TOKEN[1:] + '"]', "github-pat"),
        ("a.md", "monkey: " + "c0ffee12" * 4, None),
        ("a.md", "mqtt://hub:${credentialRef:hub}@10.0.0.2", None),
        ("a.md", "binary_sensor.upstairs_bathroom_window_contact_2", None),
    ],
)
def test_secret_scan(path, content, kind):
    raw = content if isinstance(content, bytes) else content.encode()

    assert [each.kind for each in brain.scan_files({path: raw})] == ([kind] if kind else [])


def test_secret_is_neither_signed_nor_written_nor_shown(tmp_path):
    bundle = make({"README.md": FAKE_TOKEN}, key=None)

    for attempt in (
        lambda: brain.sign(bundle, KEY),
        lambda: brain.write_bundle(bundle, tmp_path / "b"),
    ):
        with pytest.raises(brain.BundleError, match=r"secret in README\.md") as caught:
            attempt()
        assert FAKE_TOKEN not in str(caught.value)
    assert list(tmp_path.iterdir()) == []
