import gzip
import http.server
import threading
import tracemalloc

import pytest

from mutacon.errors import MutaConError

GOOD = "The door is open."
OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
LOCK = b"/ID [(a) (a)]/Encrypt <</Filter/Standard/V 1/R 2/P -4/O (%s)/U (%s)>>" % ((b"x" * 32,) * 2)


@pytest.fixture
def bad_files(pdf, docx):
    text = [(72, 700, "It is unread.")]
    return {
        "scan.pdf": (pdf(b"0 0 9 9 re f"), "has no text: it is scanned.*OCR"),
        "locked.pdf": (pdf(text, trailer=LOCK), "is encrypted.*without the password"),
        "cut.pdf": (pdf(text)[:-200], "is damaged.*fetch it again"),
        "empty.pdf": (b"", "is damaged"),
        "old.doc": (OFFICE, r"is an old Word file\. Save it as \.docx"),
        "locked.docx": (OFFICE, "is encrypted.*without a password"),
        "cut.docx": (docx(docx.paragraph("It is unread."))[:-30], "is damaged"),
        "image.html": (bytes(range(256)), "is not a text file"),
    }


def test_a_bad_file_alone_is_an_error_that_names_it_the_cause_and_the_fix(source, bad_files):
    for name, (content, message) in bad_files.items():
        with pytest.raises(MutaConError, match=f"{name} {message}"):
            source({name: content})


def test_in_a_folder_it_is_counted_and_named_and_the_rest_is_read(source, bad_files, capsys):
    files = {name: content for name, (content, _) in bad_files.items()}
    read = source(files | {"good.md": GOOD, "package.json": '{"name": "a", "version": "1"}'})
    assert (read.texts, read.dropped) == ([GOOD], {"unreadable": len(files) + 1})
    warnings = capsys.readouterr().err
    assert all(name in warnings for name in files)


def test_a_file_past_a_limit_is_refused_in_bounded_memory(source, pdf, docx):
    spaces = b" " * 20_000_000
    cases = [
        ("a.md.gz", gzip.compress(spaces, 1), "max_unpacked_mb"),
        ("a.docx", docx(spaces.decode()), "max_unpacked_mb"),
        ("a.pdf", pdf(spaces), "max_unpacked_mb"),
        ("b.pdf", pdf(b"") + bytes(2_000_000), "max_file_mb"),
        ("c.pdf", pdf(*[b""] * 11), "max_pages"),
        ("d.pdf", pdf(b"/Form Do " * 200), "max_elements"),
        ("b.docx", docx("<w:p/>" * 10_001), "max_elements"),
        ("a.html", "<p>" * 10_001, "max_elements"),
        ("d.md", "*a* " * 5001, "max_elements"),
        ("a.rst", "".join(f"{' ' * depth}{GOOD}\n\n" for depth in range(150)), "max_unpacked_mb"),
        ("b.html", "<div>" * 5000 + GOOD, "max_nesting"),
        ("b.md", "> " * 5000 + GOOD, "max_nesting"),
        ("c.md", "".join(f"{'  ' * depth}- {GOOD}\n" for depth in range(150)), "max_nesting"),
    ]
    limits = {"max_file_mb": 1, "max_unpacked_mb": 1, "max_pages": 10, "max_elements": 10_000}
    source({"ready.pdf": pdf([(72, 700, GOOD)]), "ready.docx": docx(""), "ready.md": GOOD})
    # The files are so small that a guard which fails costs only this assertion.
    tracemalloc.start()
    try:
        for name, content, key in cases:
            with pytest.raises(MutaConError, match=rf"{name} .*raise source\.{key}"):
                source({name: content}, **limits)
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()
    with pytest.raises(MutaConError, match=r"raise source\.max_nesting"):
        source({"b.rst": "".join(f"{' ' * depth}a\n\n" for depth in range(250))})


def test_nothing_is_fetched_or_included(source, tmp_path, docx, monkeypatch):
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    secret = tmp_path / "secret.txt"
    secret.write_text("The secret is out.")
    (tmp_path / "docutils.conf").write_text("[general]\nfile_insertion_enabled: yes\n")
    monkeypatch.chdir(tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/a"
        entity = f'<!DOCTYPE a SYSTEM "{url}" [<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
        files = {
            "a.rst": f"{GOOD}\n\n.. include:: {secret}\n\n.. literalinclude:: {secret}\n\n"
            f".. raw:: html\n   :url: {url}\n\n.. csv-table::\n   :url: {url}\n",
            "a.md": f"![a]({url})\n\n{{{{#include {secret}}}}}\n",
            "a.xhtml": f'{entity}<p>&s;</p><iframe src="{url}"></iframe><img src="{url}">',
            "a.docx": docx("<w:p><w:r><w:t>&s;</w:t></w:r></w:p>", prolog=entity),
        }
        read = source(files)
        server.shutdown()
    assert (read.texts, asked) == ([GOOD], [])
    assert not any("is out" in row["text"] for row in read.rejects)
    assert read.dropped["directive"] == 4
