import io
import textwrap
import zipfile
import zlib
from collections import Counter
from types import SimpleNamespace
from xml.sax.saxutils import escape

import pytest

from mutacon.core.config.compose import load_settings
from mutacon.core.config.run import RunSettings
from mutacon.pipeline.sources.schemas import table_of
from mutacon.pipeline.stages.source import read_source


@pytest.fixture(scope="session")
def file_source():
    return load_settings(RunSettings, "config", ["source=file", "source.path=x"]).source


@pytest.fixture
def source(file_source, tmp_path):
    """Writes the files, and reads the only one, or their folder, or `path`."""

    def source(files, carry=(), max_words=120, **changes):
        folder = tmp_path / "corpus"
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        path = folder / changes.pop("path", next(iter(files)) if len(files) == 1 else "")
        settings = file_source.model_copy(update={"path": path, **changes})
        read = SimpleNamespace(rows=[], rejects=[], passages=[], folder=folder)
        for row in read_source(settings, 0, carry, tmp_path / "scratch", max_words):
            getattr(read, table_of(row)).append(row)
        read.texts = [row["text"] for row in read.rows]
        read.dropped = Counter(row["reason"] for row in read.rejects)
        read.code = [
            row["text"][it["start"] : it["end"]] for row in read.rows for it in row["code"]
        ]
        return read

    return source


class Pdf:
    """Writes small PDF files. A piece of text is (x, y, text), and maybe a size and a font."""

    FONTS = ("Helvetica", "Helvetica-Bold", "Courier")

    def __call__(self, *pages, trailer=b"", form=b""):
        fonts = b" ".join(
            b"/F%d <</Type/Font/Subtype/Type1/BaseFont/%s/Encoding/WinAnsiEncoding>>" % (i, name)
            for i, name in enumerate(map(str.encode, self.FONTS))
        )
        resources = b"/Resources <</Font <<%s>> /XObject <</Form 3 0 R>> >>" % fonts
        kids = b" ".join(b"%d 0 R" % (4 + 2 * i) for i in range(len(pages)))
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/Count %d/Kids [%s]/MediaBox [0 0 612 792]%s>>"
            % (len(pages), kids, resources),
            self._stream(form, b"/Subtype/Form/BBox [0 0 612 792]"),
        ]
        for page in pages:
            content = page if isinstance(page, bytes) else self.content(page)
            objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
            objects.append(self._stream(content))
        file, table = bytearray(b"%PDF-1.4\n"), bytearray(b"0000000000 65535 f \n")
        for number, body in enumerate(objects, start=1):
            table += b"%010d 00000 n \n" % len(file)
            file += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        end = b"xref\n0 %d\n%strailer\n<</Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n"
        return bytes(file + end % (len(objects) + 1, table, trailer, len(file)))

    @staticmethod
    def _stream(content, entries=b""):
        packed = zlib.compress(content, 1)
        head = b"<</Length %d/Filter/FlateDecode%s>>" % (len(packed), entries)
        return b"%s\nstream\n%s\nendstream" % (head, packed)

    @staticmethod
    def content(pieces):
        def shown(x, y, text, size=10, font=0):
            digits = text.encode("cp1252").hex().encode()
            return b"BT /F%d %d Tf %f %f Td <%s> Tj ET\n" % (font, size, x, y, digits)

        return b"".join(shown(*piece) for piece in pieces)

    @staticmethod
    def flowed(paragraphs, x=72, y=700, width=90, step=12):
        pieces = []
        for paragraph in paragraphs:
            for line in textwrap.wrap(paragraph, width, break_on_hyphens=False):
                pieces.append((x, y, line))
                y -= step
            y -= 8
        return pieces


class Docx:
    """Writes small Word files."""

    NAMESPACE = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'

    def __call__(self, body, prolog="", **parts):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
            for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
                part = f"{prolog}<w:{name} {self.NAMESPACE}>{xml}</w:{name}>"
                package.writestr(f"word/{name}.xml", part)
        return content.getvalue()

    @staticmethod
    def run(text, properties=""):
        return (
            f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'
        )

    def paragraph(self, text, style="Normal"):
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{self.run(text)}</w:p>'

    @staticmethod
    def styles(**names):
        style = '<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="{}"/></w:style>'
        return "".join(style.format(*pair) for pair in names.items())


@pytest.fixture(scope="session")
def pdf():
    return Pdf()


@pytest.fixture(scope="session")
def docx():
    return Docx()
